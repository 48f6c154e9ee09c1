import { z } from "zod";
import { environmentKey } from "../names";

export const RESULT_FIELDS = ["arm", "seed", "run", "environment", "heldOut", "size"] as const;
export type ResultField = (typeof RESULT_FIELDS)[number];

/** Each field's column. An empty name says that the table has none. */
export type ResultColumns = Partial<Record<ResultField, string>>;

export interface ResultOptions extends ResultColumns {
  /** Every column of numbers, unless given. */
  metrics?: string[];
  sheet?: string;
}

const resultRowSchema = z.object({
  line: z.int(),
  arm: z.string(),
  seed: z.string(),
  run: z.string().nullable(),
  environment: z.string().nullable(),
  heldOut: z.boolean().nullable(),
  size: z.int().nullable(),
  /** In the order of the file's metrics. Null is missing. */
  values: z.array(z.number().nullable()),
});
export type ResultRow = z.infer<typeof resultRowSchema>;

export const unitSchema = z.enum(["seed", "split"]);

export const resultFileSchema = z.object({
  name: z.string(),
  unit: unitSchema,
  metrics: z.array(z.string()),
  rows: z.array(resultRowSchema),
});
export type ResultFile = z.infer<typeof resultFileSchema>;

/** Arms, metrics and environments all match regardless of letter case, letter width and a closing full stop. */
export function nameKey(name: string): string {
  return environmentKey(name.normalize("NFKC")).replace(/(?<=.)\.$/, "");
}

export function compareLabels(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}
