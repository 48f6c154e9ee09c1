import * as api from "@/lib/contracts/trajectories";
import { route } from "@/lib/server/http/route";
import { listTrajectories } from "@/lib/server/services/trajectories";

export const GET = route(api.listTrajectories, ({ params, query }) => listTrajectories(params.poolId, query));
