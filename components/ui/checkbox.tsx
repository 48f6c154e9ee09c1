import clsx from "clsx";
import type { ReactNode } from "react";

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  hideLabel?: boolean;
  disabled?: boolean;
  className?: string;
}

export function Checkbox({ label, checked, onChange, hideLabel, disabled, className }: CheckboxProps): ReactNode {
  return (
    <label className={clsx("relative flex items-start gap-2", disabled ? "opacity-50" : "cursor-pointer", className)}>
      <input
        type="checkbox"
        className="my-0.5 size-3.5 shrink-0"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className={hideLabel ? "sr-only" : "min-w-0 flex-1"}>{label}</span>
    </label>
  );
}
