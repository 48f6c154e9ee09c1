import type { JobKind } from "./jobs/kind";
import { embeddingJob } from "./services/embedding-job";
import { modelLabellingJob } from "./services/labelling-model-job";
import { ruleLabellingJob } from "./services/labelling-rules";
import { mergeSearchJob } from "./services/merge-job";

export const JOB_KINDS: JobKind[] = [embeddingJob, modelLabellingJob, ruleLabellingJob, mergeSearchJob];
