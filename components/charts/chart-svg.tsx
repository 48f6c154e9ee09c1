import type { KeyboardEvent, ReactElement, ReactNode, SVGProps } from "react";
import { INK } from "./colors";
import { Legend, type LegendItem, legendHeight } from "./legend";
import { FONT_SIZE } from "./text";

interface Props {
  label: string;
  width: number;
  /** Of the plot alone: the legend goes below it. */
  height: number;
  legend: readonly LegendItem[];
  children: ReactNode;
}

export function ChartSvg({ label, width, height, legend, children }: Props): ReactElement {
  const total = height + legendHeight(legend, width);
  return (
    <svg aria-label={label} width={width} height={total} fontSize={FONT_SIZE} fill={INK} className="block select-none">
      {children}
      <Legend items={legend} width={width} top={height} />
    </svg>
  );
}

export function Hatch({ id, color }: { id: string; color: string }): ReactElement {
  return (
    <pattern id={id} width={4} height={4} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect width={1.2} height={4} fill={color} />
    </pattern>
  );
}

/** Makes a mark work as a button, by mouse and keyboard, when there is something to do. */
export function pressable(label: string, onPress: (() => void) | undefined): SVGProps<SVGGElement> {
  if (!onPress) return {};
  return {
    role: "button",
    tabIndex: 0,
    "aria-label": label,
    cursor: "pointer",
    onClick: onPress,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPress();
    },
  };
}
