import type { LogScan } from "@/lib/core/importers/scan-log";
import type { Problem } from "@/lib/core/problem";
import { countOf } from "@/lib/core/wording";

/** The unreadable records of a log, with a last line for those past the reported ones. */
export function withUnreported(
  file: string,
  { unreadable, unreadableCount }: Pick<LogScan, "unreadable" | "unreadableCount">,
): Problem[] {
  const more = unreadableCount - unreadable.length;
  const rest = { file, line: null, message: `${countOf(more, "more record")} could not be read.` };
  return more > 0 ? [...unreadable, rest] : unreadable;
}
