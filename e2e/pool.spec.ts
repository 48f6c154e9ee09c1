import { readFileSync } from "node:fs";
import { importReferencePool, REFERENCE } from "../test/reference-pool";
import { expect, test } from "./fixtures";

const reference = (name) => readFileSync(`${REFERENCE}/${name}`, "utf8").trim();
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
const table = (page, name) => page.getByRole("table", { name, exact: true });
const firstColumn = (page, name) => table(page, name).locator("td:first-child");

// maze-a and maze-b are identical; no other pair shares an ability.
const TAGS = "environment,tags\nmaze-a,walk;turn\nmaze-b,walk;turn\nquiz/1 <b>,recall\nsums,add\n";
const CATALOG = "environment,category\nmaze-a,grid\nmaze-b,grid\nquiz/1 <b>,text\nsums,text\n";

async function importPool(page, files) {
  await page.goto("/");
  await page.getByLabel("Files to import").setInputFiles(files);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("link", { name: "See the environments" }).click();
}

test("a pool's pages agree with its files", async ({ page, server }) => {
  const id = "BabyAI-GoTo-v0";
  const episodes = reference("trajectories.jsonl")
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((episode) => episode.environment === id);
  const percent = (matches) => `${Math.round((100 * episodes.filter(matches).length) / episodes.length)}%`;

  await page.goto(`/pools/${await importReferencePool(server)}`);
  await expect(page.getByText("92 of 92 environments")).toBeVisible();

  await page.getByRole("radio", { name: "Held out" }).check();
  await expect(page).toHaveURL(/split=held-out/);
  await page.reload();
  await expect(table(page, "Environments").getByRole("link")).toHaveText(reference("holdout.txt").split("\n").sort());

  await page.getByRole("radio", { name: "All" }).check();
  await page.getByRole("searchbox").fill("no such level");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  const row = page.getByRole("row").filter({ has: page.getByRole("link", { name: id }) });
  await expect(row).toContainText(percent((episode) => episode.success));

  await row.getByRole("link").click();
  await expect(page).toHaveTitle(`${id} · EnvCurator`);
  const ability = "open_door_on_route";
  const frequency = percent((episode) => episode.abilities.includes(ability));
  await page.getByRole("figure", { name: "Ability profile" }).getByLabel(`${ability}: ${frequency}`).click();
  const withAbility = episodes.filter((episode) => episode.abilities.includes(ability)).length;
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Trajectories");
  await expect(page.getByRole("main").getByText(`${withAbility} of ${episodes.length}`)).toBeVisible();

  await goTo(page, "Abilities");
  await table(page, "Abilities").getByRole("link", { name: ability }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(ability);

  await goTo(page, "Map");
  await page.getByRole("searchbox").fill("bosslevel"); // BossLevel, BossLevelNoUnlock and MiniBossLevel
  await expect(page.getByText("3 matches")).toBeVisible();
});

test("a long table fetches and draws rows as it scrolls, and sorts on the server", async ({ page }) => {
  const rows = Array.from({ length: 450 }, (_, index) => `env-${100 + index},${index === 449 ? "walk;turn" : "walk"}`);
  await importPool(page, [file("tags.csv", ["environment,tags", ...rows].join("\n"))]);
  const links = table(page, "Environments").getByRole("link");
  await expect(links.first()).toHaveText("env-100");
  await expect(async () => {
    await table(page, "Environments").evaluate((element) => element.parentElement.scrollBy(0, 1e6));
    await expect(links.last()).toHaveText("env-549", { timeout: 500 });
  }).toPass();
  expect(await links.count()).toBeLessThan(60);

  await page.getByRole("button", { name: "Core" }).click();
  await expect(links.first()).toHaveText("env-549");
});

test("every way of holding out", async ({ page }) => {
  await importPool(page, [file("tags.csv", TAGS), file("catalog.csv", CATALOG)]);
  const held = firstColumn(page, "Held-out environments");

  await test.step("by ticking a row, after which its ability is gone from the pool", async () => {
    await page.getByLabel("Tick quiz/1 <b>").check();
    await page.getByRole("button", { name: "Hold out" }).click();
    await expect(page.getByText("3 candidates, 1 held out")).toBeVisible();
    await goTo(page, "Abilities");
    await expect(table(page, "Abilities").getByRole("link")).toHaveText(["turn", "walk", "add"]);
    await goTo(page, "Held-out split");
    await page.getByRole("button", { name: "Release quiz/1 <b>" }).click();
    await expect(page.getByText("Nothing is held out")).toBeVisible();
  });

  await test.step("by a list, where a typo is refused and a twin is flagged", async () => {
    const list = page.getByLabel("Environment ids");
    await list.fill("summs");
    await page.getByRole("button", { name: "Hold out 1 environment" }).click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText(/summs.*sums/);
    await expect(page.getByText("Nothing is held out")).toBeVisible();
    await list.fill(" MAZE-A \n\n");
    await page.getByRole("button", { name: "Hold out 1 environment" }).click();
    await expect(page.getByRole("row", { name: /maze-a/ })).toContainText(/maze-b.*Near-twin.*1\.00/);
    await page.getByRole("button", { name: "Hold out 1 twin too" }).click();
    await expect(held).toHaveText(["maze-a", "maze-b"]);
  });

  await test.step("by an id that is confirmed", async () => {
    await page.getByLabel("Environment ids").fill("later");
    await page.getByRole("button", { name: "Hold out 1 environment" }).click();
    await page.getByRole("button", { name: "Hold out as spelt" }).click();
    await expect(held).toHaveText(["later", "maze-a", "maze-b"]);
    await page.getByRole("button", { name: "Release maze-b" }).click();
    await expect(held).toHaveText(["later", "maze-a"]);
    await page.getByRole("button", { name: "Release all" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Release all" }).click();
    await expect(held).toHaveCount(0);
  });

  await test.step("by category", async () => {
    await page.getByRole("tab", { name: "Categories" }).click();
    await page.getByRole("checkbox", { name: "text" }).click();
    await expect(held).toHaveText(["quiz/1 <b>", "sums"]);
  });

  await test.step("by a draw, which applies only what its preview showed", async () => {
    await page.getByRole("tab", { name: "Seeded draw" }).click();
    await page.getByRole("button", { name: "Preview" }).click();
    const drawn = await page.getByRole("region", { name: "Drawn" }).getByRole("paragraph").nth(1).innerText();
    await expect(held).toHaveCount(2);
    await page.getByRole("button", { name: "Use as the split" }).click();
    await expect(held).toHaveText([drawn]);
  });
});

test("a change made in another tab is shown and not overwritten", async ({ page, context }) => {
  await importPool(page, [file("tags.csv", TAGS)]);
  await goTo(page, "Held-out split");
  await page.getByLabel("Environment ids").fill("sums");

  const other = await context.newPage();
  await other.goto(`${page.url()}?by=hand`);
  await page.clock.setFixedTime(0); // Keeps the first tab's copy from ageing and refreshing itself.
  await other.getByRole("button", { name: "Hold out maze-a" }).click();
  await expect(firstColumn(other, "Held-out environments")).toHaveText(["maze-a"]);

  await page.getByRole("button", { name: "Hold out 1 environment" }).click();
  await expect(page.getByText("changed elsewhere")).toBeVisible();
  await page.getByRole("button", { name: "Hold out 1 environment" }).click();
  await expect(firstColumn(page, "Held-out environments")).toHaveText(["maze-a", "sums"]);
});

test("a pool is renamed, and deleted only after asking", async ({ page }) => {
  await importPool(page, [file("tags.csv", TAGS)]);
  await expect(page.getByText("4 of 4 environments")).toBeVisible();
  const address = page.url();
  await page.getByRole("link", { name: "EnvCurator" }).click();
  await page.getByRole("button", { name: "Rename tags" }).click();
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("Puzzles");
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "Delete Puzzles" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Delete Puzzles" }).click();
  await page.getByRole("button", { name: "Delete pool" }).click();
  await expect(page.getByRole("heading", { name: "Choose the environments worth training on" })).toBeVisible();
  await page.goto(address);
  await expect(page.getByText("There is no such pool")).toBeVisible();
});

test("the theme follows the system until one is chosen", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Load the BabyAI example" })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.getByRole("radio", { name: "Light" }).check();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});
