/** Stated in docs/experiments.md. */
export const EXPERIMENT_LIMITS = {
  seeds: 50,
  randomSets: 10,
  otherSelections: 10,
  budget: 1e12,
  /** Environments, summed over a plan's runs. */
  planLines: 500_000,
  fileBytes: 20_000_000,
  /** These three count over all of an experiment's files. */
  rows: 100_000,
  metrics: 30,
  arms: 100,
  nameLength: 200,
} as const;
