import type { RE2JS } from "re2js";
import { compilePattern } from "../pattern";
import { messageOf } from "../problem";
import { actionKey } from "./actions";
import type { ContractWrapper, Region } from "./contract-rules";
import { EnvironmentError, type Observation } from "./environment";
import { maskPng } from "./png";

/** Every pattern is matched against the original, so that none can multiply the marks of another. */
function hideMatches(text: string, patterns: readonly RE2JS[]): string {
  if (patterns.length === 0) return text;
  const hidden = new Uint8Array(text.length);
  for (const pattern of patterns) {
    const matcher = pattern.matcher(text);
    while (matcher.find()) hidden.fill(1, matcher.start(), matcher.end());
  }
  const mark = (at: number): string => (hidden[at - 1] ? "" : "[hidden]");
  return Array.from(hidden, (isHidden, at) => (isHidden ? mark(at) : text[at])).join("");
}

export function observationHider(rules: ContractWrapper, name: string): (observation: Observation) => Observation {
  const hiddenLines = (rules.hideLines ?? []).map(actionKey);
  const patterns = (rules.hidePatterns ?? []).map(compilePattern);
  const regions: Region[] = rules.maskImages ?? [];

  function hideText(whole: string): string {
    const lines = whole.split("\n").filter((line) => !hiddenLines.some((hidden) => actionKey(line).includes(hidden)));
    const text = hideMatches(lines.join("\n"), patterns);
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
