import type { PoolSource } from "./pool";

/** The environments that a source brings into a pool. Gradients and held-out lists only refer to others'. */
export function environmentsOf(source: PoolSource): string[] {
  switch (source.kind) {
    case "episodes":
      return source.episodes.map(({ environment }) => environment);
    case "profiles":
      return source.environments;
    case "transitions":
    case "catalog":
      return source.entries.map(({ environment }) => environment);
    default:
      return [];
  }
}

export function gradientIdsOf(source: PoolSource): string[] {
  if (source.kind === "cosines") return source.environments;
  return source.kind === "vectors" ? source.gradients.map(({ environment }) => environment) : [];
}
