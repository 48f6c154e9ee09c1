import type { HoldoutLook } from "@/lib/contracts/baselines";
import { measureHoldoutCoverage } from "@/lib/core/baselines/holdout-coverage";
import { countFrequencies } from "@/lib/core/profiles/frequencies";
import { buildProfiles, type ProfileSet } from "@/lib/core/profiles/profiles";
import { listLooks, recordLook } from "@/lib/server/db/holdout-looks";
import { ConflictError } from "@/lib/server/errors";
import { loadStudied, requireSubject, type Studied } from "./baselines-study";
import { yieldingSteps } from "./yielding-steps";

/** Profiled with the selection's own settings. */
function heldOutProfiles({ row, view }: Studied): ProfileSet {
  const environments = view.pool.environments.filter(({ heldOut }) => heldOut);
  return buildProfiles(countFrequencies(environments, row.settings.profile, view.vocabulary), row.settings.profile);
}

function whyUnavailable({ refusal }: Studied, { ids, profiles }: ProfileSet): string | null {
  if (refusal) return refusal;
  if (ids.length === 0) return "This pool holds out no environments.";
  if (profiles.some((profile) => profile !== null && profile.core.length > 0)) return null;
  return "No held-out environment has a core ability. Import labelled trajectories or profiles for them.";
}

async function describeLook(studied: Studied, heldOut: ProfileSet): Promise<HoldoutLook> {
  const looks = await listLooks(studied.row.poolId);
  const own = looks.find(({ selectionId }) => selectionId === studied.row.id);
  const unavailable = whyUnavailable(studied, heldOut);
  const coverage =
    own && !unavailable ? await measureHoldoutCoverage(requireSubject(studied), heldOut, yieldingSteps()) : null;
  return { looks: looks.length, lookedAt: own?.createdAt.toISOString() ?? null, unavailable, coverage };
}

/** Records nothing. The coverage is there only if this selection has been looked at already. */
export async function getHoldoutCoverage(selectionId: string): Promise<HoldoutLook> {
  const studied = await loadStudied(selectionId);
  return describeLook(studied, heldOutProfiles(studied));
}

export async function lookAtHoldoutCoverage(selectionId: string): Promise<HoldoutLook> {
  const studied = await loadStudied(selectionId);
  const heldOut = heldOutProfiles(studied);
  const unavailable = whyUnavailable(studied, heldOut);
  if (unavailable) throw new ConflictError(unavailable);
  await recordLook(studied.row.poolId, selectionId);
  return describeLook(studied, heldOut);
}
