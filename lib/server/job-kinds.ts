import type { JobKind } from "./jobs/kind";
import { baselinesJob } from "./services/baselines";
import { embeddingJob } from "./services/embedding-job";
import { modelLabellingJob } from "./services/labelling-model-job";
import { ruleLabellingJob } from "./services/labelling-rules";
import { mergeSearchJob } from "./services/merge-job";
import { probeJob } from "./services/probe-job";
import { reshapeJob } from "./services/reshape-job";
import { rolloutJob } from "./services/rollout-job";
import { stabilityJob } from "./services/stability";

export const JOB_KINDS: JobKind[] = [
  baselinesJob,
  embeddingJob,
  modelLabellingJob,
  ruleLabellingJob,
  mergeSearchJob,
  probeJob,
  reshapeJob,
  rolloutJob,
  stabilityJob,
];
