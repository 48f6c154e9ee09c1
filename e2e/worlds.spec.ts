import { importReferencePool } from "../test/reference-pool";
import { expect, test } from "./fixtures";

const WORLD = "phantom/hops-200-seed-1";
const GAP = "multi-hop reasoning";

test("an audit's gap leads to a world that is profiled from its rollouts and picked by AES", async ({
  page,
  server,
}) => {
  const api = async (path, options?) => (await server.api(path, options)).json();
  const pool = `/pools/${await importReferencePool(server)}`;
  const audit = async (name) =>
    page.goto(`${pool}/selections/${(await api(`${pool}/selections`, { json: { name, settings: {} } })).id}/audit`);
  const gap = page.getByRole("region", { name: "Findings" }).getByRole("listitem").filter({ hasText: GAP });

  await audit("Before");
  await gap.getByRole("link", { name: "Generate a world" }).click();
  await expect(page.getByText(`A world for “${GAP}”`)).toBeVisible();
  const generate = page.getByRole("button", { name: "Generate and add to the pool" });
  await page.getByRole("textbox", { name: "People" }).fill("1,000,000");
  await expect(page.getByText("A live world has at most 20,000 people")).toBeVisible();
  await expect(generate).toBeDisabled();
  await page.getByRole("textbox", { name: "People" }).fill("200");
  await page.getByRole("textbox", { name: "Questions" }).fill("60");
  await generate.click();
  await expect(page.getByRole("heading", { name: WORLD })).toBeVisible();

  const unprofiled = await api(`${pool}/selections/preview`, { json: { settings: {} } });
  expect(unprofiled.result.selected.map(({ environment }) => environment)).not.toContain(WORLD);

  await page.getByRole("textbox", { name: "Episodes" }).fill("18");
  await page.getByRole("button", { name: "Roll out" }).click();
  await page.getByRole("button", { name: "Profile from 18 rollouts" }).click();
  await expect(page.getByRole("list", { name: "Measured abilities" })).toContainText(GAP);
  await expect(page.getByRole("figure", { name: "Searches against hops" }).locator("[data-tip]")).toHaveCount(6);

  await page.getByRole("tab", { name: "Questions" }).click();
  const question = page.getByRole("list", { name: "Questions" }).locator("> li").first();
  const answer = (await question.getByText("Answer:").locator("..").innerText()).replace("Answer: ", "");
  const person = question.getByRole("list", { name: "Solution path" }).getByRole("button").first();
  const name = await person.innerText();
  await person.click();
  await expect(page.getByRole("figure", { name: `Family and friends of ${name}` })).toBeVisible();
  await page.goBack();
  await question.getByRole("button", { name: "Play" }).click();
  await page.getByRole("textbox", { name: "Action" }).fill(`<answer>${answer}</answer>`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("Success", { exact: true })).toBeVisible();

  await page.getByRole("tab", { name: "Rollouts and profile" }).click();
  await page.getByRole("link", { name: "Select again" }).click();
  await expect(page.locator("[data-pick]").filter({ hasText: WORLD })).toBeVisible();
  expect(new URL(page.url()).search).toBe("");

  await audit("After");
  await expect(gap.first()).toContainText(WORLD);
  await expect(gap.filter({ hasText: "no selection can cover it" })).toHaveCount(0);
});
