import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { CONTROL_CLASS } from "@/components/ui/text-input";
import { DIMENSIONS, dimensionLabel, levelLabel, levelsOf } from "@/lib/core/gef/dimensions";

type FacetPickerProps = Omit<ComponentProps<"select">, "value" | "onChange"> & {
  /** DIMENSION:LEVEL, or empty. */
  value: string;
  placeholder: string;
  /** More choices under every dimension. */
  extras?: readonly { value: string; label: string }[];
  onChange: (value: string) => void;
};

/** One list of every dimension's levels. */
export function FacetPicker({ placeholder, extras = [], onChange, className, ...rest }: FacetPickerProps): ReactNode {
  return (
    <select
      className={clsx(CONTROL_CLASS, "h-8 truncate", className)}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    >
      <option value="">{placeholder}</option>
      {DIMENSIONS.map((dimension) => (
        <optgroup key={dimension} label={dimensionLabel(dimension)}>
          {[...levelsOf(dimension).map((value) => ({ value, label: levelLabel(value) })), ...extras].map(
            ({ value, label }) => (
              <option key={value} value={`${dimension}:${value}`}>
                {dimension}: {label}
              </option>
            ),
          )}
        </optgroup>
      ))}
    </select>
  );
}
