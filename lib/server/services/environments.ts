import type { z } from "zod";
import type { EnvironmentDetail, EnvironmentRow, listEnvironments as listEndpoint } from "@/lib/contracts/environments";
import { getOrCreate } from "@/lib/core/collections";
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
import { pageOf, sortRows } from "./paging";
import type { PoolView } from "./pool-view";

type ListQuery = z.output<typeof listEndpoint.query>;

const NEIGHBOURS = 8;

const SORT_KEYS: Record<ListQuery["sort"], (row: EnvironmentRow) => string | number | null> = {
  id: (row) => environmentKey(row.id),
  coreAbilities: (row) => row.coreAbilities,
  softAbilities: (row) => row.softAbilities,
  trajectories: (row) => row.outcomes.trajectories,
  successRate: (row) => row.outcomes.successRate,
  meanReward: (row) => row.outcomes.meanReward,
};

function toRow(view: PoolView, { id, heldOut, attributes }: PoolEnvironment): EnvironmentRow {
  const { profiles, indexOf } = view.browsing();
  const profile = profiles[indexOf.get(id)!];
  return {
    id,
    heldOut,
    attributes,
    coreAbilities: profile ? profile.core.length : null,
    softAbilities: profile ? profile.abilities.length - profile.core.length : null,
    hasGradient: view.gradientSet(null)?.slots.has(id) ?? false,
    outcomes: view.outcomes().get(id)!,
  };
}

export async function listEnvironments(
  poolId: string,
  query: ListQuery,
): Promise<{ total: number; environments: EnvironmentRow[] }> {
  const view = await loadPool(poolId);
  const { split, field, value } = query;
  const search = environmentKey(query.search);
  const { profiles, abilityNames } = view.browsing();
  const abilitySearch = abilityKey(search);
  const abilityMatches = abilityNames.map((name) => abilitySearch !== "" && abilityKey(name).includes(abilitySearch));
  const matches = (environment: PoolEnvironment, index: number): boolean =>
    [environment.id, ...Object.values(environment.attributes)].some((text) => environmentKey(text).includes(search)) ||
    (profiles[index]?.abilities.some(({ ability }) => abilityMatches[ability]) ?? false);

  const rows = view.pool.environments
    .filter(
      (environment, index) =>
        (split === "all" || environment.heldOut === (split === "held-out")) &&
        (field === undefined || value === undefined || inGroup(environment, { field, value })) &&
        (search === "" || matches(environment, index)),
    )
    .map((environment) => toRow(view, environment));
  return { total: rows.length, environments: pageOf(sortRows(rows, SORT_KEYS[query.sort], query.direction), query) };
}

export function requireEnvironment(view: PoolView, id: string): PoolEnvironment {
  const found = view.pool.ids.find(id);
  if (found === null) throw new NotFoundError(view.pool.ids.describeUnknown(id, "environment"));
  return view.pool.byId.get(found)!;
}

export async function getEnvironment(poolId: string, id: string): Promise<EnvironmentDetail> {
  const view = await loadPool(poolId);
  const environment = requireEnvironment(view, id);
  const { frequencies, profiles, abilityNames, indexOf } = view.browsing();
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
    ...toRow(view, environment),
    labelledTrajectories: labelled,
    profile: profile.length > 0 ? profile : null,
    graph: profileGraph(profiles[index]!, abilityNames),
    byModel: sortRows([...byModel], ([model]) => model, "asc").map(([model, episodes]) => ({
      model,
      outcomes: summariseOutcomes(episodes, environment.successRule),
    })),
    mostSimilar: mostSimilar(view, environment.id, NEIGHBOURS),
    mostConflicting: mostConflicting(view, environment.id, NEIGHBOURS),
  };
}
