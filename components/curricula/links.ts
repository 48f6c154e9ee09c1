import type { CurriculumSource } from "@/lib/contracts/curricula";
import { links } from "@/lib/queries/links";

export const curriculumLinks = {
  list: links.curricula,
  designer: (poolId: string, source: { selection: string } | { from: string }): string =>
    `${curriculumLinks.list(poolId)}/new?${new URLSearchParams(source)}`,
  saved: (poolId: string, id: string): string => `${curriculumLinks.list(poolId)}/${encodeURIComponent(id)}`,
};

export function draftKey({ selection, from }: CurriculumSource): string {
  return `envcurator.curriculum-draft.${selection ?? from}`;
}
