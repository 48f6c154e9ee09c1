import type { GradientSet } from "../gradients/gradient-set";
import { InputError } from "../problem";
import { seededRandom, shuffled } from "../random";
import { runSelection } from "../selection/aes";
import { rulesOf } from "../selection/allowance";
import { buildCandidates, type Candidates } from "../selection/candidates";
import { describeQuotas } from "../selection/quotas";
import { planRandom } from "../selection/random-set";
import type { SelectionSettings } from "../selection/settings";
import { countOf } from "../wording";
import { EXPERIMENT_LIMITS } from "./limits";

/** The sets that a selection is tried against. They keep its pins, bans, filters and quotas, so only the method differs. */
export class Controls {
  readonly open: string[];
  private readonly settings: SelectionSettings;
  private readonly openIndices: number[];

  constructor(
    private readonly candidates: Candidates,
    private readonly tried: SelectionSettings,
    private readonly gradientSet: GradientSet | null,
  ) {
    const present = (ids: string[]): string[] => ids.filter((id) => candidates.indexOf.has(id));
    const conflicts = gradientSet ? tried.conflicts : "all";
    const kept: SelectionSettings = { ...tried, method: "aes", bans: present(tried.bans), costBudget: null, conflicts };
    const { excluded } = rulesOf(candidates, { ...kept, pins: [], quotas: [] });
    // Hand picks are all pins, and would leave nothing to choose. A pin may have left the filters since it was saved.
    const pins = tried.method === "manual" ? [] : present(tried.pins);
    this.settings = { ...kept, pins: pins.filter((id) => !excluded.has(candidates.indexOf.get(id)!)) };
    this.openIndices = [...candidates.ids.keys()].filter((index) => !excluded.has(index));
    this.open = this.openIndices.map((index) => candidates.ids[index]!);
  }

  get read(): string[] {
    return this.candidates.ids;
  }

  /** What a reader of the plan must know about sets of this size. */
  notes(size: number): string[] {
    const { pins, quotas } = this.settings;
    const excluded = this.read.length - this.open.length;
    return [
      excluded > 0 && `The controls leave out the ${countOf(excluded, "environment")} banned or filtered out.`,
      pins.length > 0 && `Random and shuffled sets keep the selection's ${countOf(pins.length, "pin")}.`,
      quotas.length > 0 && `Random and shuffled sets meet the selection's quotas: ${describeQuotas(quotas)}.`,
      this.tried.costBudget !== null && "The controls match the selection's size and samples, and may cost more.",
      size === pins.length && "Every pick is pinned, so the random sets hold the same ones.",
      size === this.open.length && "The selection holds every open environment, so the random sets hold the same ones.",
    ].filter((note) => note !== false);
  }

  /** Draws one set for each seed and run. */
  randomSets(size: number): (seed: number, run: number) => string[] {
    if (size > this.open.length) {
      throw new InputError(`A random set of ${size} cannot be drawn from ${this.open.length}. Select again.`);
    }
    const { candidates } = this;
    const rules = rulesOf(candidates, { ...this.settings, method: "random", budget: size });
    return (seed, run) =>
      planRandom(candidates, rules, streamOf(seed, run)).picks.map(({ index }) => candidates.ids[index]!);
  }

  /** Each environment keeps its gradient and its facets, and takes another's profile. */
  shuffledAes(size: number, seed: number): string[] {
    const { frequencies, profiles, facts } = this.candidates;
    const profiled = this.openIndices.filter((index) => profiles[index]);
    const donors = shuffled(profiled, seededRandom(streamOf(seed, EXPERIMENT_LIMITS.randomSets)));
    const environments = [...frequencies.environments];
    for (const [at, index] of profiled.entries()) {
      environments[index] = { ...frequencies.environments[donors[at]!]!, id: environments[index]!.id };
    }
    const mixed = buildCandidates({ ...frequencies, environments }, this.settings.profile, this.gradientSet, facts);
    const picks = profiled.length > 0 ? pickByAes(mixed, { ...this.settings, budget: size }) : [];
    if (picks.length < size) {
      throw new InputError(
        `AES on shuffled profiles can pick only ${picks.length} of ${size} environments, since the rest have no core ability. Leave that arm out.`,
      );
    }
    return picks;
  }
}

function pickByAes(candidates: Candidates, settings: SelectionSettings): string[] {
  try {
    return runSelection(candidates, settings).selected.map(({ environment }) => environment);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `AES on shuffled profiles cannot match the selection, so leave that arm out. ${error.message}`,
    );
  }
}

function streamOf(seed: number, draw: number): number {
  return seed * (EXPERIMENT_LIMITS.randomSets + 1) + draw;
}
