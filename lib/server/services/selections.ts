import type { Comparison, SavedSelection, SelectionSummary } from "@/lib/contracts/selections";
import { METHOD_VERSION } from "@/lib/core/selection/aes";
import { compareResults, compareSettings } from "@/lib/core/selection/compare";
import { NO_GRADIENTS, type SelectionSettings } from "@/lib/core/selection/settings";
import {
  type BriefSelectionRow,
  deleteSelectionRow,
  findSelection,
  insertSelection,
  listSelectionRows,
  renameSelectionRow,
  type SelectionRow,
} from "@/lib/server/db/selections";
import { ConflictError, NotFoundError } from "@/lib/server/errors";
import { loadPool } from "./load-pool";
import type { PoolView } from "./pool-view";
import { changesSince, heldOutSince } from "./selection-changes";
import { selectFrom } from "./workbench";

function noSuchSelection(): NotFoundError {
  return new NotFoundError("There is no such selection. It may have been deleted.");
}

export async function requireSelection(selectionId: string): Promise<SelectionRow> {
  const row = await findSelection(selectionId);
  if (!row) throw noSuchSelection();
  return row;
}

function toSummary(row: BriefSelectionRow, view: PoolView): SelectionSummary {
  const { id, poolId, name, version, result } = row;
  return {
    id,
    poolId,
    name,
    version,
    createdAt: row.createdAt.toISOString(),
    method: row.settings.method,
    size: result.selected.length,
    covered: result.covered,
    target: result.target,
    outOfDate: changesSince(row, view),
    nowHeldOut: heldOutSince(row, view),
  };
}

async function toSaved(row: SelectionRow): Promise<SavedSelection> {
  const { settings, result, figures, methodVersion, fingerprint, inputs } = row;
  const summary = toSummary(row, await loadPool(row.poolId));
  return { ...summary, settings, result, figures, methodVersion, fingerprint, heldOut: inputs.heldOut };
}

export async function listSelections(poolId: string): Promise<{ selections: SelectionSummary[] }> {
  const view = await loadPool(poolId);
  return { selections: (await listSelectionRows(poolId)).map((row) => toSummary(row, view)) };
}

export async function saveSelection(
  poolId: string,
  { name, settings, expectedPicks }: { name: string; settings: SelectionSettings; expectedPicks?: string[] },
): Promise<SavedSelection> {
  const view = await loadPool(poolId);
  const run = selectFrom(view, settings);
  const picks = run.result.selected.map(({ environment }) => environment);
  if (expectedPicks && JSON.stringify(picks) !== JSON.stringify(expectedPicks)) {
    throw new ConflictError(
      "The pool has changed, and these settings now give other picks. Look at them, then save again.",
    );
  }
  const candidates = view.candidates(run.settings.profile, run.settings.gradientSet);
  const inputs = {
    files: view.stored.files.map(({ name, kind, unit, options, layer }) => ({
      name,
      layer,
      options: { ...options, kind, ...(unit && { unit }) },
    })),
    gradientFile: view.gradientSet(run.settings.gradientSet)?.source.file ?? null,
    heldOut: view.heldOut(),
    candidates: candidates.ids,
  };
  const fingerprint = candidates.fingerprint();
  return toSaved(await insertSelection({ ...run, poolId, name, methodVersion: METHOD_VERSION, fingerprint, inputs }));
}

export async function getSelection(selectionId: string): Promise<SavedSelection> {
  return toSaved(await requireSelection(selectionId));
}

export async function renameSelection(
  selectionId: string,
  { version, name }: { version: number; name: string },
): Promise<SavedSelection> {
  const renamed = await renameSelectionRow(selectionId, version, name);
  const selection = await getSelection(selectionId);
  if (!renamed)
    throw new ConflictError(`Someone else has renamed this selection to "${selection.name}". Reload, then try again.`);
  return selection;
}

export async function deleteSelection(selectionId: string): Promise<{ done: true }> {
  if (!(await deleteSelectionRow(selectionId))) throw noSuchSelection();
  return { done: true };
}

/** The settings as they mean something outside this server: the gradient set goes by its file's name. */
export function portableSettings({ settings, inputs }: BriefSelectionRow): SelectionSettings {
  return { ...settings, gradientSet: inputs.gradientFile ?? NO_GRADIENTS };
}

export async function compareSelections(selectionId: string, otherId: string): Promise<Comparison> {
  const [a, b] = [await requireSelection(selectionId), await requireSelection(otherId)];
  return {
    a: await toSaved(a),
    b: await toSaved(b),
    ...compareResults(a.result, b.result),
    sameInputs:
      a.fingerprint.profiles === b.fingerprint.profiles && a.fingerprint.gradients === b.fingerprint.gradients,
    settingChanges: compareSettings(portableSettings(a), portableSettings(b)),
  };
}
