import type { ReactNode } from "react";

export function StatRow({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap divide-x rounded-lg border bg-surface *:flex-1 *:px-4 *:py-2.5">{children}</div>
  );
}

export function Stat({ label, value, hint }: { label: string; value: ReactNode; hint?: ReactNode }): ReactNode {
  return (
    <dl className="min-w-32">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="font-semibold text-lg tabular-nums tracking-tight">{value}</dd>
      {hint && <dd className="text-faint text-xs">{hint}</dd>}
    </dl>
  );
}
