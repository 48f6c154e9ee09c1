import * as api from "@/lib/contracts/selections";
import { route } from "@/lib/server/http/route";
import { deleteSelection, getSelection, renameSelection } from "@/lib/server/services/selections";

export const GET = route(api.getSelection, ({ params }) => getSelection(params.selectionId));
export const PATCH = route(api.renameSelection, ({ params, body }) => renameSelection(params.selectionId, body));
export const DELETE = route(api.deleteSelection, ({ params }) => deleteSelection(params.selectionId));
