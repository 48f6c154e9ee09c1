import clsx from "clsx";
import { groups } from "d3";
import type { ComponentProps, ReactNode } from "react";
import { useWriteLock, type Writes } from "./read-only";
import { CONTROL_CLASS } from "./text-input";

type SelectProps<Value extends string> = Omit<ComponentProps<"select">, "value" | "onChange"> &
  Writes & {
    value: Value;
    options: readonly { value: Value; label: string; disabled?: boolean; group?: string }[];
    onChange: (value: Value) => void;
  };

export function Select<Value extends string>({
  options,
  onChange,
  className,
  writes = false,
  ...rest
}: SelectProps<Value>): ReactNode {
  const lock = useWriteLock(writes);
  return (
    <select
      className={clsx(CONTROL_CLASS, "h-8", lock && "appearance-none bg-raised! opacity-100!", className)}
      onChange={(event) => onChange(event.target.value as Value)}
      {...rest}
      {...lock}
    >
      {groups(options, ({ group }) => group).map(([group, members]) => {
        const items = members.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ));
        return group === undefined ? (
          items
        ) : (
          <optgroup key={group} label={group}>
            {items}
          </optgroup>
        );
      })}
    </select>
  );
}
