"use client";

import { extent, ticks } from "d3";
import { memo, type ReactElement } from "react";
import { CartesianGrid, Line, LineChart as Plot, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { INK, LINE, MUTED, SURFACE, seriesColor } from "./colors";
import { Figure, type FrameProps } from "./figure";
import { Legend, type LegendItem, legendHeight } from "./legend";
import { FONT_SIZE, formatValue } from "./text";

export interface LineSeries {
  label: string;
  /** A null `y` leaves a gap. */
  points: readonly { x: number; y: number | null }[];
  color?: string;
  dashed?: boolean;
}

interface Props extends FrameProps {
  series: readonly LineSeries[];
  xLabel: string;
  yLabel: string;
  /** Each value holds until the next. */
  step?: boolean;
  /** Ticks fall on whole numbers. */
  integers?: boolean;
  yDomain?: [number, number];
  references?: readonly { axis: "x" | "y"; value: number; label: string }[];
  highlightedX?: number | null;
  /** The tooltip's heading. */
  describeX?: (x: number) => string;
  height?: number;
  onHover?: (x: number | null) => void;
  onSelect?: (x: number) => void;
}

const TICK = { fill: MUTED, fontSize: FONT_SIZE };
const TOOLTIP = {
  background: "var(--color-raised)",
  border: `1px solid ${LINE}`,
  borderRadius: 6,
  fontSize: 12,
  padding: "4px 8px",
};
const MOST_DOTS = 40;

export const LineChart = memo(function LineChart(props: Props): ReactElement {
  const { series, xLabel, yLabel, references = [], height = 220, highlightedX, onHover, onSelect } = props;
  const legend = series.map(
    ({ label, color, dashed }, index): LegendItem => ({
      label,
      color: color ?? seriesColor(index),
      swatch: dashed ? "dash" : "line",
    }),
  );
  const roundTicks = ([low = 0, high = 0]: readonly (number | undefined)[]): number[] =>
    ticks(low, high, 5).filter((tick) => !props.integers || Number.isInteger(tick));
  const xTicks = roundTicks(
    extent(
      series.flatMap(({ points }) => points),
      (point) => point.x,
    ),
  );
  const axis = {
    type: "number",
    tick: TICK,
    stroke: LINE,
    axisLine: false,
    allowDecimals: !props.integers,
    tickFormatter: formatValue,
  } as const;
  return (
    <Figure
      {...props}
      empty={series.every(({ points }) => points.length === 0) && "Nothing to draw."}
      table={() => ({
        header: ["series", xLabel, yLabel],
        rows: series.flatMap(({ label, points }) => points.map(({ x, y }) => [label, x, y])),
      })}
    >
      {(width) => (
        <Plot
          width={width}
          height={height + legendHeight(legend, width)}
          margin={{ top: 16, right: 12, left: 0, bottom: legendHeight(legend, width) }}
          style={{ fontSize: FONT_SIZE }}
          aria-label={props.title}
          onMouseMove={({ activeLabel }) => onHover?.(activeLabel === undefined ? null : Number(activeLabel))}
          onMouseLeave={() => onHover?.(null)}
          onClick={({ activeLabel }) => activeLabel !== undefined && onSelect?.(Number(activeLabel))}
        >
          <CartesianGrid stroke={LINE} vertical={false} syncWithTicks />
          <XAxis
            {...axis}
            dataKey="x"
            ticks={xTicks}
            domain={["dataMin", "dataMax"]}
            height={36}
            allowDuplicatedCategory={false}
            label={{ ...TICK, value: xLabel, position: "insideBottom" }}
          />
          <YAxis
            {...axis}
            domain={props.yDomain ?? ["auto", "auto"]}
            ticks={props.yDomain && roundTicks(props.yDomain)}
            width={54}
            label={{ ...TICK, value: yLabel, angle: -90, position: "center", dx: -21 }}
          />
          {references.map(({ axis: along, value, label }) => (
            <ReferenceLine
              key={`${along}${value}`}
              {...{ [along]: value }}
              stroke={MUTED}
              strokeDasharray="3 3"
              ifOverflow="extendDomain"
              label={{ ...TICK, value: label, position: along === "x" ? "top" : "insideBottomLeft" }}
            />
          ))}
          {highlightedX != null && <ReferenceLine x={highlightedX} stroke={INK} data-screen-only />}
          <Tooltip
            isAnimationActive={false}
            contentStyle={TOOLTIP}
            itemStyle={{ color: INK, padding: 0 }}
            cursor={{ stroke: MUTED }}
            formatter={(value) => formatValue(Number(value))}
            labelFormatter={(x) => props.describeX?.(Number(x)) ?? `${xLabel} ${formatValue(Number(x))}`}
          />
          {series.map(({ label, points, color, dashed }, index) => (
            <Line
              key={label}
              name={label}
              data={points}
              dataKey="y"
              type={props.step ? "stepAfter" : "linear"}
              stroke={color ?? seriesColor(index)}
              strokeWidth={2}
              strokeDasharray={dashed ? "5 3" : undefined}
              dot={
                points.length <= MOST_DOTS && {
                  r: 3,
                  fill: color ?? seriesColor(index),
                  stroke: SURFACE,
                  strokeWidth: 1,
                  strokeDasharray: "none",
                }
              }
              isAnimationActive={false}
            />
          ))}
          <Legend items={legend} width={width} top={height} />
        </Plot>
      )}
    </Figure>
  );
});
