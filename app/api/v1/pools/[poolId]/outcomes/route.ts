import * as api from "@/lib/contracts/outcomes";
import { route } from "@/lib/server/http/route";
import { listOutcomes } from "@/lib/server/services/outcomes";

export const GET = route(api.listOutcomes, ({ params, query }) => listOutcomes(params.poolId, query));
