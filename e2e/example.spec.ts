import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "./fixtures";

const read = (name) => readFileSync(new URL(`../public/examples/babyai/${name}`, import.meta.url), "utf8").trim();
const firstRecord = (name) => JSON.parse(read(name).split("\n", 1)[0]);

test("one click fills every page with the study's output", async ({ page }) => {
  const levels = parse(read("catalog.csv"), { columns: true });
  const picks = JSON.parse(read("selection.json")).selected.map(({ environment }) => environment);
  const filmed = firstRecord("trajectories.jsonl");
  const main = page.getByRole("main");
  const open = (name) => main.getByRole("link", { name }).first().click();
  const goTo = async (name) => {
    const link = page.getByRole("navigation", { name: "Pool" }).getByRole("link", { name: new RegExp(`^${name}`) });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
  };

  await page.goto("/");
  await page.getByRole("button", { name: "Load the BabyAI example" }).click();
  await expect(page.getByText(`${levels.length} of ${levels.length} environments`)).toBeVisible({ timeout: 60_000 });

  await test.step("a trajectory has frames and segments", async () => {
    await goTo("Trajectories");
    await open(filmed.id);
    await expect(page.getByRole("list", { name: "Segments" }).getByRole("listitem")).toContainText(filmed.abilities);
    const frame = page.getByRole("img", { name: "Attachment 1 of step 0" });
    await expect.poll(() => frame.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  });

  for (const [name, text] of [
    ["Outcomes", levels[0].environment],
    ["Held-out split", read("holdout.txt").split("\n")[0]],
    ["Vocabulary", "navigate_to_object"],
    ["Facets", `${levels[0].complexity} (catalog)`],
    ["Abilities", "navigate_to_object"],
    ["Map", `${levels.length} environments on the first two principal components`],
    ["Gradients", "Split-half agreement"],
    ["Workbench", picks[0]],
  ]) {
    await test.step(name, async () => {
      await goTo(name);
      await expect(main).toContainText(text);
    });
  }

  await test.step("the selection and its audit", async () => {
    await goTo("Saved selections");
    await open("The study's AES picks");
    await expect(page.locator("[data-pick]")).toHaveText(picks);
    await main.getByRole("link", { name: "Audit", exact: true }).click();
    await expect(page.getByRole("region", { name: "Findings" }).getByRole("listitem").first()).toBeVisible();
  });

  await test.step("the run leads to its curriculum", async () => {
    await goTo("Runs");
    await open(firstRecord("run-log.jsonl").name);
    await expect(main).toContainText(picks[0]);
    await open("The study's HDC curriculum");
    await expect(page.getByRole("heading", { name: /The study's HDC curriculum/ })).toBeVisible();
  });

  await test.step("the experiment", async () => {
    await goTo("Experiments");
    await open("BabyAI study (example)");
    for (const arm of new Set(parse(read("results.csv"), { columns: true }).map(({ arm }) => arm))) {
      await expect(
        main.getByRole("cell", { name: arm === "random" ? "random reference" : arm, exact: true }).first(),
      ).toBeVisible();
    }
  });
});
