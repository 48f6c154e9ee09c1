import type { Pool } from "../pool/pool";
import { countOf } from "../wording";
import { runSelection } from "./aes";
import type { Candidates } from "./candidates";
import type { SelectionResult, WhyNot } from "./result";
import type { SelectionSettings } from "./settings";

/** Replays the selection and scores one environment at every step. */
export function explainWhyNot(pool: Pool, candidates: Candidates, settings: SelectionSettings, id: string): WhyNot {
  const environment = pool.ids.require(id, "environment");
  const index = candidates.indexOf.get(environment);
  if (index === undefined) {
    const explanation = "It is held out, so it took no part in the selection.";
    return { environment, reason: "held-out", explanation, steps: [], coreAbilities: [] };
  }

  const scored: Pick<WhyNot["steps"][number], "rank" | "score">[] = [];
  const result = runSelection(candidates, settings, (board) => {
    if (board.isEligible(index)) scored.push({ rank: board.picks.length + 1, score: board.score(index) });
  });
  const steps = scored.map(({ rank, score }) => {
    const winner = result.selected[rank - 1]!;
    return { rank, score, winner, winnerPinned: winner.pinned };
  });
  const profile = candidates.profiles[index];
  const coreAbilities = (profile?.core ?? []).map((core) => {
    const ability = candidates.abilityNames[core]!;
    const coveredBy = result.selected.find(({ newAbilities }) => newAbilities.includes(ability))?.environment ?? null;
    return { ability, coveredBy };
  });
  const answer = (reason: WhyNot["reason"], explanation: string): WhyNot => ({
    environment,
    reason,
    explanation,
    steps,
    coreAbilities,
  });

  const rank = result.selected.findIndex((pick) => pick.environment === environment) + 1;
  if (rank > 0) return answer("selected", `It is pick ${rank}.`);
  if (settings.bans.includes(environment)) return answer("banned", "It is banned.");
  if (!profile) return answer("no-profile", "It has no profile: no labelled trajectory or table gives it an ability.");
  if (profile.core.length === 0) {
    const threshold = settings.profile.coreFrequency;
    return answer(
      "no-core-ability",
      `None of its abilities is core (frequency ${threshold} or more), so it covers nothing.`,
    );
  }
  const missing = coreAbilities.filter(({ coveredBy }) => coveredBy === null).length;
  const ending = describeEnding(result, missing);
  if (settings.method === "manual") return answer("not-chosen", `It is not in this hand-made subset. ${ending}`);
  return answer("outscored", `${describeClosestCall(steps)} ${ending}`);
}

function describeClosestCall(steps: WhyNot["steps"]): string {
  const margin = ({ score, winner }: WhyNot["steps"][number]): number => winner.gain - score.gain;
  const [closest] = steps.filter(({ winnerPinned }) => !winnerPinned).sort((a, b) => margin(a) - margin(b));
  if (!closest) return "It never competed: the pins left it no step at which it had something new.";
  const { rank, score, winner } = closest;
  if (margin(closest) === 0) return `At step ${rank} it tied with ${winner.environment}, whose id comes first.`;
  return `It came closest at step ${rank}, with a gain of ${score.gain.toFixed(3)} against ${winner.gain.toFixed(3)} for ${winner.environment}.`;
}

function describeEnding({ stopReason }: SelectionResult, missing: number): string {
  if (missing === 0) return "The picks cover all of its core abilities.";
  const adds = `It would add ${countOf(missing, "uncovered ability", "uncovered abilities")}`;
  return stopReason === "budget" ? `${adds}, but the budget ran out.` : `${adds}.`;
}
