import type { ScaleLinear } from "d3";
import type { Element } from "hast";
import { s } from "hastscript";
import { visible } from "./document";

export type Scale = ScaleLinear<number, number>;

export const WIDTH = 760;
export const MAX_DRAWN = 50;
const LABEL_LENGTH = 38;
const CHARACTER_WIDTH = 6.7;

/** An element whose coordinates are rounded, which halves the file. */
export function mark(tag: string, properties: Record<string, string | number>, tooltip?: string): Element {
  const rounded = Object.entries(properties).map(([name, value]) => [
    name,
    typeof value === "number" ? Number(value.toFixed(2)) : value,
  ]);
  return s(tag, Object.fromEntries(rounded), tooltip ? s("title", visible(tooltip)) : []);
}

export function text(x: number, y: number, content: string, anchor: "start" | "middle" | "end" = "middle"): Element {
  return {
    ...mark("text", { x, y, dy: "0.35em", textAnchor: anchor }),
    children: [{ type: "text", value: visible(content) }],
  };
}

/** Cut in the middle, since ids of one family differ at their ends. */
export function shorten(name: string): string {
  const characters = [...visible(name)];
  if (characters.length <= LABEL_LENGTH) return name;
  return `${characters.slice(0, LABEL_LENGTH / 2 - 1).join("")}…${characters.slice(-LABEL_LENGTH / 2).join("")}`;
}

export function labelRoom(names: readonly string[]): number {
  return 16 + CHARACTER_WIDTH * Math.max(0, ...names.map((name) => visible(shorten(name)).length));
}

export function panel(label: string, width: number, height: number, children: Element[]): Element {
  const [across, down] = [Math.ceil(width), Math.ceil(height)];
  return s(
    "svg",
    { role: "img", ariaLabel: visible(label), viewBox: `0 0 ${across} ${down}`, width: across },
    children,
  );
}

/** Grid lines from `top` to `bottom`, with their values and the axis' title below. */
export function xAxis(
  x: Scale,
  ticks: number[],
  format: (value: number) => string,
  top: number,
  bottom: number,
  title: string,
): Element[] {
  const [left, right] = x.range() as [number, number];
  return [
    ...ticks.flatMap((tick) => [
      mark("line", { class: "grid", x1: x(tick), x2: x(tick), y1: top, y2: bottom }),
      text(x(tick), bottom + 11, format(tick)),
    ]),
    text((left + right) / 2, bottom + 28, title),
  ];
}

export function yAxis(y: Scale, left: number, right: number, title: string): Element[] {
  const [bottom, top] = y.range() as [number, number];
  return [
    ...y
      .ticks(4)
      .filter(Number.isInteger)
      .flatMap((tick) => [
        mark("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
        text(left - 6, y(tick), String(tick), "end"),
      ]),
    s("g", { transform: `translate(8 ${(top + bottom) / 2}) rotate(-90)` }, text(0, 0, title)),
  ];
}

export function firstOf(drawn: number, total: number, plural: string): string {
  return drawn < total ? ` It shows ${drawn} of the ${total} ${plural}.` : "";
}
