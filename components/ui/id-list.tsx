import type { ReactNode } from "react";
import { formatCount } from "./format";

const SHOWN = 200;

export function IdList({ ids }: { ids: readonly string[] }): ReactNode {
  return (
    <p className="wrap-anywhere max-h-24 overflow-y-auto text-ink text-xs leading-relaxed">
      {ids.slice(0, SHOWN).join(", ")}
      {ids.length > SHOWN && ` and ${formatCount(ids.length - SHOWN)} more`}
    </p>
  );
}
