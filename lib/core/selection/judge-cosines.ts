import { CosinePanel } from "../gradients/cosine-panel";
import type { Vector } from "../gradients/vectors";
import type { CandidateGradients } from "./candidates";

/** About 16 MB, with a full sample of judges. */
const MOST_ROWS = 1000;

interface Remembered {
  judges: Vector[];
  /** A member's cosine with each judge, by its vector. */
  rows: Map<Vector, Float64Array>;
}

/** By the first judge's vector, which outlives the candidates of any one setting and dies with its gradient set. */
const remembered = new WeakMap<Vector, Remembered>();

function rowsFor(judges: Vector[]): Remembered["rows"] {
  const known = remembered.get(judges[0]!);
  const same = known?.judges.length === judges.length && known.judges.every((judge, at) => judge === judges[at]);
  if (!same || known.rows.size > MOST_ROWS) remembered.set(judges[0]!, { judges, rows: new Map() });
  return remembered.get(judges[0]!)!.rows;
}

/**
 * For any of the judges, its cosines with these members. Each answer overwrites the last. Nearby settings share
 * many picks, and those of an earlier call are not computed again.
 */
export function judgeCosines(
  { cosine, directions }: Pick<CandidateGradients, "cosine" | "directions">,
  judges: readonly number[],
  members: readonly number[],
): (judge: number) => Float64Array {
  const panel = new CosinePanel(cosine, directions);
  if (!directions || members.length > MOST_ROWS) {
    for (const member of members) panel.add(member);
    return (judge) => panel.cosines(judge);
  }
  const rows = rowsFor(judges.map(directions.vector));
  for (const member of members) if (!rows.has(directions.vector(member))) panel.add(member);
  const fresh = panel.members.map(() => new Float64Array(judges.length));
  judges.forEach((judge, place) => {
    const cosines = panel.cosines(judge);
    for (let at = 0; at < fresh.length; at++) fresh[at]![place] = cosines[at]!;
  });
  for (const [at, member] of panel.members.entries()) rows.set(directions.vector(member), fresh[at]!);

  const own = members.map((member) => rows.get(directions.vector(member))!);
  const places = new Map(judges.map((judge, place) => [judge, place]));
  const answer = new Float64Array(members.length);
  return (judge) => {
    const place = places.get(judge)!;
    for (let at = 0; at < own.length; at++) answer[at] = own[at]![place]!;
    return answer;
  };
}
