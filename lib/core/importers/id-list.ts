import { baseName } from "./paths";
import { isEnvironmentHeader, looseName } from "./tables/columns";
import type { Grid } from "./tables/grid";
import { isNumber } from "./tables/numbers";
import { quote, type Report } from "./tables/report";
import type { Table } from "./tables/table";

export interface IdEntry {
  environment: string;
  line: number;
}

const LIST_HEADER = /^(ids?|names?|(holdout|heldout)(env|environment|id)?s?|(env|environment)(id|name)?s)$/;
const SPLIT_HEADER = /^(split|set|(is)?(holdout|heldout|test))$/;
const MAX_TITLE_LINES = 5;

export function namedLikeHoldout(fileName: string): boolean {
  return /hold.?out|held.?out|(?<![a-z])test(?![a-z])/i.test(baseName(fileName));
}

/** A line's id, without the bullet, quotes, comma or comment around it. */
export function unwrapId(line: string): string {
  const bare = line
    .replace(/(^|\s)#.*/, "")
    .replace(/^[\s,;]+|(?<![\s,;])[\s,;]+$/g, "")
    .replace(/^[-*•]\s+/, "");
  return /^(["'“‘`]).*["'”’`]$/.test(bare) ? bare.slice(1, -1).replaceAll('""', '"').trim() : bare;
}

/** Reads each row of a grid as one id. */
export function idsFromLines(grid: Grid, report: Report, mappedHeader?: string): IdEntry[] {
  const entries = grid.rows
    .map((row, i) => ({ environment: unwrapId(row.filter(Boolean).join(",")), line: grid.lines[i]! }))
    .filter(({ environment }) => environment !== "" && !/^sep=.?$/i.test(environment));
  const header = entries.slice(0, MAX_TITLE_LINES).findIndex(({ environment }, i) => {
    const isHeader =
      environment === mappedHeader || isEnvironmentHeader(environment) || LIST_HEADER.test(looseName(environment));
    return isHeader && entries.slice(0, i).every((title) => /\s/.test(title.environment));
  });
  if (header >= 0) report.note(`Line ${entries[header]!.line}, ${quote(entries[header]!.environment)}, is a header.`);
  const ids = entries.slice(header + 1);
  if (ids.length === 0) report.fail(null, "The list has no ids. Write one environment id a line.");
  return ids;
}

export function idsFromColumn(table: Table, column: number, report: Report): IdEntry[] {
  return table.rows.map((row, i) => {
    if (!row[column]) report.problem(table.lines[i]!, `Column ${quote(table.columns[column]!)} is empty.`);
    return { environment: row[column]!, line: table.lines[i]! };
  });
}

/** A table that assigns environments to train and test is not a list of the held-out ones. */
export function refuseSplitTable(table: Table, idColumn: number, report: Report): void {
  table.columns.forEach((name, column) => {
    if (column === idColumn || !SPLIT_HEADER.test(looseName(name))) return;
    if (new Set(table.rows.map((row) => row[column]!.toLowerCase())).size === 1) return;
    report.fail(table.headerLine, `Column ${quote(name)} marks several splits. Keep only the held-out rows.`);
  });
}

/** Text that nobody called a list is one only if its lines could be ids. */
export function refuseUnlikelyIds(entries: IdEntry[], report: Report): void {
  for (const { environment, line } of entries) {
    const words = environment.split(/\s+/);
    if (words.length > 1 && words.every(isNumber)) {
      report.fail(line, "These numbers are unlabelled. Save them as CSV with environment ids on the rows and columns.");
    }
    if (words.length > 6 || environment.length > 300 || /^[<{[]/.test(environment)) {
      report.fail(line, `This is neither a table nor a list of ids: ${quote(environment)}. Leave the file out.`);
    }
  }
}
