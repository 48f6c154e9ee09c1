// AES as docs/method.md states it, with dense vectors and no caching. It shares no code with lib/core.

export interface ReferencePool {
  trajectories: { environment: string; abilities: string[]; error?: string }[];
  gradients: Record<string, number[]> | null;
  heldOut: string[];
}

export interface ReferenceSettings {
  weights: [number, number, number];
  budget: number | null;
  pins: string[];
  bans: string[];
}

type Vector = Record<string, number>;

const byCodePoint = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function cosine(a: Vector, b: Vector) {
  const dot = (x: Vector, y: Vector) => Object.keys(x).reduce((sum, key) => sum + x[key]! * (y[key] ?? 0), 0);
  return dot(a, a) && dot(b, b) ? dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) : 0;
}

function profileOf(sequences: string[][]) {
  const collapsed = sequences.map((sequence) => sequence.filter((ability, i) => ability !== sequence[i - 1]));
  const share = (has: (sequence: string[]) => boolean) => collapsed.filter(has).length / collapsed.length;
  const kept = [...new Set(collapsed.flat())].filter((a) => share((sequence) => sequence.includes(a)) >= 0.1);
  const vector: Vector = {};
  const core: string[] = [];
  for (const a of kept) {
    const frequency = share((sequence) => sequence.includes(a));
    if (frequency >= 0.5) core.push(a);
    vector[a] = frequency >= 0.5 ? frequency : 0.3 * frequency;
    for (const b of kept) {
      const transition = share((sequence) => sequence.some((ability, i) => ability === a && sequence[i + 1] === b));
      if (transition >= 0.1) vector[`${a}>${b}`] = 0.3 * transition;
    }
  }
  return { core, vector };
}

export function referenceAes(pool: ReferencePool, { weights, budget, pins, bans }: ReferenceSettings) {
  const ids = [...new Set(pool.trajectories.map((t) => t.environment))]
    .filter((id) => !pool.heldOut.includes(id))
    .sort(byCodePoint);
  const profiles = new Map(
    ids.map((id) => [
      id,
      profileOf(pool.trajectories.filter((t) => t.environment === id && !t.error).map((t) => t.abilities)),
    ]),
  );
  const measured = ids.filter((id) => pool.gradients?.[id]?.some((value) => value !== 0));
  const sample =
    measured.length <= 256
      ? measured
      : Array.from({ length: 256 }, (_, i) => measured[Math.floor((i * measured.length) / 256)]!);
  const gradientOf = (id: string) => pool.gradients![id] as unknown as Vector;
  const selected: string[] = [];
  let covered = new Set<string>();

  const measuredConflict = (id: string) =>
    Math.max(
      0,
      ...selected.filter((s) => s !== id && measured.includes(s)).map((s) => -cosine(gradientOf(id), gradientOf(s))),
    );
  const newOf = (id: string) => profiles.get(id)!.core.filter((ability) => !covered.has(ability));
  const eligible = () => ids.filter((id) => !selected.includes(id) && !bans.includes(id) && newOf(id).length > 0);

  const picks = [];
  while (budget === null || selected.length < budget) {
    const pin = pins[selected.length];
    if (pin === undefined && eligible().length === 0) {
      covered = new Set();
      if (budget === null || eligible().length === 0) break;
    }
    const largest = Math.max(0, ...eligible().map((id) => newOf(id).length));
    const imputed = sample.length ? sample.reduce((sum, id) => sum + measuredConflict(id), 0) / sample.length : 0;
    const score = (id: string) => {
      const coverage = largest ? newOf(id).length / largest : 0;
      const redundancy = Math.max(0, ...selected.map((s) => cosine(profiles.get(id)!.vector, profiles.get(s)!.vector)));
      const conflict = measured.includes(id) ? measuredConflict(id) : imputed;
      const gain = Number((weights[0] * coverage - weights[1] * redundancy - weights[2] * conflict).toFixed(9));
      return { environment: id, gain, coverage, redundancy, conflict, newAbilities: newOf(id).sort(byCodePoint) };
    };
    const ranked = eligible()
      .map(score)
      .sort((a, b) => b.gain - a.gain);
    const pick = pin === undefined ? ranked[0]! : score(pin);
    picks.push({
      ...pick,
      runnerUp: ranked.find((other) => other.environment !== pick.environment)?.environment ?? null,
    });
    selected.push(pick.environment);
    for (const ability of pick.newAbilities) covered.add(ability);
  }
  const coreOf = (some: string[]) => new Set(some.flatMap((id) => profiles.get(id)!.core)).size;
  return { picks, covered: coreOf(selected), target: coreOf(ids) };
}
