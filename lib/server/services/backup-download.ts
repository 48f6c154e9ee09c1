import type { FileResponse } from "@/lib/contracts/endpoint";
import { encodeBackup } from "@/lib/server/backup/format";
import { spool } from "@/lib/server/backup/spool";
import { connectionPool } from "@/lib/server/db/client";
import { withSnapshot } from "@/lib/server/db/snapshot";

export async function offerBackup(): Promise<FileResponse<ReadableStream<Uint8Array>>> {
  const content = await spool((write) =>
    withSnapshot(connectionPool(), async (backup) => {
      for await (const bytes of encodeBackup(backup)) await write(bytes);
    }),
  );
  const day = new Date().toISOString().slice(0, 10);
  return { downloadName: `envcurator-${day}.backup`, contentType: "application/octet-stream", content };
}
