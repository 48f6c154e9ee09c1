import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs";
import {
  type EnvironmentFilter,
  type EnvironmentRow,
  environmentSortSchema,
  facetFilterSchema,
  listEnvironments,
} from "@/lib/contracts/environments";
import { type PagedQuery, usePagedQuery } from "./paged-query";

export const environmentViewParsers = {
  search: parseAsString.withDefault(""),
  split: parseAsStringLiteral(["all", "candidates", "held-out"]).withDefault("all"),
  field: parseAsString,
  value: parseAsString,
  facet: parseAsStringLiteral(facetFilterSchema.options),
  sort: parseAsStringLiteral(environmentSortSchema.options).withDefault("id"),
  direction: parseAsStringLiteral(["asc", "desc"]).withDefault("asc"),
};
export type EnvironmentView = inferParserType<typeof environmentViewParsers>;

export function environmentFilterOf({
  search = "",
  split = "all",
  field,
  value,
  facet,
}: Partial<EnvironmentView>): EnvironmentFilter {
  return { search, split, ...(field != null && value != null && { field, value }), ...(facet && { facet }) };
}

export function useEnvironments(
  poolId: string,
  view: Partial<EnvironmentView>,
): PagedQuery<typeof listEnvironments, EnvironmentRow> {
  const query = { ...environmentFilterOf(view), sort: view.sort ?? "id", direction: view.direction ?? "asc" };
  return usePagedQuery(listEnvironments, { params: { poolId }, query }, ({ environments, total }) => ({
    rows: environments,
    total,
  }));
}
