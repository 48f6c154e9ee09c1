import type { z } from "zod";
import type * as api from "@/lib/contracts/bindings";
import { acceptanceSchema } from "@/lib/contracts/bindings";
import type { Answer, FileResponse } from "@/lib/contracts/endpoint";
import { type Leaf, type Stack, stackSchema, withHarness } from "@/lib/core/environments/stack";
import { environmentKey } from "@/lib/core/names";
import type { PoolEnvironment } from "@/lib/core/pool/pool";
import { withoutFrames } from "@/lib/core/pool/same-simulator";
import { InputError } from "@/lib/core/problem";
import { isRolloutFile } from "@/lib/core/rollouts/rollout-log";
import { countOf, listSome } from "@/lib/core/wording";
import { describeStack } from "@/lib/server/environments/roll-out";
import { ConflictError, NotFoundError } from "@/lib/server/errors";
import {
  type Binding,
  type BindOptions,
  bindEnvironment,
  bindEnvironments,
  findBinding,
  requireBinding,
  unbindEnvironment,
} from "./bindings";
import { listBridgeEnvironments } from "./bridges";
import { jsonDownload } from "./downloads";
import { requireEnvironment } from "./environments";
import { openScales } from "./held-out-scales";
import { deleteImport } from "./imports";
import { loadPool } from "./load-pool";
import { pageOf } from "./paging";
import type { PoolView } from "./pool-view";

function leafName({ type, options }: Leaf): string {
  if (type === "bridge") return `${options.id} on ${options.bridge}`;
  if (type === "frozen-lake" && options.map) return "frozen-lake (fixed map)";
  return type === "frozen-lake" && options.size ? `frozen-lake (size ${options.size})` : type;
}

function summaryOf({ environment, wrappers, maxSteps, seeds }: Stack): string {
  const layers = [leafName(environment), ...wrappers.map(({ type }) => type)].join(" + ");
  return [
    layers,
    maxSteps && `at most ${countOf(maxSteps, "step")}`,
    seeds && `on ${countOf(seeds.length, "task seed")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function variantsOf(view: PoolView, id: string): string[] {
  return view.pool.environments.flatMap((other) => (view.bindings.get(other.id)?.parent === id ? other.id : []));
}

function factsOf(
  view: PoolView,
  { id, heldOut, episodes }: PoolEnvironment,
): Pick<api.LiveEnvironmentDetail, "environment" | "parent" | "heldOut" | "trajectories"> {
  return { environment: id, parent: view.bindings.get(id)?.parent ?? null, heldOut, trajectories: episodes.length };
}

export async function listBindings(
  poolId: string,
  query: z.output<typeof api.listBindings.query>,
): Promise<Answer<typeof api.listBindings>> {
  const view = await loadPool(poolId);
  const search = environmentKey(query.search);
  const rows = view.pool.environments.flatMap((environment) => {
    const binding = environmentKey(environment.id).includes(search) && findBinding(view, environment.id);
    return binding ? { ...factsOf(view, environment), summary: summaryOf(binding.stack) } : [];
  });
  return { total: rows.length, bindings: pageOf(rows, query) };
}

export async function getLiveEnvironment(poolId: string, id: string): Promise<api.LiveEnvironmentDetail> {
  const view = await loadPool(poolId);
  const environment = requireEnvironment(view, id);
  const binding = findBinding(view, environment.id);
  const facts = factsOf(view, environment);
  return {
    ...facts,
    binding,
    summary: binding && summaryOf(binding.stack),
    parentInPool: facts.parent !== null && view.pool.byId.has(facts.parent),
    acceptance: acceptanceSchema.safeParse(binding?.validation).data ?? null,
    variants: variantsOf(view, environment.id),
    heldOutWith: environment.heldOutWith ?? null,
  };
}

/** A stack from a user is opened first, so that a mistyped bridge or id is refused here and not in a rollout. */
export async function bindChecked(
  poolId: string,
  request: z.output<typeof api.bindEnvironment.body>,
): Promise<Binding> {
  await describeStack(request.stack);
  return bindEnvironment(poolId, request.id, request.stack, { version: request.version });
}

export async function downloadStack(poolId: string, id: string): Promise<FileResponse> {
  const { environment, stack } = await requireBinding(poolId, id);
  return jsonDownload(`${environment.replace(/[^\p{L}\p{N}]+/gu, "-")}.stack.json`, stack);
}

export async function bindBridge(
  poolId: string,
  { bridge, addMissing, dryRun }: z.output<typeof api.bindBridge.body>,
): Promise<Answer<typeof api.bindBridge>> {
  const { environments, error } = await listBridgeEnvironments(bridge);
  if (error !== null) throw new InputError(error);
  const view = await loadPool(poolId);
  const servedIds = new Set(environments.map(({ id }) => id));
  // ID/frames stands for the pool's ID only where the bridge does not serve that as text too.
  const inPool = (id: string): string | null =>
    view.pool.ids.find(id) ?? (servedIds.has(withoutFrames(id)) ? null : view.pool.ids.find(withoutFrames(id)));
  const served = environments.map(({ id }) => ({
    id: inPool(id) ?? id,
    stack: stackSchema.parse({ environment: { type: "bridge", options: { bridge, id } } }),
  }));
  const alreadyBound = served.filter(({ id }) => findBinding(view, id));
  const matched = served.filter(({ id }) => view.pool.byId.has(id) && !findBinding(view, id));
  const missing = served.filter(({ id }) => !view.pool.byId.has(id));
  const chosen = addMissing ? [...matched, ...missing] : matched;
  if (!dryRun && chosen.length > 0) await bindEnvironments(poolId, chosen);
  const ids = (entries: typeof served): string[] => entries.map(({ id }) => id);
  return { matched: ids(matched), missing: ids(missing), alreadyBound: ids(alreadyBound) };
}

/** Ids that are not bound are passed over. So is a scale that would train on a held-out environment. */
export async function describeBindings(poolId: string, ids: string[]): Promise<Answer<typeof api.describeBindings>> {
  const view = await loadPool(poolId);
  const answer: Answer<typeof api.describeBindings> = { described: [], failed: [] };
  const faults = new Map<string, string>();
  for (const id of ids) {
    const stack = findBinding(view, id)?.stack;
    if (!stack) continue;
    // A bridge that hangs is waited for once, and not once for each of its environments.
    const bridge = stack.environment.type === "bridge" ? stack.environment.options.bridge : null;
    try {
      if (bridge !== null && !faults.has(bridge))
        faults.set(bridge, (await listBridgeEnvironments(bridge)).error ?? "");
      if (bridge !== null && faults.get(bridge)) throw new InputError(faults.get(bridge)!);
      const description = await describeStack(withHarness(stack));
      const scales = openScales(view, id, description.scales);
      answer.described.push({ id, aids: description.aids, scales });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof NotFoundError)) throw error;
      answer.failed.push({ id, error: error.message });
    }
  }
  return answer;
}

/** Takes away an environment's rollouts and its binding. Trajectories and tables that were imported stay. */
export async function removeLiveEnvironment(
  poolId: string,
  id: string,
  options: Pick<BindOptions, "alsoWrite"> = {},
): Promise<{ done: true }> {
  const { environment } = await requireBinding(poolId, id);
  const view = await loadPool(poolId);
  const variants = variantsOf(view, environment);
  if (variants.length > 0) throw new ConflictError(`Remove its variants first: ${listSome(variants)}.`);
  for (const source of view.inputs.sources) {
    if (source.kind !== "episodes" || !isRolloutFile(source.file)) continue;
    if (!source.episodes.every((episode) => episode.environment === environment)) continue;
    await deleteImport(view.stored.files.find((file) => file.id === source.id)!.importId);
  }
  return unbindEnvironment(poolId, environment, options);
}
