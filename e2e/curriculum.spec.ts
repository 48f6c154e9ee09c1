import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

const FILES = {
  "profiles.csv": "environment,ability,frequency\nFrozenLake-v0,walk,1\nSumTable-v0,add,1\n",
  "catalog.csv": [
    "environment,category,scale_parameters,offers_rules,offers_state,offers_solution",
    'FrozenLake-v0,grid,"{""size"": 8}",true,true,false',
    'SumTable-v0,maths,"{""min_n"": 3, ""max_n"": 9}",true,false,true',
  ].join("\n"),
};

async function poolWithSelection(server) {
  const send = async (path, init) => {
    const response = await server.api(path, init);
    expect(response.ok, path).toBe(true);
    return response.json();
  };
  const pool = `/pools/${(await send("/pools", { json: { name: "Two games" } })).id}`;
  const draft = `/imports/${(await send(`${pool}/imports`, { method: "POST" })).id}`;
  for (const [name, body] of Object.entries(FILES)) await send(`${draft}/file?name=${name}`, { method: "PUT", body });
  await send(`${draft}/commit`, { json: {} });
  await send(`${pool}/selections`, { json: { name: "Both" } });
  return pool;
}

async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a selection becomes a curriculum that fits its budget, and its file imports again", async ({ page, server }) => {
  const pool = await poolWithSelection(server);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  const tab = (name) => page.getByRole("tab", { name }).click();
  await page.goto(`${pool}/curricula`);
  await page.getByRole("link", { name: "Design a curriculum" }).click();

  await expect(page.getByLabel("SumTable-v0 offers hint")).not.toBeChecked();
  await button("Review suggestions").click();
  await button("Apply to 2 environments").click();
  await expect(page.getByLabel("SumTable-v0 offers hint")).toBeChecked();

  await button("Edit the ladder of FrozenLake-v0").click();
  await field("Parameter 1, from").fill("2");
  await field("Scales").fill("3");
  await page.getByRole("radio", { name: "Geometric" }).check();
  await button("Set ladder").click();
  await page.getByLabel("Select all").check();
  await button("Set trainer id").click();
  await field("Weight of SumTable-v0").fill("3");
  await expect(page.getByRole("row", { name: /SumTable-v0/ })).toContainText("75.0%");
  await page.reload();
  await expect(button("Edit the ladder of FrozenLake-v0")).toHaveText("size 2, 4, 8");

  // With state and rules it has H1, H3 and H4. At H3, 70% stays on the level, split over a window of two scales.
  await tab("Stages");
  await button("H3, scale 2: 0.0%").click();
  await expect(button("H3, scale 1: 35.0%")).toBeVisible();
  await expect(button("H1, scale 2: 15.0%")).toBeVisible();

  // SumTable has 3 levels of 4 scales, and a step passes at most one stage.
  await tab("Budget preview");
  await field("Steps").fill("10");
  await field("Groups per step").fill("400");
  await expect(page.getByText("This budget cannot finish the curriculum, even if every gate passes")).toBeVisible();
  await expect(button("Apply: a budget of 12 steps")).toBeVisible();
  await button("Apply: ladders of at most 3 scales").click();
  await expect(page.getByText(/always succeeds needs 9 steps/)).toBeVisible();
  await expect(page.getByText("This budget can finish the curriculum if every gate passes")).toBeVisible();
  expect(await download(page, button("Download Simulated timeline of stages as CSV"))).toContain("simulated stage");

  await button("Save curriculum").click();
  await field("Name").fill("Short run");
  await button("Save").click();
  await expect(page.getByRole("heading", { name: /Short run/ })).toBeVisible();
  const exported = page.getByRole("link", { name: "Download curriculum.json" });
  const text = await download(page, exported);
  const file = JSON.parse(text);
  expect(file.environments).toEqual([
    {
      id: "FrozenLake-v0",
      weight: 1,
      aids: ["state", "rules"],
      scales: [{ size: 2 }, { size: 4 }, { size: 8 }],
      trainerIds: { default: "frozen_lake" },
    },
    {
      id: "SumTable-v0",
      weight: 3,
      aids: ["hint", "rules"],
      scales: [3, 7, 9].map((max_n) => ({ min_n: 3, max_n })),
      trainerIds: { default: "sum_table" },
    },
  ]);
  expect(page.url()).toContain(`/pools/${file.provenance.poolId}/curricula/${file.provenance.curriculumId}`);
  await tab("Trainer exports");
  expect(await download(page, button("Download export"))).toContain("schedule.json");

  await page.goto(`${pool}/curricula`);
  await expect(page.getByRole("link", { name: "Short run" })).toBeVisible();
  const upload = (content) =>
    page
      .getByLabel("Curriculum file")
      .setInputFiles({ name: "again.json", mimeType: "application/json", buffer: Buffer.from(content) });
  await upload(text.replace('"weight": 3', '"weight": -3'));
  await expect(page.getByText(/again\.json: environments\[1\]\.weight/)).toBeVisible();
  await upload(text);
  await expect(page.getByRole("heading", { name: /again/ })).toBeVisible();
  expect(await download(page, exported)).toBe(text);
});
