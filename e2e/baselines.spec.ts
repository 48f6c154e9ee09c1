import { pathToFileURL } from "node:url";
import { importReferencePool } from "../test/reference-pool";
import { expect, test } from "./fixtures";

const JOB = { timeout: 45_000 };

test("a selection goes through baselines and stability to a report that opens offline", async ({
  page,
  server,
  browser,
}, testInfo) => {
  const poolId = await importReferencePool(server);
  const json = { name: "Twelve by AES", settings: { budget: 12 } };
  const selection = await (await server.api(`/pools/${poolId}/selections`, { json })).json();
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await page.goto(`/pools/${poolId}/selections/${selection.id}`);
  await expect(page.locator("[data-pick]")).toHaveCount(12);

  await page.getByRole("tab", { name: "Baselines" }).click();
  await button("Compute baselines").click();
  const rows = page.getByRole("table", { name: "Side by side" }).getByRole("row");
  await expect(rows.nth(1)).toContainText(/This selection\s*12\s*100%†/, JOB);
  await expect(rows.filter({ hasText: "Whole pool" })).toContainText("78");
  await expect(rows.filter({ hasText: "Embedding" })).toContainText("needs embeddings");
  const standing = await page
    .getByRole("figure", { name: "Redundancy among random sets" })
    .getByText(/Of 1,000 random sets/)
    .innerText();
  expect(standing).toMatch(/^Percentile [\d.]+\. Of 1,000 random sets: \d+ lower/);

  const heldOut = page.getByRole("region", { name: "Held-out coverage" });
  await expect(heldOut).toContainText("No selection of this pool has been looked at");
  await expect(heldOut.getByRole("table")).toHaveCount(0);
  await button("Look, and record it").click();
  await expect(heldOut.getByRole("row")).toHaveCount(1 + selection.heldOut.length);
  await page.reload();
  await expect(heldOut).toContainText("1 selection of this pool has been looked at");
  await expect(page.getByText(standing)).toBeVisible();

  await page.getByRole("tab", { name: "Stability" }).click();
  const kept = page.getByRole("table", { name: "How often each pick is kept" }).getByRole("row");
  for (const analysis of ["Resampled trajectories", "Weights and thresholds"]) {
    await page.getByRole("radio", { name: analysis }).click();
    await expect(page.getByText("Not run yet")).toBeVisible();
    await page.getByRole("textbox", { name: "Runs" }).fill("20");
    await button("Run analysis").click();
    await expect(kept).toHaveCount(13, JOB);
    await expect(page.getByText(/^\d+ of 20 runs$/)).toBeVisible();
  }
  await expect(page.getByRole("table", { name: "One setting at a time" })).toContainText("Core frequency");
  await page.getByRole("radio", { name: "Resampled gradient batches" }).click();
  await expect(page.getByText("gradient-sketches.safetensors in this pool has batches")).toBeVisible();

  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByRole("link", { name: "Export HTML" }).click();
  const path = testInfo.outputPath("report.html");
  await (await downloading).saveAs(path);

  const offline = await browser.newContext({ offline: true });
  const requests: string[] = [];
  offline.on("request", (request) => requests.push(request.url()));
  const report = await offline.newPage();
  const address = pathToFileURL(path).href;
  await report.goto(address, { waitUntil: "networkidle" });
  await expect(report.getByRole("heading", { level: 1 })).toContainText("Twelve by AES");
  for (const text of [
    "The selection against random sets",
    "1 selection of this pool has been looked at",
    "Weights and thresholds",
    "Resampled trajectories",
    "Core frequency",
    selection.fingerprint.profiles,
  ]) {
    await expect(report.locator("body")).toContainText(text);
  }
  await expect(report.locator("svg").first()).toBeVisible();
  expect(requests).toEqual([address]);
  await offline.close();
});
