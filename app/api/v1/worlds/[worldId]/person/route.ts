import * as api from "@/lib/contracts/worlds";
import { route } from "@/lib/server/http/route";
import { getWorldPerson } from "@/lib/server/services/world-browsing";

export const GET = route(api.getWorldPerson, ({ params, query }) => getWorldPerson(params.worldId, query.name));
