import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs";
import { type EnvironmentRow, environmentSortSchema, listEnvironments } from "@/lib/contracts/environments";
import { type PagedQuery, usePagedQuery } from "./paged-query";

export const environmentViewParsers = {
  search: parseAsString.withDefault(""),
  split: parseAsStringLiteral(["all", "candidates", "held-out"]).withDefault("all"),
  field: parseAsString,
  value: parseAsString,
  sort: parseAsStringLiteral(environmentSortSchema.options).withDefault("id"),
  direction: parseAsStringLiteral(["asc", "desc"]).withDefault("asc"),
};
export type EnvironmentView = inferParserType<typeof environmentViewParsers>;

export function useEnvironments(
  poolId: string,
  { field, value, ...view }: Partial<EnvironmentView>,
): PagedQuery<typeof listEnvironments, EnvironmentRow> {
  const query = field != null && value != null ? { ...view, field, value } : view;
  return usePagedQuery(listEnvironments, { params: { poolId }, query }, ({ environments, total }) => ({
    rows: environments,
    total,
  }));
}
