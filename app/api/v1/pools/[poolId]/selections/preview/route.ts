import * as api from "@/lib/contracts/selections";
import { route } from "@/lib/server/http/route";
import { previewSelection } from "@/lib/server/services/workbench";

export const POST = route(api.previewSelection, ({ params, body, signal }) =>
  previewSelection(params.poolId, body.settings, signal),
);
