import { type ReactNode, useId } from "react";
import { NumberInput } from "./number-input";

interface SliderProps {
  label: string;
  hint?: ReactNode;
  value: number;
  onChange: (value: number) => void;
  min: number;
  max: number;
  step: number;
  /** The most that can be typed, where that is beyond the end of the track. */
  inputMax?: number;
  disabled?: boolean;
}

export function Slider({ label, hint, value, onChange, min, max, step, inputMax, disabled }: SliderProps): ReactNode {
  const id = useId();
  return (
    <div>
      <label htmlFor={id} className="block font-medium text-muted text-xs">
        {label}
      </label>
      <div className="flex items-center gap-2">
        <input
          id={id}
          type="range"
          className="h-4 min-w-0 flex-1"
          {...{ min, max, step, value, disabled }}
          onChange={(event) => onChange(event.target.valueAsNumber)}
        />
        <NumberInput
          aria-label={`${label}, as a number`}
          className="w-16"
          max={inputMax ?? max}
          integer={Number.isInteger(step)}
          {...{ min, value, onChange, disabled }}
        />
      </div>
      {hint && <p className="text-faint text-xs">{hint}</p>}
    </div>
  );
}
