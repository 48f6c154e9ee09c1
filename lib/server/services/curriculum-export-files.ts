import { strToU8, zipSync } from "fflate";
import { curriculumJsonSchema } from "@/lib/contracts/curriculum-file";
import type { Curriculum } from "@/lib/core/curriculum/curriculum";
import type { ExportFiles } from "@/lib/core/curriculum-exports/export";

const asText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Every export carries its source, so that it can be made again or run live. */
export function withCurriculum(files: ExportFiles, curriculum: Curriculum): ExportFiles {
  return { ...files, "curriculum.json": asText(curriculum), "curriculum.schema.json": asText(curriculumJsonSchema()) };
}

/** The date is fixed, so the same files give the same bytes. */
export function zipped(files: ExportFiles): Uint8Array {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries), { level: 1, mtime: new Date(2020, 0, 1) });
}
