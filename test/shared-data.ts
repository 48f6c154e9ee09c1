import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

// Real inputs that belong to others sit beside the checkout and are never committed.
export const SHARED_DATA = fileURLToPath(new URL("../../shared/data", import.meta.url));

export function describeWithSharedData(name: string, body: () => void) {
  if (existsSync(SHARED_DATA)) return describe(name, body);
  console.warn(`Skipping "${name}": ../shared/data is absent.`);
  return describe(name, () => it.skip("needs ../shared/data", () => {}));
}
