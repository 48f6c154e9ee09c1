import clsx from "clsx";
import type { ReactNode } from "react";
import { useWriteLock, type Writes } from "./read-only";

interface CheckboxProps extends Writes {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  hideLabel?: boolean;
  disabled?: boolean;
  className?: string;
}

export function Checkbox({
  label,
  checked,
  onChange,
  hideLabel,
  className,
  writes = false,
  ...rest
}: CheckboxProps): ReactNode {
  const lock = useWriteLock(writes);
  const disabled = lock?.disabled ?? rest.disabled;
  return (
    <label
      title={lock?.title}
      className={clsx("relative flex items-start gap-2", disabled ? "opacity-50" : "cursor-pointer", className)}
    >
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
