// Builds the command and, unless --cli is given, the dashboard. The slow parts are skipped while their sources stand.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "@/lib/server/config";
import { dependencies } from "@/package.json";
import { run } from "./run";

const CLIENT_SOURCES = ["prisma/schema.prisma", "package-lock.json"];
const DASHBOARD_SOURCES = [...CLIENT_SOURCES, "app", "components", "lib", "next.config.ts", "postcss.config.mjs"];
const NOT_IN_DASHBOARD = /\.test\.tsx?$|^lib\/cli|^lib\/server\/db\/generated/;

function filesUnder(path: string): string[] {
  return statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(sources: string[]): string {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesUnder).sort()) {
    if (!NOT_IN_DASHBOARD.test(file)) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function remakeIfStale(folder: string, sources: string[], make: () => void): void {
  const stamp = join(folder, "sources.sha256");
  const current = fingerprint(sources);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  rmSync(stamp, { force: true });
  make();
  writeFileSync(stamp, current);
}

async function bundleCommand(): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: packageRoot(),
    entryPoints: {
      main: "lib/cli/main.ts",
      "embedded-process": "lib/server/db/embedded-process.ts",
      "pool-worker": "app/api/pool-worker.ts",
      "solver-worker": "lib/server/solver/solver-worker.ts",
      "world-worker": "lib/server/worlds/world-worker.ts",
      "curriculum-export-worker": "lib/server/services/curriculum-export-worker.ts",
    },
    outdir: "dist",
    bundle: true,
    // Keeps what is imported late in chunks of its own, so that only `serve` loads Prisma and Next.
    splitting: true,
    // Node would read hundreds of d3's files at every start, for the few functions in use.
    external: Object.keys(dependencies).filter((name) => name !== "d3"),
    platform: "node",
    format: "esm",
    target: "node20",
    metafile: true,
  });
  for (const file of filesUnder("dist")) if (!(file in metafile.outputs)) rmSync(file);
}

process.chdir(packageRoot());
remakeIfStale("lib/server/db/generated", CLIENT_SOURCES, () => run("tsx", ["scripts/generate.ts"]));
await bundleCommand();
if (!process.argv.includes("--cli")) {
  // Turbopack's output holds links into node_modules, which do not survive `npm pack`.
  remakeIfStale(".next", DASHBOARD_SOURCES, () =>
    run("next", ["build", "--webpack"], { NEXT_TELEMETRY_DISABLED: "1" }),
  );
}
