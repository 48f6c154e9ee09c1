import clsx from "clsx";
import type { ReactNode } from "react";

interface MeterProps {
  share: number;
  /** A background class. */
  color?: string;
  /** The value as text. */
  children: ReactNode;
}

export function Meter({ share, color = "bg-series-1", children }: MeterProps): ReactNode {
  return (
    <span className="inline-flex shrink-0 items-center gap-2 align-top">
      <span className="h-1.5 w-16 overflow-hidden rounded-full bg-line/70" aria-hidden>
        <span className={clsx("block h-full", color)} style={{ width: `${share * 100}%` }} />
      </span>
      <span className="min-w-9 text-right">{children}</span>
    </span>
  );
}
