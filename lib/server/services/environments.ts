import type { z } from "zod";
import type {
  EnvironmentDetail,
  EnvironmentFilter,
  EnvironmentRow,
  getEnvironment as getEndpoint,
  listEnvironments as listEndpoint,
} from "@/lib/contracts/environments";
import { getOrCreate } from "@/lib/core/collections";
import { type Dimension, UNKNOWN } from "@/lib/core/gef/dimensions";
import { abilityKey, environmentKey } from "@/lib/core/names";
import { summariseOutcomes } from "@/lib/core/outcomes/summary";
import { inGroup } from "@/lib/core/pool/holdout";
import type { EpisodeSummary, PoolEnvironment } from "@/lib/core/pool/pool";
import { profileGraph } from "@/lib/core/profiles/graph";
import { kindOf } from "@/lib/core/profiles/profiles";
import { DEFAULT_PROFILE_SETTINGS } from "@/lib/core/profiles/settings";
import { wilsonInterval } from "@/lib/core/statistics/wilson";
import { NotFoundError } from "@/lib/server/errors";
import { loadPool } from "./load-pool";
import { mostConflicting, mostSimilar } from "./neighbours";
import { type PageRequest, pageOf, sortRows } from "./paging";
import { perView } from "./per-view";
import type { PoolView } from "./pool-view";
import { type AssessedProfiles, assessedProfiles, describeMix } from "./trust";

type ListQuery = z.output<typeof listEndpoint.query>;
type ProfileQuery = Omit<z.output<typeof getEndpoint.query>, "id">;

const NEIGHBOURS = 8;

const SORT_KEYS: Record<ListQuery["sort"], (row: EnvironmentRow) => string | number | null> = {
  id: (row) => environmentKey(row.id),
  coreAbilities: (row) => row.coreAbilities,
  softAbilities: (row) => row.softAbilities,
  trajectories: (row) => row.outcomes.trajectories,
  successRate: (row) => row.outcomes.successRate,
  meanReward: (row) => row.outcomes.meanReward,
};

function toRow(
  view: PoolView,
  { id, heldOut, attributes }: PoolEnvironment,
  { profiles, indexOf, trust }: AssessedProfiles,
): EnvironmentRow {
  const profile = profiles[indexOf.get(id)!];
  return {
    id,
    heldOut,
    attributes,
    coreAbilities: profile ? profile.core.length : null,
    softAbilities: profile ? profile.abilities.length - profile.core.length : null,
    hasGradient: view.gradientSet(null)?.slots.has(id) ?? false,
    outcomes: view.outcomes().get(id)!,
    trust: trust.flags.get(id) ?? null,
  };
}

/** No search holds a NUL, so none matches across two fields. */
const searchTexts = perView((view) =>
  view.pool.environments.map(({ id, attributes }) => [id, ...Object.values(attributes)].map(environmentKey).join("\0")),
);

export function filterEnvironments(view: PoolView, query: EnvironmentFilter): PoolEnvironment[] {
  const { split, field, value } = query;
  const [dimension, level] = query.facet?.split(":") ?? [];
  const search = environmentKey(query.search);
  const { profiles, abilityNames } = assessedProfiles(view);
  const abilitySearch = abilityKey(search);
  const abilityMatches = abilityNames.map((name) => abilitySearch !== "" && abilityKey(name).includes(abilitySearch));
  const texts = search === "" ? [] : searchTexts(view);
  const matches = (index: number): boolean =>
    texts[index]!.includes(search) ||
    (profiles[index]?.abilities.some(({ ability }) => abilityMatches[ability]) ?? false);

  return view.pool.environments.filter(
    (environment, index) =>
      (split === "all" || environment.heldOut === (split === "held-out")) &&
      (field === undefined || value === undefined || inGroup(environment, { field, value })) &&
      (!dimension || (view.facts().facets(environment.id)[dimension as Dimension] ?? UNKNOWN) === level) &&
      (search === "" || matches(index)),
  );
}

const CACHED_ORDERS = 8;

/** Kept, since a table asks for one page of it after another. */
const inOrder = perView((view, query: Omit<ListQuery, keyof PageRequest>): PoolEnvironment[] => {
  const assessed = assessedProfiles(view);
  const keyOf = (environment: PoolEnvironment): string | number | null =>
    SORT_KEYS[query.sort](toRow(view, environment, assessed));
  return sortRows(filterEnvironments(view, query), keyOf, query.direction);
}, CACHED_ORDERS);

export async function listEnvironments(
  poolId: string,
  { offset, limit, ...query }: ListQuery,
): Promise<{ total: number; environments: EnvironmentRow[] }> {
  const view = await loadPool(poolId);
  const assessed = assessedProfiles(view);
  const matching = inOrder(view, query);
  const environments = pageOf(matching, { offset, limit }).map((environment) => toRow(view, environment, assessed));
  return { total: matching.length, environments };
}

export function requireEnvironment(view: PoolView, id: string): PoolEnvironment {
  const found = view.pool.ids.find(id);
  if (found === null) throw new NotFoundError(view.pool.ids.describeUnknown(id, "environment"));
  return view.pool.byId.get(found)!;
}

export async function getEnvironment(
  poolId: string,
  id: string,
  { model, outcome }: ProfileQuery = {},
): Promise<EnvironmentDetail> {
  const view = await loadPool(poolId);
  const environment = requireEnvironment(view, id);
  const assessed = assessedProfiles(view, {
    models: model === undefined ? [] : [model],
    outcomes: outcome ? [outcome] : [],
  });
  const { frequencies, profiles, abilityNames, indexOf } = assessed;
  const index = indexOf.get(environment.id)!;
  const { abilities, labelled } = frequencies.environments[index]!;
  const profile = sortRows(abilities, ({ frequency }) => frequency, "desc").map((entry) => ({
    ability: frequencies.names.get(entry.key)!,
    frequency: entry.frequency,
    kind: kindOf(entry, DEFAULT_PROFILE_SETTINGS),
    episodes: entry.episodes,
    interval: entry.episodes === null ? null : wilsonInterval(entry.episodes, labelled),
  }));
  const byModel = new Map<string | null, EpisodeSummary[]>();
  for (const episode of environment.episodes) getOrCreate(byModel, episode.model, () => []).push(episode);

  return {
    ...toRow(view, environment, assessed),
    labelledTrajectories: labelled,
    profile: profile.length > 0 ? profile : null,
    graph: profileGraph(profiles[index]!, abilityNames),
    transitions: describeTransitions(view, environment, assessed),
    labelSource: view.labelSourceOf(environment.id),
    mix: describeMix(view, environment, assessed),
    byModel: sortRows([...byModel], ([model]) => model, "asc").map(([model, episodes]) => ({
      model,
      outcomes: summariseOutcomes(episodes, environment.successRule),
    })),
    mostSimilar: mostSimilar(view, environment.id, NEIGHBOURS, assessed),
    mostConflicting: mostConflicting(view, environment.id, NEIGHBOURS),
  };
}

function describeTransitions(
  { vocabulary }: PoolView,
  { id, statedTransitions }: PoolEnvironment,
  { frequencies, profiles, abilityKeys, abilityNames, indexOf }: AssessedProfiles,
): EnvironmentDetail["transitions"] {
  const index = indexOf.get(id)!;
  const { labelled } = frequencies.environments[index]!;
  const keyOf = (name: string): string | null => vocabulary.resolve(abilityKey(name));
  const stated = new Set(statedTransitions.map(({ from, to }) => `${keyOf(from)}\0${keyOf(to)}`));
  return sortRows(profiles[index]?.transitions ?? [], ({ frequency }) => frequency, "desc").map(
    ({ from, to, frequency }) => {
      const episodes = stated.has(`${abilityKeys[from]}\0${abilityKeys[to]}`) ? null : Math.round(frequency * labelled);
      const interval = episodes === null ? null : wilsonInterval(episodes, labelled);
      return { from: abilityNames[from]!, to: abilityNames[to]!, frequency, episodes, interval };
    },
  );
}
