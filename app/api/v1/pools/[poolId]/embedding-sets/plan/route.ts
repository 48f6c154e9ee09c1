import * as api from "@/lib/contracts/embeddings";
import { route } from "@/lib/server/http/route";
import { planEmbedding } from "@/lib/server/services/embeddings";

export const GET = route(api.planEmbedding, ({ params }) => planEmbedding(params.poolId));
