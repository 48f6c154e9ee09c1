import { ATTRIBUTE_LABELS, ATTRIBUTES, type Population } from "./population";
import { follow, RELATION_BY_NAME } from "./relations";

export interface Article {
  title: string;
  /** Markdown. */
  article: string;
  /** What the text says, in Prolog. */
  facts: string[];
}

const SECTIONS = Object.entries({
  Family: ["sister", "brother", "mother", "father", "son", "daughter", "wife", "husband"],
  Friends: ["friend"],
}).map(([heading, names]) => ({ heading, relations: names.map((name) => RELATION_BY_NAME.get(name)!) }));

/** Made on demand: a world keeps no text. */
export function articleOf(population: Population, person: number): Article {
  const title = population.names[person]!;
  const facts: string[] = [];
  let article = `# ${title}\n`;
  for (const { heading, relations } of SECTIONS) {
    article += `\n## ${heading}\n`;
    for (const relation of relations) {
      const names = follow(population, [person], relation).map((other) => population.names[other]!);
      if (names.length === 0) continue;
      const [noun, verb] = names.length === 1 ? [relation.label, "is"] : [relation.plural, "are"];
      article += `The ${noun} of ${title} ${verb} ${names.sort().join(", ")}.\n`;
      for (const name of names) facts.push(`${relation.name}("${title}", "${name}").`);
    }
  }
  article += "\n## Attributes\n";
  for (const attribute of ATTRIBUTES) {
    const value = population.attributes[attribute].of(person);
    if (value === undefined) continue;
    article += `The ${ATTRIBUTE_LABELS[attribute]} of ${title} is ${value}.\n`;
    facts.push(`${attribute}("${title}", "${value}").`);
  }
  return { title, article, facts };
}
