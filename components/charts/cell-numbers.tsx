import type { ReactElement } from "react";
import { type ColorScale, INK, SURFACE } from "./colors";
import { formatValue } from "./text";

interface Props {
  values: readonly (readonly (number | null)[])[];
  scale: ColorScale;
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
}

/** A heatmap's values, written in its cells. */
export function CellNumbers({ values, scale, left, top, cellWidth, cellHeight }: Props): ReactElement {
  const [low, high] = scale.domain;
  const strongFrom = low + (high - low) * (scale.kind === "diverging" ? 0.88 : 0.76);
  const format = (value: number): string => (high - low <= 2 ? value.toFixed(2).replace("-", "−") : formatValue(value));
  const cells = values.flatMap((line, row) =>
    line.flatMap((value, column) => (value === null ? [] : [{ value, row, column }])),
  );
  return (
    <g fontSize={9.5} textAnchor="middle">
      {cells.map(({ value, row, column }) => (
        <text
          key={`${row},${column}`}
          x={left + (column + 0.5) * cellWidth - 0.5}
          y={top + (row + 0.5) * cellHeight + 3}
          fill={value >= strongFrom ? SURFACE : INK}
        >
          {format(value)}
        </text>
      ))}
    </g>
  );
}
