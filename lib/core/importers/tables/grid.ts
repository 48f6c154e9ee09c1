import { formatCount, LIMITS } from "../../limits";
import type { Report } from "./report";

/** Trimmed cells as they lie in a file, before any row is taken for the header. Empty rows and code fences go. */
export class Grid {
  readonly rows: string[][] = [];
  readonly lines: number[] = [];
  private width = 0;

  constructor(private readonly report: Report) {}

  add(cells: string[], line: number): void {
    const row = cells.map((cell) => cell.trim());
    if (!row.some(Boolean) || (/^```\w*$/.test(row[0]!) && filledCount(row) === 1)) return;
    this.rows.push(row);
    this.lines.push(line);
    // Short rows are padded later, so each counts as wide as the widest.
    this.width = Math.max(this.width, row.length);
    this.refuseOver(this.width, LIMITS.tableColumns, "columns", line);
    this.refuseOver(this.rows.length - 1, LIMITS.tableRows, "rows", line);
    this.refuseOver(this.width * this.rows.length, LIMITS.tableCells, "cells", line);
  }

  private refuseOver(count: number, limit: number, what: string, line: number): void {
    if (count > limit) this.report.fail(line, `A table may have at most ${formatCount(limit)} ${what}. Split it up.`);
  }
}

export function filledCount(row: string[]): number {
  return row.reduce((count, cell) => (cell ? count + 1 : count), 0);
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
