import type { JobKind } from "./jobs/kind";
import { mergeSearchJob } from "./services/merge-job";

export const JOB_KINDS: JobKind[] = [mergeSearchJob];
