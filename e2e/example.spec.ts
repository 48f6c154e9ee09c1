import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { checkAccessibility, checkDialog, checkOtherTabs } from "./accessibility";
import { expect, test } from "./fixtures";

const read = (name) => readFileSync(new URL(`../public/examples/babyai/${name}`, import.meta.url), "utf8").trim();
const firstRecord = (name) => JSON.parse(read(name).split("\n", 1)[0]);

const ROUTES = readdirSync(new URL("../app", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${file.replace(/\/?page\.tsx$/, "").replace(/\[\w+\]/g, "ID")}`);

const DIALOGS = {
  "/import": ["Remove the import"],
  "/vocabulary": ["Ask a model"],
  "/selections/ID": ["Export"],
  "/curricula/new": ["Save curriculum"],
  "/experiments": ["Results without a plan", "Rename"],
  "/bridges": ["Set up a bridge"],
};

test.use({ viewport: { width: 1366, height: 768 } });

test("one click fills every page with the study's output, and every page is accessible", async ({ page, server }) => {
  test.slow();
  const levels = parse(read("catalog.csv"), { columns: true });
  const picks = JSON.parse(read("selection.json")).selected.map(({ environment }) => environment);
  const filmed = firstRecord("trajectories.jsonl");
  const main = page.getByRole("main");
  const navigation = page.getByRole("navigation", { name: "Pool" });
  const checked = new Set<string>();
  const check = async (text?: string) => {
    if (text) await expect(main).toContainText(text);
    await checkAccessibility(page);
    const route = new URL(page.url()).pathname.replace(/(?<=\/)[^/]*\d[^/]*/g, "ID");
    if (!checked.has(route)) {
      for (const name of DIALOGS[route.replace("/pools/ID", "")] ?? []) await checkDialog(page, name);
      if (await page.getByRole("tab").count()) await checkOtherTabs(page);
    }
    checked.add(route);
  };
  const follow = async (link) => {
    const { pathname } = new URL(await link.getAttribute("href"), server.url);
    await link.press("Enter");
    await page.waitForURL((url) => url.pathname === pathname);
  };
  const open = (name) => follow(main.getByRole("link", { name }).first());
  const goTo = (name) => follow(navigation.getByRole("link", { name, exact: true }));

  await page.goto("/");
  await check("Try the built-in example");
  await page.getByRole("button", { name: "Load the BabyAI example" }).press("Enter");
  await expect(page.getByText(`${levels.length} of ${levels.length} environments`)).toBeVisible({ timeout: 60_000 });
  const pool = new URL(page.url()).pathname;
  await check(levels[0].environment);
  await expect(navigation.getByRole("link").last()).toBeInViewport({ ratio: 1 });
  await open(levels[0].environment);
  await check(levels[0].description);

  await test.step("a trajectory has frames and segments", async () => {
    await goTo("Trajectories");
    await check(filmed.id);
    await open(filmed.id);
    await expect(page.getByRole("list", { name: "Segments" }).getByRole("listitem")).toContainText(filmed.abilities);
    const frame = page.getByRole("img", { name: "Attachment 1 of step 0" });
    await expect.poll(() => frame.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    await check();
  });

  await goTo("Facets");
  const complexity = main.getByRole("combobox", { name: `Complexity of ${levels[0].environment}` });
  await expect(complexity.locator('[label="From the catalog"] :checked')).toHaveText(levels[0].complexity);
  await check();

  for (const [name, text] of [
    ["Import", "trajectories.jsonl"],
    ["Outcomes", levels[0].environment],
    ["Held-out split", read("holdout.txt").split("\n")[0]],
    ["Labelling", "No labelling runs yet"],
    ["Vocabulary", "navigate_to_object"],
    ["Map", `${levels.length} environments on the first two principal components`],
    ["Gradients", "Split-half agreement"],
    ["Abilities", "navigate_to_object"],
  ]) {
    await test.step(name, async () => {
      await goTo(name);
      await check(text);
    });
  }
  await follow(main.getByRole("table").getByRole("link", { name: "navigate_to_object" }));
  await check("Where it is taught");

  await test.step("the workbench by keyboard", async () => {
    await page.goto(`${pool}/select`);
    await check(picks[0]);
    await page.keyboard.press("Tab");
    await expect(page.getByRole("link", { name: "Skip to content" })).toBeInViewport();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await expect(main.locator(":focus")).toHaveCSS("outline-style", "solid");

    await page.getByRole("slider", { name: "Redundancy" }).press("ArrowRight");
    await expect(page.getByLabel("Redundancy, as a number")).toHaveValue("1.05");
    const save = page.getByRole("button", { name: "Save selection" });
    const dialog = page.getByRole("dialog");
    await expect(save).toBeEnabled();
    await save.press("Enter");
    await expect(dialog.getByRole("textbox").first()).toBeFocused();
    await check();
    await page.keyboard.press("Escape");
    await expect(save).toBeFocused();
    await page.keyboard.press("Enter");
    await dialog.getByRole("textbox").first().fill("By keyboard");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "By keyboard" })).toBeVisible();
    await page.getByRole("tab", { name: "Picks" }).press("ArrowRight");
    await expect(page.getByRole("tab", { name: "Baselines", selected: true })).toBeFocused();
  });

  await test.step("the selection and what follows from it", async () => {
    await goTo("Saved selections");
    await check("By keyboard");
    for (const name of [/By keyboard/, /The study's AES picks/])
      await main.getByRole("checkbox", { name }).press("Space");
    await main.getByRole("button", { name: "Compare" }).press("Enter");
    await check("Coverage curves");
    await open("The study's AES picks");
    await expect(page.locator("[data-pick]")).toHaveText(picks);
    await check();
    for (const [name, text] of [
      [/^Audit$/, "Rests on one environment"],
      ["Design a curriculum", picks[0]],
      ["Plan an experiment", "Trains on"],
    ] as const) {
      await open(name);
      await check(text);
      await page.goBack();
    }
  });

  await test.step("the run leads to its curriculum", async () => {
    const { name } = firstRecord("run-log.jsonl");
    await goTo("Runs");
    await check(name);
    await open(name);
    await check(picks[0]);
    await open("The study's HDC curriculum");
    await check(`Stages of ${picks[0]}`);
    await goTo("Curricula");
    await check("The study's HDC curriculum");
  });

  await test.step("the experiment", async () => {
    await goTo("Experiments");
    await check("BabyAI study (example)");
    await open("BabyAI study (example)");
    for (const arm of new Set(parse(read("results.csv"), { columns: true }).map(({ arm }) => arm))) {
      await expect(
        main.getByRole("cell", { name: arm === "random" ? "random reference" : arm, exact: true }).first(),
      ).toBeVisible();
    }
    await check();
  });

  await test.step("live environments, which the example lacks", async () => {
    const stack = { environment: { type: "frozen-lake", options: { map: ["SFG", "FHF"] } } };
    await server.api(`${pool}/binding`, { method: "PUT", json: { id: "lake", stack } });
    const settings = { people: 100, questions: 30 };
    const world = await (await server.api(`${pool}/worlds`, { json: { settings } })).json();
    await goTo("Phantom worlds");
    await check(world.environment);
    await open(world.environment);
    await check();
    await goTo("Reshape");
    await check();
    await goTo("Live environments");
    await check("lake");
    await open("lake");
    await check("Roll a policy out");
    await checkOtherTabs(page);
    await goTo("Live environments");
    await open("Bridges");
    await check();
    await page.goto(`${pool}/wrappers?id=lake`);
    await check("You are on the ice.");
  });

  await test.step("the pages outside a pool", async () => {
    const { name } = firstRecord("run-log.jsonl");
    await page.goto("/runs");
    await check(name);
    await page.goto(`/runs/${(await main.getByRole("link", { name }).getAttribute("href"))?.split("/").at(-1)}`);
    await check(picks[0]);
    await follow(page.getByRole("link", { name: "Access" }));
    await check();
  });

  expect([...checked].sort()).toEqual(ROUTES.sort());
});
