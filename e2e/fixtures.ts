import { test as base, expect } from "@playwright/test";
import { TestServer } from "../test/server";

export { expect };

/** Each test gets an empty install of its own and a signed-in `page`, and fails if the page throws or breaks its CSP. */
export const test = base.extend<{ server: TestServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, testInfo) => {
    const server = new TestServer();
    await use(await server.start());
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.output });
    await server.dispose();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await page.request.get(server.link, { maxRedirects: 0 });
    await use(page);
    expect(faults).toEqual([]);
  },
});
