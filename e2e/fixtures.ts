import { test as base, expect } from "@playwright/test";
import { makeDataDir } from "../test/data-dir";
import { removeFolder } from "../test/folders";
import { TestServer } from "../test/server";

export { expect };

async function withServer(dataDir: string | undefined, use: (server: TestServer) => Promise<void>) {
  const server = new TestServer({ dataDir });
  await use(await server.start());
  await server.stop();
  removeFolder(server.dataDir);
}

async function empty(server: TestServer) {
  const lists = {
    "/pools": "pools",
    "/deleted-pools": "pools",
    "/runs": "runs",
    "/read-tokens": "tokens",
    "/bridges": "bridges",
  };
  for (const [path, field] of Object.entries(lists)) {
    const listed = await (await server.api(path)).json();
    for (const { id, name } of listed[field]) {
      const answer = await server.api(`${path}/${encodeURIComponent(id ?? name)}`, { method: "DELETE" });
      expect(answer.ok, await answer.text()).toBe(true);
    }
  }
}

/** Each test gets an empty install and a signed-in `page`, and fails if the page throws or breaks its CSP. */
export const test = base.extend<{ server: TestServer }, { sharedServer: TestServer; firstStart: boolean }>({
  /** Makes the server create its database, which takes seconds, in place of copying an empty one. */
  firstStart: [false, { option: true, scope: "worker" }],
  // A start takes seconds, so tests share one server and empty it.
  sharedServer: [
    async ({ firstStart }, use) => withServer(firstStart ? undefined : await makeDataDir(), use),
    { scope: "worker", timeout: 120_000 },
  ],
  server: async ({ sharedServer: server }, use, testInfo) => {
    await empty(server);
    await use(server);
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.output });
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
