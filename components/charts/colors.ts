export const INK = "var(--color-ink)";
export const MUTED = "var(--color-muted)";
export const FAINT = "var(--color-faint)";
export const LINE = "var(--color-line)";
export const SURFACE = "var(--color-surface)";
export const ACCENT = "var(--color-accent)";
export const WARN = "var(--color-warn)";
export const BAD = "var(--color-bad)";

// Spelt out, since Tailwind keeps only the variables that it finds in the source.
export const SERIES = [
  "var(--color-series-1)",
  "var(--color-series-2)",
  "var(--color-series-3)",
  "var(--color-series-4)",
  "var(--color-series-5)",
  "var(--color-series-6)",
  "var(--color-series-7)",
  "var(--color-series-8)",
] as const;

export function seriesColor(index: number): string {
  return SERIES[index % SERIES.length]!;
}

/** `color` at a strength from 0 (the background) to 1. */
export function tint(color: string, strength: number): string {
  return `color-mix(in oklab, ${color} ${Math.round(100 * Math.min(1, Math.max(0, strength)))}%, ${SURFACE})`;
}

export interface ColorScale {
  /** A diverging scale is neutral at the middle of its domain. */
  kind: "sequential" | "diverging";
  domain: readonly [number, number];
  label: string;
}

export function scaleColor({ kind, domain: [low, high] }: ColorScale, value: number): string {
  const share = high === low ? 1 : (value - low) / (high - low);
  if (kind === "sequential") return tint(SERIES[0], 0.06 + 0.94 * share);
  return share < 0.5 ? tint(SERIES[1], 1 - 2 * share) : tint(SERIES[0], 2 * share - 1);
}
