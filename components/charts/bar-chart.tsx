"use client";

import { extent, scaleLinear } from "d3";
import { memo, type ReactElement, useId } from "react";
import { ChartSvg, Hatch, pressable } from "./chart-svg";
import { INK, LINE, MUTED, SERIES, seriesColor, tint } from "./colors";
import { Figure, type FrameProps } from "./figure";
import type { LegendItem } from "./legend";
import { fitText, formatValue, textWidth, widest } from "./text";

export interface Bar {
  id: string;
  /** The id, unless given. */
  label?: string;
  /** Null is missing: no bar is drawn. */
  value: number | null;
  interval?: { low: number; high: number } | null;
  /** The key of one of the chart's series. */
  series?: string;
  /** More lines for the tooltip. */
  detail?: string;
}

export interface BarSeries {
  key: string;
  label: string;
  color?: string;
  style?: "solid" | "light" | "hatched" | "outline";
}

interface Props extends FrameProps {
  bars: readonly Bar[];
  valueLabel: string;
  series?: readonly BarSeries[];
  references?: readonly { value: number; label: string }[];
  domain?: readonly [number, number];
  intervalLabel?: string;
  format?: (value: number) => string;
  highlighted?: string | null;
  onSelect?: (id: string) => void;
}

const ROW = 20;
const MISSING = "no value";

function Plot(props: Props & { width: number }): ReactElement {
  const { title, bars, series = [], references = [], format = formatValue, highlighted, onSelect, width } = props;
  const id = useId();
  const texts = bars.map(({ value }) => (value === null ? MISSING : format(value)));
  const left = Math.min(widest(bars.map((bar) => bar.label ?? bar.id)), width * 0.42) + 10;
  const right = width - widest(texts) - 14;
  const [low = 0, high = 0] = extent([
    0,
    ...references.map((reference) => reference.value),
    ...bars.flatMap(({ value, interval }) => [value ?? 0, interval?.low ?? 0, interval?.high ?? 0]),
  ]);
  const x = scaleLinear(props.domain ?? [low, high === low ? low + 1 : high], [left, right]).clamp(true);
  if (!props.domain) x.nice();

  // A reference's label drops to a second row where it would meet the one before it.
  const rowEnds: number[] = [];
  const marks = references
    .toSorted((a, b) => a.value - b.value)
    .map((reference) => {
      const half = textWidth(reference.label) / 2;
      const centre = Math.max(half, Math.min(x(reference.value), width - half));
      const free = rowEnds.findIndex((end) => end + 4 < centre - half);
      const row = free < 0 ? rowEnds.length : free;
      rowEnds[row] = centre + half;
      return { ...reference, centre, row };
    });
  const top = rowEnds.length * 14 + 2;
  const bottom = top + bars.length * ROW;

  const styles = series.map(({ key, label, color, style = "solid" }, index) => {
    const base = color ?? seriesColor(index);
    const solid = style === "light" ? tint(base, 0.4) : base;
    const fill = style === "hatched" ? `url(#${id}-${index})` : style === "outline" ? "none" : solid;
    const swatch = style === "hatched" ? "hatch" : style === "outline" ? "outline" : "square";
    return { key, label, fill, color: solid, swatch } as const;
  });
  const legend: LegendItem[] = [...styles];
  const { intervalLabel = "95% interval" } = props;
  if (bars.some((bar) => bar.interval)) legend.push({ label: intervalLabel, color: INK, swatch: "line" });

  return (
    <ChartSvg label={title} width={width} height={bottom + 34} legend={legend}>
      <defs>
        {styles.map(
          ({ key, color, swatch }, index) =>
            swatch === "hatch" && <Hatch key={key} id={`${id}-${index}`} color={color} />,
        )}
      </defs>
      <g fill={MUTED} textAnchor="middle">
        {x.ticks(Math.max(2, (right - left) / 80)).map((tick) => (
          <g key={tick} transform={`translate(${x(tick)},0)`}>
            <line y1={top} y2={bottom} stroke={tick === 0 ? MUTED : LINE} />
            <text y={bottom + 14}>{format(tick)}</text>
          </g>
        ))}
        <text x={(left + right) / 2} y={bottom + 30}>
          {props.valueLabel}
        </text>
      </g>
      {bars.map((bar, index) => {
        const { value, interval, label = bar.id } = bar;
        const style = styles.find(({ key }) => key === bar.series);
        const range = interval ? ` (${format(interval.low)} to ${format(interval.high)})` : "";
        return (
          <g
            key={bar.id}
            transform={`translate(0,${top + (index + 0.5) * ROW})`}
            opacity={highlighted && highlighted !== bar.id ? 0.4 : 1}
            data-tip={[label, texts[index] + range, style?.label, bar.detail].filter(Boolean).join("\n")}
            {...pressable(`${label}: ${texts[index]}`, onSelect && (() => onSelect(bar.id)))}
          >
            <rect y={-ROW / 2} width={width} height={ROW} fill="transparent" />
            <text x={left - 8} dy="0.35em" textAnchor="end">
              {fitText(label, left - 10)}
            </text>
            {value !== null && (
              <rect
                x={Math.min(x(0), x(value))}
                y={-6}
                width={Math.abs(x(value) - x(0))}
                height={12}
                rx={1.5}
                fill={style?.fill ?? SERIES[0]}
                stroke={style?.color}
              />
            )}
            {interval && (
              <path d={`M${x(interval.low)},-3v6m0,-3H${x(interval.high)}m0,-3v6`} fill="none" stroke={INK} />
            )}
            <text x={width - 1} dy="0.35em" textAnchor="end" fill={MUTED} className="tabular-nums">
              {texts[index]}
            </text>
          </g>
        );
      })}
      {marks.map(({ value, label, centre, row }) => (
        <g key={label} pointerEvents="none">
          <line x1={x(value)} x2={x(value)} y1={top} y2={bottom} stroke={MUTED} strokeDasharray="3 3" />
          <text x={centre} y={top - 5 - row * 14} textAnchor="middle" fill={MUTED}>
            {label}
          </text>
        </g>
      ))}
    </ChartSvg>
  );
}

export const BarChart = memo(function BarChart(props: Props): ReactElement {
  return (
    <Figure
      {...props}
      empty={props.bars.length === 0 && "Nothing to draw."}
      table={() => ({
        header: ["label", "series", props.valueLabel, "low", "high"],
        rows: props.bars.map(({ id, label = id, series = null, value, interval }) => [
          label,
          series,
          value,
          interval?.low ?? null,
          interval?.high ?? null,
        ]),
      })}
    >
      {(width) => <Plot {...props} width={width} />}
    </Figure>
  );
});
