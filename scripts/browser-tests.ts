import { spawnSync } from "node:child_process";
import { findChromium } from "@/test/chromium";
import { run } from "./run";

function installChromium(): void {
  const isRoot = process.getuid?.() === 0;
  const install = ["install", "chromium", "--no-shell", ...(isRoot ? ["--with-deps"] : [])];
  if (spawnSync("playwright", install, { stdio: "inherit" }).status === 0) return;
  if (!isRoot) {
    console.error("The browser tests need Chromium. Install it, or set CHROMIUM_PATH to Chromium or Chrome.");
    process.exit(1);
  }
  run("apt-get", ["update"]);
  run("apt-get", ["install", "--yes", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
}

if (!findChromium()) installChromium();
run("playwright", ["test", ...process.argv.slice(2)]);
