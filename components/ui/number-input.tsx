"use client";

import clsx from "clsx";
import { type ComponentProps, type ReactNode, useState } from "react";
import { TextInput } from "./text-input";

interface Bounds {
  min?: number;
  max?: number;
  integer?: boolean;
}

type NumberInputProps = Bounds &
  Omit<ComponentProps<"input">, "value" | "onChange" | "min" | "max" | "type"> & {
    value: number | null;
    onChange: (value: number) => void;
    /** Makes the empty field valid. */
    onClear?: () => void;
  };

function complaint(text: string, { min, max, integer }: Bounds): string | null {
  const value = Number(text);
  if (text === "" || !Number.isFinite(value)) return "Enter a number";
  if (integer && !Number.isInteger(value)) return "Enter a whole number";
  if (min !== undefined && value < min) return `At least ${min}`;
  if (max !== undefined && value > max) return `At most ${max}`;
  return null;
}

/** Reports only valid values. Other text is marked while it is typed, and dropped on leaving the field. */
export function NumberInput(props: NumberInputProps): ReactNode {
  const { value, onChange, onClear, min, max, integer, className, ...rest } = props;
  const [draft, setDraft] = useState<string | null>(null);
  // A text field, because a number field silently drops the comma in "0,5".
  const normalise = (text: string): string => (integer ? text : text.replace(",", ".")).trim();
  const check = (text: string): string | null =>
    text === "" && onClear ? null : complaint(text, { min, max, integer });
  const problem = draft === null ? null : check(normalise(draft));

  function type(typed: string): void {
    setDraft(typed);
    const text = normalise(typed);
    if (check(text) !== null) return;
    if (text === "") onClear?.();
    else onChange(Number(text));
  }

  return (
    <span className={clsx("relative inline-flex", className)}>
      <TextInput
        {...rest}
        inputMode={integer ? "numeric" : "decimal"}
        autoComplete="off"
        className="w-full"
        aria-invalid={problem !== null}
        value={draft ?? value ?? ""}
        onChange={(event) => type(event.target.value)}
        onBlur={() => setDraft(null)}
      />
      {problem && (
        <span
          role="alert"
          className="absolute top-full right-0 z-20 mt-1 whitespace-nowrap rounded bg-bad px-1.5 py-0.5 text-surface text-xs"
        >
          {problem}
        </span>
      )}
    </span>
  );
}
