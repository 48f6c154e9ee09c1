import type { ExportQuery, ExportStatement } from "@/lib/contracts/curriculum-exports";
import type { FileResponse } from "@/lib/contracts/endpoint";
import type { Curriculum } from "@/lib/core/curriculum/curriculum";
import { buildExport } from "@/lib/core/curriculum-exports/build-export";
import { quoted } from "@/lib/core/curriculum-exports/export";
import { EXPORT_LIMITS, TOO_MANY_BYTES } from "@/lib/core/curriculum-exports/targets";
import { type InputFile, memoryFile } from "@/lib/core/importers/input-file";
import { listSome } from "@/lib/core/wording";
import { ConflictError, TooLargeError } from "@/lib/server/errors";
import { requireCurriculum } from "./curricula";
import { withCurriculum, zipped } from "./curriculum-export-files";

type ExportRequest = [curriculumId: string, query: ExportQuery, body: AsyncIterable<Uint8Array>, length: number | null];

async function taskFiles(name: string, body: AsyncIterable<Uint8Array>, length: number | null): Promise<InputFile[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (Math.max(size, length ?? 0) > EXPORT_LIMITS.taskBytes) throw new TooLargeError(TOO_MANY_BYTES);
    chunks.push(chunk);
  }
  return size === 0 ? [] : [memoryFile(name, Buffer.concat(chunks))];
}

async function build(
  ...[curriculumId, query, body, length]: ExportRequest
): Promise<Awaited<ReturnType<typeof buildExport>> & { name: string; file: Curriculum }> {
  const tasks = await taskFiles(query.file, body, length);
  const { name, file, nowHeldOut, outOfDate, notInPool } = await requireCurriculum(curriculumId);
  if (nowHeldOut.length > 0) {
    const ids = listSome(nowHeldOut.map(quoted));
    throw new ConflictError(`This curriculum trains on ${ids}, now held out. Revise it, or change the split.`);
  }
  const notes = outOfDate.map((change) => `Out of date: ${change}`);
  if (notInPool.length > 0) {
    notes.push(`Not in the pool, so not checked against its held-out split: ${listSome(notInPool.map(quoted))}.`);
  }
  return { ...(await buildExport(file, query, tasks, notes)), name, file };
}

export async function describeCurriculumExport(...request: ExportRequest): Promise<ExportStatement> {
  return (await build(...request)).statement;
}

export async function downloadCurriculumExport(...request: ExportRequest): Promise<FileResponse> {
  const { files, name, file } = await build(...request);
  const content = zipped(withCurriculum(files(), file));
  return { downloadName: `${name}-${request[1].trainer}.zip`, contentType: "application/zip", content };
}
