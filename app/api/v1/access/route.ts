import * as api from "@/lib/contracts/access";
import { route } from "@/lib/server/http/route";

export const GET = route(api.getAccess, async ({ role }) => ({ role }));
