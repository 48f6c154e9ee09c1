// Times `envcurator phantom generate` beside PyPI's phantom-wiki, then alone at growing sizes. See docs/phantom-worlds.md.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sum } from "d3";
import { printTable } from "@/lib/cli/output";
import { makeTempFolder, removeFolder } from "@/test/folders";

const BIN = fileURLToPath(new URL("../bin/envcurator.js", import.meta.url));
const VENV = fileURLToPath(new URL(".venv", import.meta.url));
const PYTHON = join(VENV, "bin/python");
const PEER = "phantom-wiki==1.0.3";
const PEOPLE = 10_000;
const FAMILY_SIZE = 50;
/** At depth 16 the peer has 38 templates, with up to 6 relations, and makes 10 questions of each. */
const QUESTIONS = 380;

// Node cannot tell what a child process has used.
const MEASURE = `
import json, resource, subprocess, sys, time
start = time.monotonic()
run = subprocess.run(sys.argv[1:], capture_output=True, text=True)
if run.returncode: sys.exit(f"Exit status {run.returncode}: {run.stderr[-2000:]}")
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"wall": time.monotonic() - start, "cpu": used.ru_utime + used.ru_stime, "peak": peak}))`;

interface Run {
  name: string;
  people: number;
  wall: number;
  cpu: number;
  peak: number;
  written: number;
}

/** A run counts only if every answer that it wrote is right. */
function measure(name: string, commandFor: (out: string) => string[]): Run {
  const folder = makeTempFolder();
  try {
    const out = join(folder, "world");
    const used = JSON.parse(execFileSync(PYTHON, ["-c", MEASURE, ...commandFor(out)], { encoding: "utf8" }));
    const verdict = execFileSync(process.execPath, [BIN, "phantom", "verify", out], { encoding: "utf8" }).trim();
    const people = readFileSync(join(out, "facts.pl"), "latin1").match(/^type\("/gm)?.length ?? 0;
    console.error(`${name}, ${people} people, ${used.wall.toFixed(1)} s: ${verdict}`);
    return { name, people, ...used, written: sum(readdirSync(out), (file) => statSync(join(out, file)).size) };
  } finally {
    removeFolder(folder);
  }
}

function ours(people: number): Run {
  const flags = `phantom generate --people ${people} --questions ${QUESTIONS} --out`.split(" ");
  return measure("envcurator", (out) => [process.execPath, BIN, ...flags, out]);
}

function peer(): Run {
  const flags = `-m phantom_wiki --num-family-trees ${PEOPLE / FAMILY_SIZE} --max-family-tree-size ${FAMILY_SIZE}
    --max-family-tree-depth 7 --question-depth 16 --num-questions-per-type 10 --easy-mode --skip-solution-traces
    --article-format json --question-format json --quiet --output-dir`.split(/\s+/);
  return measure(PEER, (out) => [PYTHON, ...flags, out]);
}

if (!existsSync(PYTHON)) execFileSync(process.env.PYTHON ?? "python3", ["-m", "venv", VENV]);
execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", PEER], { stdio: "inherit" });

const [theirs, beside] = [peer(), ours(PEOPLE)];
const runs = [theirs, beside, ours(100_000), ours(1_000_000)];
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, load ${loadavg()[1]!.toFixed(1)}`);
printTable(
  ["Generator", "People", "Wall s", "CPU s", "Peak MB", "Written MB"],
  "lrrrrr",
  runs.map(({ name, people, wall, cpu, peak, written }) => [
    name,
    people,
    wall.toFixed(1),
    cpu.toFixed(1),
    Math.round(peak / 1e6),
    Math.round(written / 1e6),
  ]),
);
console.log(
  `${(theirs.wall / beside.wall).toFixed(0)} times faster, and ${(theirs.cpu / beside.cpu).toFixed(0)} times in CPU time.`,
);
