import { expect, test } from "./fixtures";

test("a wrapped episode is played beside the plain one, and saved as a variant", async ({ page, server }) => {
  const send = async (method: string, path: string, body: object) =>
    (
      await server.api(path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) })
    ).json();
  const { id } = await send("POST", "/pools", { name: "Lakes" });
  const environment = { type: "frozen-lake", options: { map: ["SFG", "FHF"] } };
  await send("PUT", `/pools/${id}/binding`, { id: "lake", stack: { environment } });
  await page.goto(`/pools/${id}/wrappers?id=lake`);
  const plain = page.getByRole("region", { name: "Plain" });
  const wrapped = page.getByRole("region", { name: "Wrapped" });
  const right = page.getByRole("button", { name: "right", exact: true });

  await page.getByRole("button", { name: "Add a Contract" }).click();
  await page.getByLabel("Blocked actions").fill("Right");
  await right.click();
  await right.click();
  await expect(plain).toContainText("Success");
  await expect(wrapped).toContainText('The action "right" is blocked');

  await page.getByLabel("Blocked actions").fill("down");
  await page.getByText("Code", { exact: true }).click();
  await page.getByLabel("JavaScript hooks").fill("function onAction() { for (;;); }");
  await expect(wrapped).toContainText("Wrapper 1 (contract), onAction, line 1: it ran too long");
  await page.getByLabel("JavaScript hooks").fill("const onObservation = ({ text }) => text.toUpperCase();");
  await expect(wrapped).toContainText("YOU REACHED THE GOAL.");

  const stranger = JSON.stringify({ environment, wrappers: [{ type: "teleport" }] });
  await page
    .getByLabel("Stack file")
    .setInputFiles({ name: "s.json", mimeType: "application/json", buffer: Buffer.from(stranger) });
  await expect(page.getByText('Unknown wrapper type "teleport"')).toBeVisible();

  await page.getByRole("button", { name: "Save as variant" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page).toHaveURL(/live\?id=lake%2Fvariant-1/);
  const { binding } = await (await server.api(`/pools/${id}/binding?id=lake/variant-1`)).json();
  expect(binding).toMatchObject({ parent: "lake", stack: { wrappers: [{ type: "contract", block: ["down"] }] } });
});
