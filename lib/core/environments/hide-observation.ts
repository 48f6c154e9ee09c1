import { actionKey } from "./actions";
import { type ContractWrapper, compilePattern, type Region } from "./contract-rules";
import { EnvironmentError, messageOf, type Observation } from "./environment";
import { maskPng } from "./png";

export function observationHider(rules: ContractWrapper, name: string): (observation: Observation) => Observation {
  const hiddenLines = (rules.hideLines ?? []).map(actionKey);
  const patterns = (rules.hidePatterns ?? []).map(compilePattern);
  const regions: Region[] = rules.maskImages ?? [];

  function hideText(whole: string): string {
    const lines = whole.split("\n").filter((line) => !hiddenLines.some((hidden) => actionKey(line).includes(hidden)));
    const text = patterns.reduce((rest, pattern) => pattern.matcher(rest).replaceAll("[hidden]"), lines.join("\n"));
    return rules.maxCharacters === undefined ? text : [...text].slice(0, rules.maxCharacters).join("");
  }

  function mask(image: string): string {
    try {
      return regions.length === 0 ? image : maskPng(image, regions);
    } catch (error) {
      throw new EnvironmentError(`${name}: an image cannot be masked (${messageOf(error)}). Use hideImages.`);
    }
  }

  return ({ text, images, actions }) => ({
    text: hideText(text),
    images: rules.hideImages ? [] : images.map(mask),
    actions,
  });
}
