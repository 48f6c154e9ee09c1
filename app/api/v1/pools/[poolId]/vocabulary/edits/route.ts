import * as api from "@/lib/contracts/vocabulary";
import { route } from "@/lib/server/http/route";
import { listVocabularyEdits } from "@/lib/server/services/vocabulary";
import { editVocabulary } from "@/lib/server/services/vocabulary-edits";

export const GET = route(api.listVocabularyEdits, ({ params, query }) => listVocabularyEdits(params.poolId, query));
export const POST = route(api.editVocabulary, ({ params, body }) => editVocabulary(params.poolId, body));
