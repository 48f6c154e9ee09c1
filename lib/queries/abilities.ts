import { type inferParserType, parseAsString, parseAsStringLiteral } from "nuqs";
import { type AbilityDetail, type AbilityRow, getAbility, listAbilities } from "@/lib/contracts/abilities";
import { type PagedQuery, usePagedQuery } from "./paged-query";

export const abilityViewParsers = {
  search: parseAsString.withDefault(""),
  sort: parseAsStringLiteral(listAbilities.query.shape.sort.unwrap().options).withDefault("coreIn"),
  direction: parseAsStringLiteral(["asc", "desc"]).withDefault("desc"),
};
export type AbilityView = inferParserType<typeof abilityViewParsers>;

export type AbilityEnvironment = AbilityDetail["environments"][number];

export function useAbilities(poolId: string, query: AbilityView): PagedQuery<typeof listAbilities, AbilityRow> {
  return usePagedQuery(listAbilities, { params: { poolId }, query }, ({ abilities, total }) => ({
    rows: abilities,
    total,
  }));
}

export function useAbility(poolId: string, name: string): PagedQuery<typeof getAbility, AbilityEnvironment> {
  return usePagedQuery(getAbility, { params: { poolId }, query: { name } }, ({ environments, coreIn, softIn }) => ({
    rows: environments,
    total: coreIn + softIn,
  }));
}
