import { getAccess } from "@/lib/contracts/access";
import { type EndpointQuery, endpointQuery } from "./client";

export function accessQuery(): EndpointQuery<typeof getAccess> {
  return endpointQuery(getAccess, {});
}
