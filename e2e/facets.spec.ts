import { importReferencePool } from "../test/reference-pool";
import { expect, test } from "./fixtures";

test("a facet set by hand fills a quota, and the audit leads back to the workbench", async ({ page, server }) => {
  const id = await importReferencePool(server);
  const pool = `/pools/${id}`;
  const saved = await (
    await server.api(`${pool}/selections`, { method: "POST", json: { name: "Two", settings: { budget: 2 } } })
  ).json();
  const { environments } = await (await server.api(`${pool}/environments?split=candidates`)).json();
  const picked = saved.result.selected.map(({ environment }) => environment);
  const other = environments.find((each) => each.coreAbilities > 0 && !picked.includes(each.id)).id;

  await page.goto(`${pool}/facets`);
  await page.getByRole("combobox", { name: "Level to set" }).selectOption("realism:simulated");
  await page.getByRole("button", { name: "Set for all" }).click();
  await page.getByLabel("Search ids, abilities and catalog").fill(other);
  const realism = page.getByRole("combobox", { name: `Realism of ${other}`, exact: true });
  await expect(realism).toHaveValue("simulated");
  await realism.selectOption("live-service");
  await expect(realism).toHaveValue("live-service");

  const picks = page.locator("[data-pick]");
  await page.goto(`${pool}/select?budget=2`);
  await expect(picks).toHaveText(picked);
  await page.getByText("Facets and quotas").click();
  await page.getByRole("combobox", { name: "Add a quota" }).selectOption("realism:live-service");
  await expect(picks).toHaveText([picked[0], other]);
  await page.getByRole("textbox", { name: "At least" }).fill("2");
  await expect(page.getByText("cannot be met: 1 environment can count")).toBeVisible();

  await page.goto(`${pool}/selections/${saved.id}`);
  await page.getByRole("link", { name: "Audit", exact: true }).click();
  await page
    .getByRole("listitem")
    .filter({ hasText: "Realism: live service" })
    .getByRole("link", { name: `Add ${other}` })
    .click();
  await expect(page).toHaveURL(/\/select\?/);
  await expect(picks).toHaveCount(3);
  await expect(picks.first()).toHaveText(other);
});
