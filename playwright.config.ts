import { defineConfig } from "@playwright/test";
import { findChromium } from "./test/chromium";

export default defineConfig({
  testDir: "e2e",
  // A worker runs a server, a database and a browser.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
  },
});
