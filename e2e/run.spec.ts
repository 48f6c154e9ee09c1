import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, test } from "./fixtures";

// Each line of input is a number of groups to train. In each, lake passes and sums has one error in four rollouts.
const TRAINER = `
import sys
from envcurator import Curriculum

with Curriculum.load("curriculum.json", name="Browser trial", log="logs") as curriculum:
    for line in sys.stdin:
        for _ in range(int(line)):
            ticket = curriculum.sample()
            sums = ["success", "failure", "failure", "error"]
            curriculum.observe(ticket, ["success"] * 4 if ticket.environment == "lake" else sums)
        print(curriculum.flush(60), flush=True)
`;

async function poolWithSelection(server) {
  const send = async (path, init) => {
    const response = await server.api(path, init);
    expect(response.ok, path).toBe(true);
    return response.json();
  };
  const pool = `/pools/${(await send("/pools", { json: { name: "Tracked" } })).id}`;
  const draft = `/imports/${(await send(`${pool}/imports`, { method: "POST" })).id}`;
  const body = "environment,ability,frequency\nlake,walk,1\nsums,add,1\n";
  await send(`${draft}/file?name=profiles.csv`, { method: "PUT", body });
  await send(`${draft}/commit`, { json: {} });
  await send(`${pool}/selections`, { json: { name: "Both" } });
  return pool;
}

test("a selection becomes a curriculum, whose run updates live and imports again", async ({ page, server }, info) => {
  const pool = await poolWithSelection(server);
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.goto(`${pool}/curricula`);
  await page.getByRole("link", { name: "Design a curriculum" }).click();
  await page.getByLabel("lake offers rules").check();
  await page.getByLabel("sums offers rules").check();
  await button("Save curriculum").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Two steps");
  await button("Save").click();
  const link = page.getByRole("link", { name: "Download curriculum.json" }).first();
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  await file.saveAs(info.outputPath("curriculum.json"));

  await page.goto(`${pool}/runs`);
  await expect(page.getByText("No runs yet")).toBeVisible();
  expect(await page.content()).not.toContain(server.token);
  const PYTHONPATH = fileURLToPath(new URL("../python/src", import.meta.url));
  const trainer = spawn(process.env.PYTHON ?? "python3", ["-c", TRAINER], {
    cwd: info.outputDir,
    env: { ...process.env, PYTHONPATH, ENVCURATOR_URL: server.url, ENVCURATOR_TOKEN: server.token },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(trainer.stdout)[Symbol.asyncIterator]();
  const train = async (groups) => {
    trainer.stdin.write(`${groups}\n`);
    expect((await answers.next()).value).toBe("True");
  };
  const polled = expect.configure({ timeout: 20_000 });
  const heading = page.getByRole("heading", { name: /Browser trial/ });
  const row = (name) => page.getByRole("row", { name });
  try {
    await train(3);
    await page.getByRole("table", { name: "This pool's runs" }).getByRole("link", { name: "Browser trial" }).click();
    await polled(heading).toContainText("Running");
    await expect(page.getByText("3 sampled, 0 lost")).toBeVisible();
    await expect(row(/^lake/)).toContainText("H3, scale 0");

    await train(117);
    await polled(page.getByText("120 sampled, 0 lost")).toBeVisible();
    await expect(row(/^lake/)).toContainText("H4, scale 0 Passed");
    await expect(row(/^sums/)).toContainText("20 of 60 rollouts in its last 5 checks succeeded");
    await expect(row(/^sums/)).toContainText("Unknown");
    trainer.stdin.end();
    await once(trainer, "exit");
  } finally {
    trainer.kill();
  }
  await polled(heading).toContainText("Ended");
  await button("sums").click();
  await expect(page.getByRole("figure", { name: "Success by harness and scale" })).toContainText("33%");

  await page.goto(`${pool}/runs`);
  await expect(row(/Browser trial/)).toContainText("242");
  const logs = readdirSync(info.outputPath("logs")).map((name) => join(info.outputPath("logs"), name));
  await page.getByLabel("Run logs").setInputFiles(logs);
  await expect(page.getByText("0 new records, 242 already here")).toBeVisible();
  await button("Delete Browser trial").click();
  await button("Delete run").click();
  await expect(page.getByText("No runs yet")).toBeVisible();
  await page.getByLabel("Run logs").setInputFiles(logs);
  await expect(page.getByText("242 new records, 0 already here")).toBeVisible();
  await expect(row(/Browser trial/)).toContainText("Ended");
});
