import type { Policy } from "../environments/rollout";
import { searchPolicy } from "../worlds/search-policy";
import { explorerPolicy } from "./explorer";
import { hintPolicy } from "./hint";
import { randomPolicy } from "./random";
import type { ScriptedPolicySpec } from "./spec";

export function scriptedPolicy(spec: ScriptedPolicySpec): Policy {
  switch (spec.type) {
    case "random":
      return randomPolicy;
    case "hint":
      return hintPolicy(spec.noise);
    case "explorer":
      return explorerPolicy;
    case "search":
      return searchPolicy;
  }
}
