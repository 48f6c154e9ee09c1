import { expect, it, onTestFinished } from "vitest";
import { makeScratchDatabase } from "./database";
import { jsonLines } from "./pools";
import { startServer } from "./server";

const log = (environment: string, count: number) =>
  jsonLines(Array.from({ length: count }, (_, id) => ({ environment, id, abilities: ["plan", "look"] })));

it("keeps what was acknowledged, and shows none of the rest, after kill -9 during an import", async () => {
  const scratch = await makeScratchDatabase();
  const server = await startServer(
    scratch.databaseUrl ? { env: { DATABASE_URL: scratch.databaseUrl } } : { dataDir: scratch.dataDir },
  );
  onTestFinished(() => server.dispose().then(scratch.remove));
  const ask = async (path: string, init?: object) => (await server.api(path, init)).json();
  const pool = await ask("/pools", { json: { name: "Crash" } });
  const upload = async (body: string) => {
    const { id } = await ask(`/pools/${pool.id}/imports`, { method: "POST" });
    await ask(`/imports/${id}/file?name=log.jsonl`, { method: "PUT", body });
    return id;
  };
  await ask(`/imports/${await upload(log("maze", 100))}/commit`, { json: {} });

  const interrupted = await upload(log("lake", 60_000));
  const commit = server.api(`/imports/${interrupted}/commit`, { json: {} }).catch(() => "cut off");
  let isWritingRows = false;
  while (!isWritingRows) {
    const { status, progress } = await ask(`/imports/${interrupted}`);
    expect(status).not.toBe("committed");
    isWritingRows = progress?.phase === "writing" && progress.records > 2000;
  }
  await server.kill();
  expect(await commit).toBe("cut off");

  await server.start();
  expect(await ask(`/pools/${pool.id}`)).toMatchObject({ environments: 1, trajectories: 100 });
  await ask(`/imports/${await upload(log("lake", 2500))}/commit`, { json: {} });
  expect(await ask(`/pools/${pool.id}`)).toMatchObject({ environments: 2, trajectories: 2600 });
}, 180_000);
