import type { Element } from "hast";
import { s } from "hastscript";
import type { SelectionFigures } from "../selection/result";
import { DASH, type Figure, type Swatch } from "./document";
import { fixed } from "./numbers";
import { firstOf, labelRoom, MAX_DRAWN, mark, panel, shorten, text, WIDTH } from "./svg";

/** "blank" is a known nothing, and "unknown" was never measured. */
type Shade = { paint: string; value: number } | "blank" | "unknown";

const UNKNOWN: Swatch = { label: "Unknown", paint: "dash" };

/** Steeper near zero, so that a small conflict still shows. */
function opacityOf(value: number): number {
  return Math.abs(value) ** 0.7;
}

function ramp(paint: string, values: number[], prefix = ""): Swatch[] {
  return values.map((value) => ({ label: `${prefix}${value}`, paint, opacity: opacityOf(value) }));
}

function matrix(
  title: string,
  rows: string[],
  columns: string[],
  shadeAt: (row: number, column: number) => Shade,
): Element {
  const [left, top] = [labelRoom(rows), labelRoom(columns)];
  const size = Math.max(12, Math.min(24, Math.floor((WIDTH - left) / columns.length)));
  const cells = rows.flatMap((rowName, row) =>
    columns.flatMap((columnName, column) => {
      const shade = shadeAt(row, column);
      const [x, y] = [left + column * size, top + row * size];
      if (shade === "unknown") return [text(x + size / 2, y + size / 2, DASH)];
      const box = { x, y, width: size - 1, height: size - 1 };
      if (shade === "blank") return [mark("rect", { ...box, class: "empty" })];
      const paint = { class: `${shade.paint} cell`, fillOpacity: opacityOf(shade.value) };
      return [mark("rect", { ...box, ...paint }, `${rowName}, ${columnName}: ${fixed(shade.value, 2)}`)];
    }),
  );
  return panel(title, left + columns.length * size, top + rows.length * size, [
    ...rows.map((name, row) => text(left - 6, top + (row + 0.5) * size, shorten(name), "end")),
    ...columns.map((name, column) =>
      s(
        "g",
        { transform: `translate(${left + (column + 0.5) * size} ${top - 6}) rotate(-90)` },
        text(0, 0, shorten(name), "start"),
      ),
    ),
    ...cells,
  ]);
}

export function abilityFigure(figures: SelectionFigures, noProfile: readonly string[]): Figure {
  const [rows, abilities] = [figures.environments.slice(0, MAX_DRAWN), figures.abilities.slice(0, MAX_DRAWN)];
  const unprofiled = rows.map((id) => noProfile.includes(id));
  const title = "Environments by ability";
  const shadeAt = (row: number, column: number): Shade => {
    const cell = figures.profiles[row]![column];
    if (!cell) return unprofiled[row] ? "unknown" : "blank";
    return { paint: cell.kind === "core" ? "blue" : "amber", value: cell.frequency };
  };
  return {
    type: "figure",
    title,
    caption:
      "Each target ability's frequency in each pick, in the order in which they were covered." +
      firstOf(rows.length, figures.environments.length + figures.omittedEnvironments, "picks") +
      firstOf(abilities.length, figures.abilities.length + figures.omittedAbilities, "abilities"),
    legend: [
      ...ramp("blue", [1, 0.5], "Core, "),
      ...ramp("amber", [0.4, 0.2], "Soft, "),
      { label: "Absent or dropped", paint: "empty" },
      ...(unprofiled.includes(true) ? [UNKNOWN] : []),
    ],
    panels: [matrix(title, rows, abilities, shadeAt)],
  };
}

export function pairFigures({
  environments,
  omittedEnvironments,
  similarity,
  gradientCosine,
}: SelectionFigures): Figure[] {
  const ids = environments.slice(0, MAX_DRAWN);
  const rows = ids.map((id, at) => `${at + 1}. ${id}`);
  const ranks = ids.map((_, at) => String(at + 1));
  const figure = (title: string, caption: string, values: (number | null)[][], legend: Swatch[]): Figure => ({
    type: "figure",
    title,
    caption: caption + firstOf(ids.length, environments.length + omittedEnvironments, "picks"),
    legend: [...legend, ...(values.flat().includes(null) ? [UNKNOWN] : [])],
    panels: [
      matrix(title, rows, ranks, (row, column) => {
        const value = values[row]![column] ?? null;
        return value === null ? "unknown" : { paint: value < 0 ? "red" : "blue", value };
      }),
    ],
  });
  const figures = [
    figure("Similarity", "The cosine of two picks' profiles.", similarity, ramp("blue", [0, 0.25, 0.5, 1])),
  ];
  if (gradientCosine) {
    const caption = "The cosine of two picks' gradients. A negative one is a conflict.";
    figures.push(
      figure("Conflict", caption, gradientCosine, [
        ...ramp("red", [-1, -0.5, -0.1]),
        ...ramp("blue", [0, 0.1, 0.5, 1]),
      ]),
    );
  }
  return figures;
}
