import { type Command, InvalidArgumentError, Option } from "commander";
import { FILE_KINDS } from "@/lib/core/importers/fields";
import { type FileKind, fileKindSchema, type ReadOptions } from "@/lib/core/importers/options";

export function parseNumber(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(value)) throw new InvalidArgumentError("It must be a number, such as 0.5.");
  return value;
}

export function parseSeed(text: string): number {
  const seed = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isSafeInteger(seed) || seed < 0) throw new InvalidArgumentError("It must be a whole number from 0 up.");
  return seed;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

const FIELDS = new Set(Object.values(FILE_KINDS).flatMap(({ fields }) => fields.map(({ name }) => name)));

function collectMapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field = "", column = ""] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  const name = field.trim().toLowerCase();
  if (!FIELDS.has(name))
    throw new InvalidArgumentError(`Write FIELD=COLUMN, where FIELD is one of ${[...FIELDS].join(", ")}.`);
  return { ...earlier, [name]: column.trim() };
}

export interface ReadFlags {
  map?: Record<string, string>;
  levels?: boolean;
  percent?: boolean;
  sheet?: string;
  kind?: FileKind;
  environment?: string;
}

/** The options of every command that reads input files. */
export function addReadOptions(command: Command): Command {
  return command
    .optionsGroup("Reading files:")
    .option("--map <field=column>", "say which column holds a field; repeatable", collectMapping)
    .option("--levels", "profile tables hold graded levels: divide by the table's largest value")
    .addOption(new Option("--percent", "profile tables hold percentages").conflicts("levels"))
    .option("--sheet <name>", "the sheet to read from an XLSX file")
    .addOption(
      new Option("--kind <kind>", "what the files are, where they cannot be recognised").choices(
        fileKindSchema.options,
      ),
    )
    .option("--environment <id>", "the environment of episodes whose log names none");
}

export function readOptionsOf({ map, levels, percent, sheet, kind, environment }: ReadFlags): ReadOptions {
  const unit = levels ? "levels" : percent ? "percent" : undefined;
  const options: ReadOptions = { columns: map, unit, sheet, kind, environment };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
