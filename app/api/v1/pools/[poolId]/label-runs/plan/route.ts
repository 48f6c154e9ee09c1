import * as api from "@/lib/contracts/labelling";
import { route } from "@/lib/server/http/route";
import { planLabelRun } from "@/lib/server/services/labelling-plan";

export const POST = route(api.planLabelRun, ({ params, body, signal }) => planLabelRun(params.poolId, body, signal));
