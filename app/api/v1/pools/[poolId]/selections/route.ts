import * as api from "@/lib/contracts/selections";
import { route } from "@/lib/server/http/route";
import { listSelections, saveSelection } from "@/lib/server/services/selections";

export const GET = route(api.listSelections, ({ params }) => listSelections(params.poolId));
export const POST = route(api.saveSelection, ({ params, body }) => saveSelection(params.poolId, body));
