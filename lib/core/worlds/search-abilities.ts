import { z } from "zod";
import type { Step } from "../importers/episode";
import { abilityNameSchema } from "../vocabulary/edit";
import { questionIn, readMove } from "./protocol";
import { peopleNamedIn, readArticles } from "./read-articles";

export const searchAbilitiesSchema = z
  .strictObject({ search: abilityNameSchema, multiHop: abilityNameSchema, comparison: abilityNameSchema })
  .describe("What to call the three abilities that a search episode can show.");
export type SearchAbilities = z.infer<typeof searchAbilitiesSchema>;
export type SearchAbility = keyof SearchAbilities;

export const SEARCH_ABILITIES: Record<SearchAbility, { label: string; rule: string }> = {
  search: { label: "Search", rule: "The agent sends a search." },
  multiHop: {
    label: "Multi-hop reasoning",
    rule: "It searches for a person whom an earlier result named and the question did not.",
  },
  comparison: { label: "Comparison", rule: "It answers a comparison with two or more birth dates retrieved." },
};

const DEFAULT_NAMES: SearchAbilities = {
  search: "search_documents",
  multiHop: "multi_hop_reasoning",
  comparison: "compare_facts",
};

/** Narrow on purpose: a world that took the name "search_room" would seem to fill a gap that it does not. */
const WORDING: [SearchAbility, RegExp][] = [
  ["multiHop", /\bmulti ?hop\b|\b(chain|follow)\w* (facts|links|evidence|relations|leads)\b/],
  ["comparison", /^(comparisons?|compare|compare (facts|dates|ages|entities))$/],
  ["search", /^(search|retrieval|retrieve|look ?up)$/],
  [
    "search",
    /^(?=.*\b(search\w*|retriev\w+|look ?up|query)\b)(?=.*\b(web|wiki\w*|documents?|docs|articles?|information|info|facts?|corpus|knowledge|evidence|engine|passages?|sources?)\b)/,
  ],
];

/** Which of a world's abilities a name plainly means, if any. */
export function searchAbilityNamed(name: string): SearchAbility | null {
  const words = name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  return WORDING.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

/** Earlier names win. */
export function searchAbilitiesFor(names: readonly string[]): SearchAbilities {
  const named = names.flatMap((name) => {
    const kind = searchAbilityNamed(name);
    return kind ? [[kind, name]] : [];
  });
  return { ...DEFAULT_NAMES, ...Object.fromEntries(named.reverse()) };
}

/** What each of the agent's steps shows, judged only by what it had been shown before. */
export function findSearchAbilities(steps: readonly Step[]): { step: number; ability: SearchAbility }[] {
  const found: { step: number; ability: SearchAbility }[] = [];
  const [leads, dated] = [new Set<string>(), new Set<string>()];
  let question = "";
  for (const [step, { role, text }] of steps.entries()) {
    if (role !== "assistant") {
      question = questionIn(text)?.toLowerCase() ?? question;
      for (const article of readArticles(text)) {
        for (const name of peopleNamedIn(article)) leads.add(name.toLowerCase());
        if (article.facts.has("date of birth")) dated.add(article.name);
      }
      continue;
    }
    const move = readMove(text);
    if (!move?.text) continue;
    if (move.kind === "search") {
      const query = move.text.toLowerCase();
      found.push({ step, ability: "search" });
      if ([...leads].some((name) => query.includes(name) && !question.includes(name))) {
        found.push({ step, ability: "multiHop" });
      }
    } else if (dated.size >= 2 && /\b(older|younger|born first)\b/.test(question)) {
      found.push({ step, ability: "comparison" });
    }
  }
  return found;
}
