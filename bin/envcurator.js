#!/usr/bin/env node
import { existsSync } from "node:fs";

const bundle = new URL("../dist/main.js", import.meta.url);
if (!existsSync(bundle)) {
  console.error('EnvCurator is not built. Run "npm run build" in its folder.');
  process.exit(1);
}
await import(bundle.href);
