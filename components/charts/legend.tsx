import { range } from "d3";
import type { ReactElement } from "react";
import { type ColorScale, FAINT, MUTED, SURFACE, scaleColor } from "./colors";
import { fitText, formatValue, textWidth } from "./text";

export type Swatch = "circle" | "ring" | "diamond" | "cross" | "dot" | "square" | "outline" | "hatch" | "line" | "dash";
export type LegendItem = { label: string; color: string; swatch: Swatch } | { scale: ColorScale };

const ROW = 18;
const RAMP_STEPS = 16;
const RAMP_STEP = 4;

export function crossPath(radius: number): string {
  return `M${-radius},${-radius}L${radius},${radius}M${-radius},${radius}L${radius},${-radius}`;
}

export function diamondPath(radius: number): string {
  return `M0,${-radius}L${radius},0L0,${radius}L${-radius},0Z`;
}

function Mark({ swatch, color }: { swatch: Swatch; color: string }): ReactElement {
  switch (swatch) {
    case "circle":
      return <circle r={4.5} fill={color} />;
    case "dot":
      return <circle r={2} fill={color} />;
    case "ring":
      return <circle r={4} fill={SURFACE} stroke={color} strokeWidth={1.5} />;
    case "diamond":
      return <path d={diamondPath(4.5)} fill={SURFACE} stroke={color} strokeWidth={1.2} />;
    case "cross":
      return <path d={crossPath(3.5)} stroke={color} strokeWidth={1.5} />;
    case "square":
      return <rect x={-5} y={-5} width={10} height={10} rx={1.5} fill={color} />;
    case "outline":
      return <rect x={-4.5} y={-4.5} width={9} height={9} fill="none" stroke={color} />;
    case "hatch":
      return <path d="M-5,-5h10v10h-10ZM-5,0L0,-5M-5,5L5,-5M0,5L5,0" fill="none" stroke={color} />;
    default:
      return (
        <path d="M-7,0H7" stroke={color} strokeWidth={2} strokeDasharray={swatch === "dash" ? "4 2" : undefined} />
      );
  }
}

function rampLead({ label, domain }: ColorScale): string {
  return `${label}: ${formatValue(domain[0])}`;
}

function Ramp({ scale }: { scale: ColorScale }): ReactElement {
  const [low, high] = scale.domain;
  const start = textWidth(rampLead(scale)) + 2;
  const length = RAMP_STEPS * RAMP_STEP;
  return (
    <>
      <text x={start - 4} dy="0.35em" textAnchor="end">
        {rampLead(scale)}
      </text>
      <g shapeRendering="crispEdges">
        {range(RAMP_STEPS).map((step) => {
          const fill = scaleColor(scale, low + ((high - low) * step) / (RAMP_STEPS - 1));
          return <rect key={step} x={start + step * RAMP_STEP} y={-4} width={RAMP_STEP} height={8} fill={fill} />;
        })}
      </g>
      <rect x={start} y={-4} width={length} height={8} fill="none" stroke={FAINT} strokeWidth={0.5} />
      <text x={start + length + 4} dy="0.35em">
        {formatValue(high)}
      </text>
    </>
  );
}

function itemWidth(item: LegendItem): number {
  if (!("scale" in item)) return 18 + textWidth(item.label);
  return textWidth(rampLead(item.scale) + formatValue(item.scale.domain[1])) + RAMP_STEPS * RAMP_STEP + 8;
}

function flow(items: readonly LegendItem[], width: number): { item: LegendItem; x: number; y: number }[] {
  let x = 0;
  let y = 0;
  return items.map((item) => {
    if (x > 0 && x + itemWidth(item) > width) [x, y] = [0, y + ROW];
    const placed = { item, x, y };
    x += itemWidth(item) + 10;
    return placed;
  });
}

export function legendHeight(items: readonly LegendItem[], width: number): number {
  const last = flow(items, width).at(-1);
  return last ? last.y + ROW + 6 : 0;
}

export function Legend({
  items,
  width,
  top,
}: {
  items: readonly LegendItem[];
  width: number;
  top: number;
}): ReactElement {
  return (
    <g transform={`translate(0,${top + 15})`} fill={MUTED}>
      {flow(items, width).map(({ item, x, y }) => (
        <g key={`${x},${y}`} transform={`translate(${x},${y})`}>
          {"scale" in item ? (
            <Ramp scale={item.scale} />
          ) : (
            <g transform="translate(7,0)">
              <Mark swatch={item.swatch} color={item.color} />
              <text x={11} dy="0.35em">
                {fitText(item.label, width - 18)}
              </text>
            </g>
          )}
        </g>
      ))}
    </g>
  );
}
