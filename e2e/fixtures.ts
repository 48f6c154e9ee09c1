import { test as base, expect } from "@playwright/test";
import { makeDataDir } from "../test/data-dir";
import { removeFolder } from "../test/folders";
import { TestServer } from "../test/server";

export { expect };

/** Each test gets an empty install of its own and a signed-in `page`, and fails if the page throws or breaks its CSP. */
export const test = base.extend<{ server: TestServer; firstStart: boolean }>({
  /** Makes the server create its database, which takes seconds, in place of copying an empty one. */
  firstStart: [false, { option: true }],
  server: async ({ firstStart }, use, testInfo) => {
    const server = new TestServer(firstStart ? {} : { dataDir: await makeDataDir() });
    await use(await server.start());
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.output });
    await server.stop();
    removeFolder(server.dataDir);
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
