import * as api from "@/lib/contracts/holdout";
import { route } from "@/lib/server/http/route";
import { drawHoldout } from "@/lib/server/services/holdout";

export const POST = route(api.drawHoldout, ({ params, body }) => drawHoldout(params.poolId, body));
