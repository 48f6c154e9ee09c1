import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { checkConformance } from "@/lib/core/environments/conformance";
import { EnvironmentError } from "@/lib/core/environments/environment";
import { parseStack } from "@/lib/core/environments/stack";
import { listBridged, openBridged } from "./bridge-client";
import { serveStacks } from "./stack-server";

const token = "a-token-for-this-test";
const opened = (observation: object) =>
  JSON.stringify({ episode: "e", observation: { text: "", images: [], actions: null, ...observation } });

async function mock(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { name: "lab", url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token };
}

it.each<[string, RequestListener, RegExp]>([
  ["a page", (_, response) => response.end("<html>"), /not JSON/],
  ["another shape", (_, response) => response.end(opened({ text: 3 })), /observation.text/],
  ["a linked image", (_, response) => response.end(opened({ images: ["/a.png"] })), /data: image/],
  ["too much", (_, response) => response.end(" ".repeat(16_000_001)), /more than 16 MB/],
  ["a redirect", (_, response) => response.writeHead(307, { location: "/v1/episodes" }).end(), /status 307/],
  ["half a reply", (_, response) => response.write("{", () => response.destroy()), /cannot be reached/],
  ["its token", (_, response) => response.writeHead(500).end(`{"error":{"message":"${token}"}}`), /: \[token\]$/],
])("takes %s for the environment's fault", async (_, listener, message) => {
  const error = await openBridged(await mock(listener), { id: "x" })
    .reset(0)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EnvironmentError);
  expect(error.message).toMatch(message);
});

it("gives up on a reply that starts and never ends", async () => {
  const address = await mock((_, response) => response.write("{"));
  await expect(listBridged({ ...address, timeoutMs: 100 })).rejects.toThrow(/did not answer within 0.1 seconds/);
});

it("refuses to restore an episode that replays differently", async () => {
  let resets = 0;
  const drifting = openBridged(await mock((_, response) => response.end(opened({ text: `${resets++}` }))), { id: "x" });
  await drifting.reset(0);
  await expect(drifting.restore(await drifting.save())).rejects.toThrow(/went another way/);
});

async function serveLake(wrappers: object[], limits = {}) {
  const stack = parseStack(
    { environment: { type: "frozen-lake", options: { map: ["SFF", "FHF", "FFG"] } }, wrappers },
    null,
  );
  const options = { port: 0, token, maxEpisodes: 2, idleSeconds: 60, ...limits };
  const server = await serveStacks(new Map([["lake", stack]]), () => Promise.reject(new Error("unused")), options);
  onTestFinished(() => server.close());
  return { name: "stacks", url: server.url, token };
}

it("serves a stack that conforms through the same client", async () => {
  const address = await serveLake([{ type: "contract", block: ["up"] }]);
  const results = await checkConformance(() => openBridged(address, { id: "lake" }), { seeds: [0] });
  expect(results.filter(({ outcome }) => outcome === "failed")).toEqual([]);
  expect(results.length).toBeGreaterThan(5);
  await expect(listBridged({ ...address, token: "another-token" })).rejects.toThrow(/refused the token/);
});

it("limits open episodes and bodies, and frees the place of an idle episode", async () => {
  const address = await serveLake([], { maxEpisodes: 1, idleSeconds: 1 });
  const [first, second] = [openBridged(address, { id: "lake" }), openBridged(address, { id: "lake" })];
  await first.reset(0);
  await expect(second.reset(0)).rejects.toThrow(/1 episodes are open already/);
  await expect.poll(() => second.reset(0), { timeout: 30_000 }).toHaveProperty("text");
  await expect(first.step("down")).rejects.toThrow(/expired/);
  await expect(second.step("x".repeat(1_000_001))).rejects.toThrow(/at most 1 MB/);
});

it("does not start with a stack that cannot reset", async () => {
  await expect(serveLake([{ type: "stage", actions: ["right", "down"] }])).rejects.toThrow(/"lake" cannot start/);
});
