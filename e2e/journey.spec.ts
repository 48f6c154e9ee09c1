import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { REFERENCE } from "../test/reference-pool";
import { BIN } from "../test/server";
import { expect, test } from "./fixtures";

const reference = (name) => `${REFERENCE}/${name}`;
const expected = (name) => JSON.parse(readFileSync(reference(name), "utf8")).selected;
const ids = (picks) => picks.map((pick) => pick.environment);
const FILES = ["trajectories.jsonl", "gradient-cosine.csv", "holdout.txt"].map(reference);

async function expectPicks(page, picks) {
  await expect(page.locator("[data-pick]")).toHaveText(ids(picks));
  await expect(page.locator("tr:has([data-pick]) td:nth-child(4)")).toHaveText(
    picks.map(({ gain }) => gain.toFixed(3)),
  );
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("22 of 22");
}

async function exported(page, label) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("link", { name: `Export ${label}` }).click();
  await page.keyboard.press("Escape");
  return (await download).path();
}

test.use({ firstStart: true });

test("from an empty install to an exported selection that outlives a restart", async ({ page, server }) => {
  const sixteen = expected("expected-selection-budget-16.json");

  await test.step("an empty pool leads to the import page", async () => {
    await page.goto("/");
    await page.getByLabel("Pool name").fill("My levels");
    await page.getByRole("button", { name: "Create an empty pool" }).click();
    await page.getByRole("link", { name: "Workbench" }).click();
    await page.getByRole("link", { name: "Import files" }).click();
  });

  await test.step("import", async () => {
    await page.getByLabel("Files to import").setInputFiles(FILES);
    await expect(page.getByText("Ready to import")).toBeVisible();
    await page.getByRole("button", { name: /^Import\b/ }).click();
    await page.getByRole("link", { name: "Select a subset" }).click();
  });

  await test.step("both expected selections", async () => {
    await expectPicks(page, expected("expected-selection.json"));
    await page.getByRole("textbox", { name: "Budget" }).fill("16");
    await expectPicks(page, sixteen);
  });

  await test.step("save and restart", async () => {
    await page.getByRole("button", { name: "Save selection" }).click();
    await page.getByRole("textbox", { name: "Name" }).fill("Sixteen levels");
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await expect(page.getByRole("heading", { name: "Sixteen levels" })).toBeVisible();
    await server.restart();
    await page.reload();
    await expectPicks(page, sixteen);
  });

  await test.step("export", async () => {
    expect(readFileSync(await exported(page, "Plain list"), "utf8")).toBe(`${ids(sixteen).join("\n")}\n`);
    const rows = parse(readFileSync(await exported(page, "CSV")), { columns: true });
    expect(ids(rows)).toEqual(ids(sixteen));
    expect(rows.map(({ gain }) => Number(gain))).toEqual(sixteen.map(({ gain }) => expect.closeTo(gain, 5)));

    const json = await exported(page, "JSON");
    const file = JSON.parse(readFileSync(json, "utf8"));
    expect(ids(file.selected)).toEqual(ids(sixteen));
    expect(file.heldOut).toEqual(readFileSync(reference("holdout.txt"), "utf8").trim().split("\n"));
    const again = JSON.parse(execFileSync(process.execPath, [BIN, "select", ...FILES, "--settings", json, "--json"]));
    expect(ids(again.selected)).toEqual(ids(sixteen));
    expect(again.fingerprint).toEqual(file.fingerprint);
  });
});
