import clsx from "clsx";
import type { ReactNode } from "react";

interface ProgressBarProps {
  label: string;
  /** From 0 to 1; null when the end is not known. */
  value: number | null;
  className?: string;
}

export function ProgressBar({ label, value, className }: ProgressBarProps): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value === null ? undefined : Math.round(value * 100)}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-line", className)}
    >
      <div
        className={clsx(
          "h-full rounded-full transition-[width]",
          value === null ? "animate-pulse bg-accent/50" : "bg-accent",
        )}
        style={{ width: `${(value ?? 1) * 100}%` }}
      />
    </div>
  );
}
