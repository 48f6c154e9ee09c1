import type { GradientSet } from "../gradients/gradient-set";
import { InputError } from "../problem";
import { seededRandom, shuffled } from "../random";
import { runSelection } from "../selection/aes";
import { rulesOf } from "../selection/allowance";
import { buildCandidates, type Candidates } from "../selection/candidates";
import type { SelectionSettings } from "../selection/settings";
import { EXPERIMENT_LIMITS } from "./limits";

/** The sets that a selection is tried against. They keep its bans and filters, and ignore its pins, quotas and costs. */
export class Controls {
  readonly open: string[];
  private readonly settings: SelectionSettings;
  private readonly openIndices: number[];

  constructor(
    private readonly candidates: Candidates,
    settings: SelectionSettings,
    private readonly gradientSet: GradientSet | null,
  ) {
    const bans = settings.bans.filter((id) => candidates.indexOf.has(id));
    const conflicts = gradientSet ? settings.conflicts : "all";
    this.settings = { ...settings, method: "aes", pins: [], quotas: [], bans, costBudget: null, conflicts };
    const { excluded } = rulesOf(candidates, this.settings);
    this.openIndices = [...candidates.ids.keys()].filter((index) => !excluded.has(index));
    this.open = this.openIndices.map((index) => candidates.ids[index]!);
  }

  get read(): string[] {
    return this.candidates.ids;
  }

  randomSet(size: number, seed: number, run: number): string[] {
    if (size > this.open.length) {
      throw new InputError(`A random set of ${size} cannot be drawn from ${this.open.length}. Select again.`);
    }
    return shuffled(this.open, stream(seed, run)).slice(0, size);
  }

  /** Each environment keeps its gradient and takes another's profile. */
  shuffledAes(size: number, seed: number): string[] {
    const { frequencies, profiles, facts } = this.candidates;
    const profiled = this.openIndices.filter((index) => profiles[index]);
    const donors = shuffled(profiled, stream(seed, EXPERIMENT_LIMITS.randomSets));
    const environments = [...frequencies.environments];
    for (const [at, index] of profiled.entries()) {
      environments[index] = { ...frequencies.environments[donors[at]!]!, id: environments[index]!.id };
    }
    const mixed = buildCandidates({ ...frequencies, environments }, this.settings.profile, this.gradientSet, facts);
    const picks = profiled.length > 0 ? runSelection(mixed, { ...this.settings, budget: size }).selected : [];
    if (picks.length < size) {
      throw new InputError(
        `AES on shuffled profiles can pick only ${picks.length} of ${size} environments, since the rest have no core ability. Leave that arm out.`,
      );
    }
    return picks.map(({ environment }) => environment);
  }
}

function stream(seed: number, draw: number): () => number {
  return seededRandom(seed * (EXPERIMENT_LIMITS.randomSets + 1) + draw);
}
