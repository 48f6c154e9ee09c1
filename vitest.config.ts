import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const PURE = "{components,lib/core,lib/contracts}/**/*.test.{ts,tsx}";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      // These hold no state, so they can share their imports.
      { extends: true, test: { name: "pure", include: [PURE], isolate: false } },
      { extends: true, test: { name: "services", include: ["{app,lib,test}/**/*.test.{ts,tsx}"], exclude: [PURE] } },
    ],
  },
});
