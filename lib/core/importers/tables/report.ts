import { LIMITS } from "../../limits";
import { InputError, type Problem } from "../../problem";
import type { FileKind } from "../options";
import type { Reading, Source } from "../source";

/** A reading in the making. It keeps what was understood so far when a reader gives up. */
export class Report {
  readonly problems: Problem[] = [];
  readonly notes: string[] = [];
  table: Reading["table"] = null;
  source: Source | null = null;
  /** Lowered by the reader of a kind of table that has a limit of its own. */
  maxRows: number = LIMITS.tableRows;

  constructor(
    readonly file: string,
    public kind: FileKind | null = null,
  ) {}

  note(message: string): void {
    this.notes.push(message);
  }

  /** Reading goes on, until there are too many problems to be of use. */
  problem(line: number | null, message: string): void {
    if (this.problems.length >= LIMITS.problemsPerFile) {
      this.fail(null, `Reading stopped after ${LIMITS.problemsPerFile} problems. There are more.`);
    }
    this.problems.push({ file: this.file, line, message });
  }

  fail(line: number | null, message: string): never {
    throw new InputError({ file: this.file, line, message });
  }

  reading(): Reading {
    const { file, kind, table, problems, notes } = this;
    return { file, kind, table, source: problems.length > 0 ? null : this.source, problems, notes };
  }
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function quoteList(texts: string[]): string {
  const shown = texts.slice(0, 12).map(quote).join(", ");
  return texts.length > 12 ? `${shown} and ${texts.length - 12} more` : shown;
}
