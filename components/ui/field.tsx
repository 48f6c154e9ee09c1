import clsx from "clsx";
import type { ReactNode } from "react";

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  className?: string;
  /** One control. */
  children: ReactNode;
}

export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  return (
    <div className={clsx("min-w-0", className)}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the child is the control */}
      <label className="flex flex-col gap-1">
        <span className="font-medium text-muted text-xs">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1 text-faint text-xs">{hint}</p>}
    </div>
  );
}
