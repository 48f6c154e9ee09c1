import type { ReactNode } from "react";
import { formatCount } from "./format";
import { scrollStop } from "./scroll-stop";

const SHOWN = 200;

/** `count` is for a list of which `ids` is only the start. */
export function IdList({ ids, count = ids.length }: { ids: readonly string[]; count?: number }): ReactNode {
  const shown = ids.slice(0, SHOWN);
  return (
    <p ref={scrollStop} className="wrap-anywhere max-h-24 overflow-y-auto text-ink text-xs leading-relaxed">
      {shown.join(", ")}
      {count > shown.length && ` and ${formatCount(count - shown.length)} more`}
    </p>
  );
}
