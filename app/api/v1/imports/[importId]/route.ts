import * as api from "@/lib/contracts/imports";
import { route } from "@/lib/server/http/route";
import { deleteImport, getImport } from "@/lib/server/services/imports";

export const GET = route(api.getImport, ({ params }) => getImport(params.importId));
export const DELETE = route(api.deleteImport, ({ params }) => deleteImport(params.importId));
