import * as api from "@/lib/contracts/experiments";
import { route } from "@/lib/server/http/route";
import { createExperiment } from "@/lib/server/services/experiment-plans";
import { listExperiments } from "@/lib/server/services/experiments";

export const GET = route(api.listExperiments, ({ params }) => listExperiments(params.poolId));
export const POST = route(api.createExperiment, ({ params, body, signal }) =>
  createExperiment(params.poolId, body, signal),
);
