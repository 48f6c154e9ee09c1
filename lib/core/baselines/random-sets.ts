import type { GradientSet } from "../gradients/gradient-set";
import { formatCount } from "../limits";
import { seededRandom } from "../random";
import { rulesOf } from "../selection/allowance";
import type { Candidates } from "../selection/candidates";
import type { SelectionSettings } from "../selection/settings";
import { countOf } from "../wording";
import { quotaDrawer } from "./quota-sets";

/** A saved selection, with the inputs that gave it. */
export interface Subject {
  candidates: Candidates;
  settings: SelectionSettings;
  gradientSet: GradientSet | null;
  /** Indices into the candidates. */
  picks: number[];
}

/** What a set must honour to stand beside the selection. Hand picks are all pins, and would leave nothing to choose. */
export function matchedSettings({ settings, picks }: Subject): SelectionSettings {
  const pins = settings.method === "manual" ? [] : settings.pins;
  return { ...settings, method: "aes", pins, budget: picks.length, costBudget: null, objective: "size" };
}

export interface RandomSets {
  /** Banned or filtered out. */
  excluded: ReadonlySet<number>;
  description: string;
  next(): number[];
}

/** Uniform sets of the selection's size, each drawn in time that does not grow with the pool. */
export function randomSetsLike(subject: Subject, seed: number): RandomSets {
  const { pins, excluded, quotas } = rulesOf(subject.candidates, { ...matchedSettings(subject), method: "random" });
  const pinned = new Set(pins);
  const open = [...subject.candidates.ids.keys()].filter((index) => !excluded.has(index) && !pinned.has(index));
  const drawn = subject.picks.length - pins.length;
  const random = seededRandom(seed);
  const drawForQuotas = quotas && quotaDrawer(quotas, open, drawn, random);

  const kept = pins.length > 0 ? `keeps the selection's ${countOf(pins.length, "pin")} and ` : "";
  const sentences = [
    `Each random set ${kept}draws ${countOf(drawn, "environment")} ${quotas ? "one at a time" : "uniformly"} from the ${formatCount(open.length)} that the selection's pins, bans and filters leave.`,
  ];
  if (quotas)
    sentences.push("It passes over any that would leave too few places for the quotas, so every set meets them.");
  if (drawn === 0 || drawn === open.length) sentences.push("That leaves no choice, so every set is the selection.");
  if (subject.settings.method === "manual") sentences.push("Picks made by hand do not count as pins here.");
  return {
    excluded,
    description: sentences.join(" "),
    next() {
      if (drawForQuotas) return [...pins, ...drawForQuotas()].sort((a, b) => a - b);
      for (let at = 0; at < drawn; at++) {
        const other = at + Math.floor(random() * (open.length - at));
        [open[at], open[other]] = [open[other]!, open[at]!];
      }
      return [...pins, ...open.slice(0, drawn)].sort((a, b) => a - b);
    },
  };
}
