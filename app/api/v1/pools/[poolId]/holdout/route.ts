import * as api from "@/lib/contracts/holdout";
import { route } from "@/lib/server/http/route";
import { getHoldout, setHoldout } from "@/lib/server/services/holdout";

export const GET = route(api.getHoldout, ({ params }) => getHoldout(params.poolId));
export const PUT = route(api.setHoldout, ({ params, body }) => setHoldout(params.poolId, body));
