import { z } from "zod";
import { timeSchema } from "./common";
import { endpoint } from "./endpoint";

export const jobStatusSchema = z.enum(["queued", "running", "paused", "done", "failed", "cancelled"]);
export type JobStatus = z.infer<typeof jobStatusSchema>;

export const jobSchema = z.object({
  id: z.string(),
  poolId: z.string(),
  kind: z.string(),
  subjectId: z.string().nullable().describe("What it works on, such as a labelling run."),
  status: jobStatusSchema,
  stopping: z.boolean().describe("Paused or cancelled, while its worker still finishes what it had begun."),
  message: z.string().nullable().describe("Why it paused or failed."),
  done: z.int(),
  total: z.int().nullable(),
  createdAt: timeSchema,
  updatedAt: timeSchema,
});
export type Job = z.infer<typeof jobSchema>;

/** Whether it can still change without anyone asking. */
export function isActive({ status, stopping }: Pick<Job, "status" | "stopping">): boolean {
  return status === "queued" || status === "running" || stopping;
}

export const listJobs = endpoint({
  method: "GET",
  path: "/pools/{poolId}/jobs",
  summary: "List a pool's background jobs, newest first",
  query: z.object({ kind: z.string().optional(), subjectId: z.string().optional() }),
  response: z.object({ jobs: z.array(jobSchema) }),
});

export const getJob = endpoint({
  method: "GET",
  path: "/jobs/{jobId}",
  summary: "Read a background job's status and progress",
  response: jobSchema,
});

export const pauseJob = endpoint({
  method: "POST",
  path: "/jobs/{jobId}/pause",
  summary: "Pause a job",
  response: jobSchema,
});

export const resumeJob = endpoint({
  method: "POST",
  path: "/jobs/{jobId}/resume",
  summary: "Resume a job that is paused or has failed",
  response: jobSchema,
});

export const cancelJob = endpoint({
  method: "POST",
  path: "/jobs/{jobId}/cancel",
  summary: "Cancel a job; what it has stored stays",
  response: jobSchema,
});

export const modelSetupSchema = z.object({
  url: z.string().nullable(),
  model: z.string().nullable(),
  embeddingModel: z.string().nullable(),
  hasKey: z.boolean(),
});
export type ModelSetup = z.infer<typeof modelSetupSchema>;

export const getModelSetup = endpoint({
  method: "GET",
  path: "/model",
  summary: "Read which model endpoint the server was started with; never the key",
  response: modelSetupSchema,
});

export const checkModelEndpoint = endpoint({
  method: "POST",
  path: "/model/check",
  summary: "Ask an endpoint which models it serves",
  body: z.strictObject({ url: z.string().max(2000).nullable().default(null).describe("Null is the configured one.") }),
  response: z.object({
    url: z.string(),
    models: z.array(z.object({ id: z.string(), contextTokens: z.int().nullable() })),
  }),
});
