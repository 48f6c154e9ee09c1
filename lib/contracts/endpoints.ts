import * as abilities from "./abilities";
import type { Endpoint } from "./endpoint";
import * as environments from "./environments";
import * as holdout from "./holdout";
import * as imports from "./imports";
import * as pools from "./pools";
import * as selections from "./selections";
import * as system from "./system";

const MODULES: Record<string, Record<string, unknown>> = {
  pools,
  imports,
  environments,
  abilities,
  holdout,
  selections,
  system,
};

export interface NamedEndpoint extends Endpoint {
  /** The name that it is exported under. */
  name: string;
  group: string;
}

function isEndpoint(value: unknown): value is Endpoint {
  return typeof value === "object" && value !== null && "method" in value && "path" in value && "response" in value;
}

export const ENDPOINTS: NamedEndpoint[] = Object.entries(MODULES).flatMap(([group, members]) =>
  Object.entries(members).flatMap(([name, value]) => (isEndpoint(value) ? [{ ...value, name, group }] : [])),
);
