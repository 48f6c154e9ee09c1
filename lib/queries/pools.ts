import { getPool, listPools } from "@/lib/contracts/pools";
import { type EndpointQuery, endpointQuery } from "./client";

export function poolsQuery(): EndpointQuery<typeof listPools> {
  return endpointQuery(listPools, {});
}

export function poolQuery(poolId: string): EndpointQuery<typeof getPool> {
  return endpointQuery(getPool, { params: { poolId } });
}
