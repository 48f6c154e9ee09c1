import type { ReactNode } from "react";
import { plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Leak } from "@/lib/core/experiments/analysis";

export function Leaks({ leaks }: { leaks: readonly Leak[] }): ReactNode {
  if (leaks.length === 0) return null;
  return (
    <Notice
      tone="bad"
      title={`Leaked: ${plural(leaks.length, "supposedly held-out environment")}, kept out of the means`}
    >
      <ul className="max-h-32 space-y-0.5 overflow-y-auto">
        {leaks.map(({ environment, reason, rows }) => (
          <li key={environment}>
            <span className="font-medium text-ink">{environment}</span> ({plural(rows, "result")}). {reason}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
