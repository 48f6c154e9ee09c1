import { expect, test } from "./fixtures";

test("a conflict keeps the user's input, a deletion is undone, and a reader changes nothing", async ({
  page,
  server,
}) => {
  const { id } = await (await server.api("/pools", { json: { name: "Mazes" } })).json();
  await page.goto("/");
  await page.getByRole("button", { name: "Rename Mazes" }).click();
  const name = page.getByRole("dialog").getByLabel("Name", { exact: true });
  await name.fill("Mine");
  await server.api(`/pools/${id}`, { method: "PATCH", json: { version: 1, name: "Theirs" } });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('now named "Theirs"');
  await expect(name).toHaveValue("Mine");
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "Delete Mine" }).click();
  await page.getByRole("button", { name: "Delete pool" }).click();
  await expect(page.getByRole("table", { name: "Recently deleted" })).toContainText("Mine");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("link", { name: "Mine" })).toBeVisible();

  await page.getByRole("link", { name: "Access" }).click();
  await page.getByLabel("Who or what it is for").fill("Visitor");
  await page.getByRole("button", { name: "Make token" }).click();
  const link = await page.getByLabel("Read-only link").inputValue();
  await page.context().clearCookies();
  await page.goto(link);
  await expect(page.getByText("Your access is read-only.")).toBeVisible();
  const refused: string[] = [];
  page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
  for (const name of [
    "Rename Mine",
    "Delete Mine",
    "Load the BabyAI example",
    "Choose files",
    "Create an empty pool",
  ]) {
    await expect(page.getByRole("button", { name })).toBeDisabled();
  }
  await server.api(`/pools/${id}/binding`, {
    method: "PUT",
    json: { id: "lake", stack: { environment: { type: "frozen-lake" } } },
  });
  await page.getByRole("link", { name: "Mine" }).click();
  await page.getByRole("link", { name: "Facets" }).click();
  await expect(page.getByRole("combobox", { name: "Realism of lake" })).toBeDisabled();
  await expect(page.getByRole("combobox", { name: "Level to set" })).toBeEnabled();
  await page.getByRole("link", { name: "Live environments" }).click();
  await page.getByRole("table", { name: "Bound environments" }).getByRole("link", { name: "lake" }).click();
  await expect(page.getByRole("button", { name: "Start rollouts" })).toBeDisabled();
  await page.getByRole("tab", { name: "Play" }).click();
  await expect(page.getByText("Playing needs the full token")).toBeVisible();
  expect(refused).toEqual([]);

  await page.getByRole("link", { name: "Use the full token" }).click();
  await page.getByLabel("Token", { exact: true }).fill(server.token);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("button", { name: "Revoke Visitor" })).toBeVisible();
});
