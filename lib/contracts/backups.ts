import { z } from "zod";
import { timeSchema } from "./common";
import { endpoint } from "./endpoint";

export const BACKUP_FORMAT = "envcurator.backup";
export const BACKUP_VERSION = 1;

/** What the first line of a backup will hold in every version of the format. */
export const backupMarkSchema = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int(), release: z.string() });

export const backupHeaderSchema = backupMarkSchema.extend({
  createdAt: timeSchema,
  migrations: z.array(z.string()).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int().min(0) })),
});
export type BackupHeader = z.infer<typeof backupHeaderSchema>;

/** Each cell is in Postgres's text form, which loses nothing and which every version of it reads. */
export const backupBatchSchema = z.object({ table: z.string(), rows: z.array(z.array(z.string().nullable())) });
export type BackupBatch = z.infer<typeof backupBatchSchema>;

/** A backup's content, whether it comes from a database or from a file. */
export interface Backup {
  header: BackupHeader;
  batches: AsyncIterable<BackupBatch>;
}

export const downloadBackup = endpoint({
  method: "GET",
  path: "/backup",
  summary: "Download everything in the database, for envcurator restore",
  response: "file",
});
