import type { SelectionFile } from "@/lib/contracts/selection-file";
import type { SelectionPick } from "@/lib/core/selection/result";
import { countOf, listSome } from "@/lib/core/wording";
import { printable, printTable, remark } from "./output";

function conflictCell({ conflict, conflictBasis }: SelectionPick): string {
  if (conflictBasis === "off") return "off";
  return `${conflictBasis === "imputed" ? "~" : ""}${conflict.toFixed(3)}`;
}

export function printSelection(selection: SelectionFile): void {
  const { selected, covered, target, poolSize, heldOut, uncovered, noProfile, noCoreAbility, unmeasured } = selection;
  printTable(
    ["#", "environment", "gain", "coverage", "redundancy", "conflict", "new abilities"],
    "rlrrrrl",
    selected.map((pick, index) => [
      index + 1,
      pick.environment + (pick.pinned ? " (pinned)" : ""),
      pick.gain.toFixed(3),
      pick.coverage.toFixed(3),
      pick.redundancy.toFixed(3),
      conflictCell(pick),
      (pick.round > 1 ? `round ${pick.round}: ` : "") + listSome(pick.newAbilities, 3),
    ]),
  );
  const lines = [
    "",
    `${selected.length} of ${countOf(poolSize, "environment")} cover ${covered} of ${countOf(target, "core ability", "core abilities")}; ${heldOut.length} held out.`,
  ];
  const lists: [string, string[]][] = [
    ["Not covered", uncovered],
    ["No profile, so never picked", noProfile],
    ["No core ability, so never picked", noCoreAbility],
    ["No gradient, so conflict is imputed (~)", unmeasured],
  ];
  for (const [label, items] of lists) if (items.length > 0) lines.push(`${label}: ${listSome(items, 10)}.`);
  console.log([...lines, ...selection.warnings].map(printable).join("\n"));
}

/** Says so when an exported selection's settings meet other inputs than it had. */
export function remarkOnInputs(now: SelectionFile, exported: SelectionFile): void {
  for (const part of ["profiles", "gradients"] as const) {
    if (now.fingerprint[part] !== exported.fingerprint[part])
      remark(`The ${part} differ from those of the exported selection.`);
  }
}
