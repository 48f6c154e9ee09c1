import * as api from "@/lib/contracts/bindings";
import { route } from "@/lib/server/http/route";
import { addCheckedVariant } from "@/lib/server/services/live-environments";

export const POST = route(api.addVariant, ({ params, body }) => addCheckedVariant(params.poolId, body));
