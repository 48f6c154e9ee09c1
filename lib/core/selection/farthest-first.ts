import { unitLength } from "../embeddings/embeddings";
import { dot } from "../gradients/vectors";
import { InputError } from "../problem";
import { countOf, listSome } from "../wording";
import { Allowance, type Rules } from "./allowance";
import type { Candidates } from "./candidates";
import { type Plan, rounded } from "./plan";

export function cosineDistance(unitA: Float64Array, unitB: Float64Array): number {
  return rounded(Math.max(0, 1 - dot(unitA, unitB)));
}

/** A pick's merit is its cosine distance from the nearest earlier one. With no pin, the first id starts. */
export function planFarthestFirst({ ids, facts }: Candidates, rules: Rules): Plan {
  const { embeddings } = facts;
  if (!embeddings) {
    throw new InputError(
      "The embedding method needs embeddings of the environments' descriptions. Give a file of them, or embed the descriptions with a model endpoint.",
    );
  }
  const open = [...ids.keys()].filter((index) => !rules.excluded.has(index));
  const usable = open.filter((index) => embeddings.has(ids[index]!));
  const lacking = open.map((index) => ids[index]!).filter((id) => !embeddings.has(id));
  const barePins = rules.pins.map((pin) => ids[pin]!).filter((id) => !embeddings.has(id));
  if (barePins.length > 0) throw new InputError(`Pinned, but with no embedding: ${listSome(barePins, 10)}.`);
  if (usable.length === 0) throw new InputError(`No candidate has an embedding: ${listSome(lacking, 10)}.`);

  const allowance = new Allowance(rules);
  const points = new Map(
    usable.map((index) => [index, { unit: unitLength(embeddings.get(ids[index]!)!), distance: Infinity }]),
  );
  const picks: Plan["picks"] = [];
  const add = (index: number): void => {
    const { unit, distance } = points.get(index)!;
    picks.push({ index, merit: picks.length === 0 ? null : distance });
    for (const point of points.values()) point.distance = Math.min(point.distance, cosineDistance(unit, point.unit));
  };
  rules.pins.forEach(add);
  while (!allowance.isFull) {
    let [farthest, largest] = [-1, -1];
    for (const [index, { distance }] of points) {
      if (distance > largest && allowance.allows(index)) [farthest, largest] = [index, distance];
    }
    if (farthest < 0) break;
    allowance.take(farthest);
    add(farthest);
  }
  const warning = `No embedding, so never picked: ${countOf(lacking.length, "environment")} (${listSome(lacking, 10)}).`;
  return { picks, stopReason: allowance.stopReason(usable), warnings: lacking.length > 0 ? [warning] : [] };
}
