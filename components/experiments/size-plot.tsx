import { extent, group, line, max, scaleLinear } from "d3";
import type { ReactElement } from "react";
import { ChartSvg } from "@/components/charts/chart-svg";
import { INK, LINE, MUTED, SURFACE, seriesColor } from "@/components/charts/colors";
import { Figure } from "@/components/charts/figure";
import { diamondPath, type LegendItem } from "@/components/charts/legend";
import { fitText, widest } from "@/components/charts/text";
import type { ArmResult } from "@/lib/core/experiments/analysis";
import { decimalsFor, formatEstimate } from "@/lib/core/experiments/tables";

interface Props {
  /** Each has a size. */
  arms: ArmResult[];
  valueLabel: string;
}

const TITLE = "Score against number of environments";
const [TOP, BOTTOM, DODGE, LABEL_HEIGHT] = [24, 210, 7, 12];

function Plot({ arms, valueLabel, width }: Props & { width: number }): ReactElement {
  const decimals = decimalsFor(arms.map(({ score }) => score));
  const [low = 0, high = 0] = extent(
    arms.flatMap(({ score: { mean, interval } }) => [interval?.low ?? mean, interval?.high ?? mean]),
  );
  const margin = (high - low || Math.abs(high) || 1) * 0.05;
  const y = scaleLinear([low - margin, high + margin], [BOTTOM, TOP]);
  const left = widest(y.ticks(5).map(y.tickFormat(5))) + 10;
  const families = [...group(arms, ({ family }) => family)];
  const labelRoom = Math.min(width / 4, widest(families.map(([family]) => family)));
  const x = scaleLinear([0, max(arms, ({ size }) => size!)!], [left + 10, width - labelRoom - 24]);
  const peersOf = (arm: ArmResult): ArmResult[] => arms.filter(({ size }) => size === arm.size);
  const xOf = (arm: ArmResult): number =>
    x(arm.size!) + (peersOf(arm).indexOf(arm) - (peersOf(arm).length - 1) / 2) * DODGE;

  // Each family is named beside its last point, moved down where another's name is in the way.
  const names = families.map(([, members]) => members.at(-1)!).sort((a, b) => b.score.mean - a.score.mean);
  const nameY = new Map<ArmResult, number>();
  for (const arm of names) {
    const above = peersOf(arm).map((peer) => (nameY.get(peer) ?? -Infinity) + LABEL_HEIGHT);
    nameY.set(arm, Math.max(y(arm.score.mean), ...above));
  }
  const legend: LegendItem[] = families.map(([label], index) => ({
    label,
    color: seriesColor(index),
    swatch: "circle",
  }));
  legend.push({ label: "95% t interval", color: INK, swatch: "line" });
  if (arms.some(({ score }) => !score.interval)) legend.push({ label: "No error bar", color: INK, swatch: "diamond" });

  return (
    <ChartSvg label={TITLE} width={width} height={BOTTOM + 36} legend={legend}>
      <g fill={MUTED}>
        <text y={10}>{fitText(valueLabel, width)}</text>
        {y.ticks(5).map((tick) => (
          <g key={tick} transform={`translate(0,${y(tick)})`}>
            <line x1={left} x2={width} stroke={LINE} />
            <text x={left - 6} dy="0.35em" textAnchor="end">
              {y.tickFormat(5)(tick)}
            </text>
          </g>
        ))}
        {x
          .ticks(6)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={BOTTOM + 14} textAnchor="middle">
              {tick}
            </text>
          ))}
        <text x={width / 2} y={BOTTOM + 30} textAnchor="middle">
          Environments trained on
        </text>
      </g>
      {families.map(([family, members], index) => {
        const [color, last] = [seriesColor(index), members.at(-1)!];
        return (
          <g key={family} stroke={color}>
            <path d={line<ArmResult>(xOf, ({ score }) => y(score.mean))(members)!} fill="none" />
            {members.map((arm) => {
              const { mean, interval } = arm.score;
              return (
                <g
                  key={arm.arm}
                  transform={`translate(${xOf(arm)},0)`}
                  data-tip={`${family}, ${arm.size} environments\n${formatEstimate(arm.score, decimals)}`}
                >
                  {interval && <path d={`M-3,${y(interval.low)}h6m-3,0V${y(interval.high)}m-3,0h6`} fill="none" />}
                  {interval ? (
                    <circle cy={y(mean)} r={3.5} fill={color} />
                  ) : (
                    <path transform={`translate(0,${y(mean)})`} d={diamondPath(5)} fill={SURFACE} />
                  )}
                </g>
              );
            })}
            <text x={xOf(peersOf(last).at(-1)!) + 9} y={nameY.get(last)} dy="0.35em" stroke="none" fill={color}>
              {fitText(family, labelRoom)}
            </text>
          </g>
        );
      })}
    </ChartSvg>
  );
}

export function SizePlot(props: Props): ReactElement {
  return (
    <Figure
      title={TITLE}
      caption="Arms of one size are drawn slightly apart."
      table={() => ({
        header: ["arm", "environments", props.valueLabel, "low", "high"],
        rows: props.arms.map(({ family, size, score }) => [
          family,
          size,
          score.mean,
          score.interval?.low ?? null,
          score.interval?.high ?? null,
        ]),
      })}
    >
      {(width) => <Plot {...props} width={width} />}
    </Figure>
  );
}
