import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { BIN } from "../test/server";
import { expect, test } from "./fixtures";

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

/** Imports the records with the command, and gives the pool's address. */
function importRecords(server, name, records) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const log = test.info().outputPath("log.jsonl");
  writeFileSync(log, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  const args = [BIN, "import", log, "--pool", name, "--data-dir", server.dataDir, "--json"];
  const output = execFileSync(process.execPath, args, {
    encoding: "utf8",
    env: { ...process.env, ENVCURATOR_TOKEN: "" },
  });
  return `/pools/${JSON.parse(output).pool.id}`;
}

test("from imported logs to corrected profiles and success rates", async ({ page, server }) => {
  await test.step("an edge leads to its episodes, and a correction changes the profile", async () => {
    const pool = importRecords(server, "Labelled", [
      { environment: "maze", id: "first", model: "small", success: true, abilities: ["look", "plan"] },
      { environment: "maze", id: "second", model: "large", success: true, abilities: ["look", "plan"] },
      { environment: "maze", id: "third", model: "large", success: false, abilities: ["look"] },
    ]);
    const edge = page.getByRole("table", { name: "Transitions" }).getByRole("link");
    await page.goto(`${pool}/environment?id=maze`);
    await expect(page.getByText("It rests on 3 labelled trajectories")).toBeVisible();
    await expect(edge).toHaveText("2 of 3");
    await page.getByLabel("Profile of model").selectOption("large");
    await expect(edge).toHaveText("1 of 2");
    await edge.click();
    await expect(page.getByText("1 of 2 labelled trajectories (50%)")).toBeVisible();

    await page.getByRole("link", { name: "second" }).click();
    await page.getByRole("button", { name: "Relabel" }).click();
    await page.getByLabel("Ability of segment 1").fill("listen");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Corrected by you")).toBeVisible();
    await page.getByRole("link", { name: "maze" }).click();
    await expect(edge).toHaveText(["1 of 3", "1 of 3"]);

    await page.goBack();
    await page.getByRole("button", { name: "Revert" }).click();
    await page.getByRole("button", { name: "Drop my labels" }).click();
    await expect(page.getByRole("list", { name: "Sequence of abilities" }).getByRole("listitem")).toHaveText([
      "look",
      "plan",
    ]);
  });

  await test.step("a long trajectory shows its images and calls, and takes labels by hand", async () => {
    const messages = [
      {
        role: "user",
        content: [
          { type: "text", text: "<b>Go</b>" },
          { type: "image_url", image_url: { url: PIXEL } },
        ],
      },
      { role: "assistant", tool_calls: [{ id: "1", type: "function", function: { name: "search", arguments: "{}" } }] },
      { role: "tool", tool_call_id: "1", content: "Found it." },
      ...Array.from({ length: 1997 }, (_, index) => ({ role: "assistant", content: `Turn ${index + 3}` })),
    ];
    const pool = importRecords(server, "Long", [{ environment: "long", id: "marathon", reward: 1, messages }]);
    const step = (index) => page.getByRole("listitem", { name: `Step ${index}`, exact: true });
    await page.goto(`${pool}/trajectories`);
    await page.getByRole("link", { name: "marathon" }).click();
    await expect(step(0)).toContainText("<b>Go</b>");
    await expect(step(0).getByRole("img")).toHaveJSProperty("naturalWidth", 1);
    await expect(step(2)).toContainText("to search in step 1");

    await page.getByRole("button", { name: "Label by hand" }).click();
    await page.getByRole("button", { name: "Add segment" }).click();
    await page.getByLabel("Ability of segment 1").fill("persist");
    await page.getByLabel("First step").fill("1950");
    await page.getByLabel("Last step").fill("5");
    await expect(page.getByText("ends before it starts")).toBeVisible();
    await page.getByLabel("Last step").fill("1999");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("Labelled by you")).toBeVisible();
    await page.getByRole("button", { name: /^persist/ }).click();
    await expect(step(1950)).toBeInViewport();
    await expect(step(1950)).toContainText("persist");
  });

  await test.step("graded rewards get a success rate only once there is a rule", async () => {
    const messages = [{ role: "user", content: "Write." }];
    const pool = importRecords(
      server,
      "Graded",
      [0.2, 0.6, 0.7, 0.9].flatMap((reward) => [
        { environment: "essay", reward, messages },
        { environment: "poem", reward: reward / 2, messages },
      ]),
    );
    const row = (name) => page.getByRole("table", { name: "Outcomes" }).getByRole("row", { name });
    await page.goto(`${pool}/outcomes`);
    await expect(row("essay")).toContainText("Mean reward 0.60 (0.2 to 0.9)");
    await page.getByRole("button", { name: "Set a rule for them all" }).click();
    await page.getByRole("textbox", { name: "Reward" }).fill("0,5");
    await expect(page.getByRole("dialog")).toContainText("none → 75%");
    await page.getByRole("button", { name: "Set the rule" }).click();
    await expect(row("essay")).toContainText("75%");
    await expect(row("poem")).toContainText("All fail");
  });
});
