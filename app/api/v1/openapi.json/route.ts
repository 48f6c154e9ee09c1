import { describeApi } from "@/lib/contracts/openapi";
import { getOpenApi } from "@/lib/contracts/system";
import { route } from "@/lib/server/http/route";

export const GET = route(getOpenApi, async () => describeApi());
