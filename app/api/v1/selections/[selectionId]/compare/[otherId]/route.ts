import * as api from "@/lib/contracts/selections";
import { route } from "@/lib/server/http/route";
import { compareSelections } from "@/lib/server/services/selections";

export const GET = route(api.compareSelections, ({ params }) => compareSelections(params.selectionId, params.otherId));
