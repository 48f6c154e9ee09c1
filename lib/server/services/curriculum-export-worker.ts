import { parentPort, workerData } from "node:worker_threads";
import type { Curriculum } from "@/lib/core/curriculum/curriculum";
import { buildExport, type Statement } from "@/lib/core/curriculum-exports/build-export";
import type { ExportOptions } from "@/lib/core/curriculum-exports/export";
import { memoryFile } from "@/lib/core/importers/input-file";
import { InputError, type Problem } from "@/lib/core/problem";
import { withCurriculum, zipped } from "./curriculum-export-files";

export interface ExportTask {
  file: Curriculum;
  options: ExportOptions;
  upload: { name: string; bytes: Uint8Array };
  notes: string[];
  wantsZip: boolean;
}
export type BuiltExport = { statement: Statement; zip: Uint8Array | null };
/** An error loses its class between threads, so a refusal travels as its problems. */
export type ExportAnswer = BuiltExport | { problems: Problem[] };

async function answer({ file, options, upload, notes, wantsZip }: ExportTask): Promise<ExportAnswer> {
  try {
    const tasks = upload.bytes.length === 0 ? [] : [memoryFile(upload.name, upload.bytes)];
    const { statement, files } = await buildExport(file, options, tasks, notes);
    return { statement, zip: wantsZip ? zipped(withCurriculum(files(), file)) : null };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}

parentPort!.postMessage(await answer(workerData));
