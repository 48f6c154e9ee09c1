import type { z } from "zod";

export interface RunningJob<Input> {
  id: string;
  poolId: string;
  subjectId: string | null;
  input: Input;
}

export interface JobContext {
  /** Fires on pause, cancel and shutdown. The job should then throw, as `signal.throwIfAborted()` does. */
  signal: AbortSignal;
  /** Like `signal`, but not on pause: for work in flight that is worth finishing, such as a paid call. */
  interrupt: AbortSignal;
  /** Names this worker's hold on the job. What it claims under this name lapses if the worker dies. */
  lease: string;
  /** Cheap: the figures are stored with the next heartbeat. */
  progress(done: number, total?: number | null): void;
}

export interface JobKind<Input = unknown, Result = unknown> {
  name: string;
  input: z.ZodType<Input>;
  result: z.ZodType<Result>;
  /**
   * Is called afresh after a pause or a crash, so it stores whatever it must not repeat. It shares the server's
   * event loop and must yield to it often. The message of an InputError or HttpError reaches the user.
   */
  run(job: RunningJob<Input>, context: JobContext): Promise<Result>;
  /**
   * Does a share of the work while `run` goes on in another worker, and returns when none is left to take.
   * If it throws, this worker steps aside and the job goes on.
   */
  help?(job: RunningJob<Input>, context: Omit<JobContext, "progress">): Promise<void>;
}

export function defineJobKind<Input, Result>(kind: JobKind<Input, Result>): JobKind<Input, Result> {
  return kind;
}

/** Thrown by a job to pause itself, with a message that says what the user can do. */
export class JobPause extends Error {}
