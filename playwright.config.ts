import { defineConfig } from "@playwright/test";
import { findChromium } from "./test/chromium";

export default defineConfig({
  testDir: "e2e",
  // Each test runs a server, a database and a browser.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    screenshot: "only-on-failure",
  },
});
