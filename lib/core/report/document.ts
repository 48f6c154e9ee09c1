import type { Element } from "hast";

/** Null is missing, and is shown as a dash. */
export type Cell = string | null;
export const DASH = "–";
/** A longer name wraps in its cell. */
export const LONGEST_UNWRAPPED = 40;

export interface Column {
  name: string;
  /** "prose" wraps, and "hash" is set in a fixed width. */
  kind: "name" | "number" | "prose" | "hash";
}

export interface Table {
  type: "table";
  caption: string;
  columns: Column[];
  rows: Cell[][];
  note?: string;
}

export interface Swatch {
  label: string;
  /** A class of the report's style sheet. */
  paint: string;
  opacity?: number;
}

export interface Figure {
  type: "figure";
  title: string;
  caption: string;
  legend: Swatch[];
  panels: Element[];
}

export type Block = { type: "paragraph" | "warning" | "command" | "heading"; text: string } | Table | Figure;

export interface Section {
  title: string;
  blocks: Block[];
}

/** Every string in it is plain text, which each format escapes in its own way. */
export interface Report {
  title: string;
  subtitle: string;
  sections: Section[];
}

export function paragraph(text: string): Block {
  return { type: "paragraph", text };
}

export function warning(text: string): Block {
  return { type: "warning", text };
}

export function heading(text: string): Block {
  return { type: "heading", text };
}

export function columns(kind: Column["kind"], ...names: string[]): Column[] {
  return names.map((name) => ({ name, kind }));
}

/** Leaves out those of the named columns that have no value at all. */
export function withoutEmptyColumns(table: Table, optional: string[]): Table {
  const kept = (_: unknown, at: number): boolean =>
    !optional.includes(table.columns[at]!.name) || table.rows.some((row) => row[at] !== null);
  return { ...table, columns: table.columns.filter(kept), rows: table.rows.map((row) => row.filter(kept)) };
}

/** Spells out line breaks and other characters that would restructure or reorder the text around them. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
