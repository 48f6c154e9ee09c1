import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const VENV = join(import.meta.dirname, ".venv");

/** The path of a Python that has these packages, in a venv that only the benchmarks use. */
export function pythonWith(...packages: string[]): string {
  const python = join(VENV, "bin/python");
  if (!existsSync(python)) execFileSync(process.env.PYTHON ?? "python3", ["-m", "venv", VENV]);
  execFileSync(python, ["-m", "pip", "install", "--quiet", ...packages], { stdio: "inherit" });
  return python;
}
