import * as api from "@/lib/contracts/labelling";
import { route } from "@/lib/server/http/route";
import { listLabelRuns } from "@/lib/server/services/labelling";
import { startLabelRun } from "@/lib/server/services/labelling-start";

export const GET = route(api.listLabelRuns, ({ params }) => listLabelRuns(params.poolId));
export const POST = route(api.startLabelRun, ({ params, body }) => startLabelRun(params.poolId, body));
