import { deeperThan, tryParseJson } from "../../json";
import type { Problem } from "../../problem";
import type { InputFile } from "../input-file";
import { nonFiniteFilter, problemsOf, type RawRecord, textChunks } from "./json-text";
import { LOG_LIMITS, TOO_DEEP, TOO_LONG } from "./limits";
import { abridge } from "./values";

export const LINE_END = /\r\n?|\n/;

/** Takes Python's NaN and Infinity as null. Undefined for what is not JSON. */
export function parseJson(text: string): unknown {
  const value = tryParseJson(text);
  return value === undefined ? tryParseJson(nonFiniteFilter()(text, true)) : value;
}

function syntaxFault(text: string): string {
  try {
    JSON.parse(nonFiniteFilter()(text, true));
  } catch (error) {
    const cause = /^SyntaxError: (.+ at position \d+)/.exec(String(error))?.[1];
    if (cause) return ` (${cause})`;
  }
  return "";
}

function whyNotJson(text: string, unterminated: boolean): string {
  const start = JSON.stringify(abridge(text, 60));
  if (/^\{\s*'/.test(text)) return `This is a Python dict, not JSON: ${start}. Write each line with json.dumps.`;
  if (unterminated && /^[{[]/.test(text)) {
    return "The last line is cut off. If a job is still writing the file, import it again later.";
  }
  return `This line is not valid JSON${syntaxFault(text)}: ${start}. Each line must hold one whole record.`;
}

function readLine(file: string, line: number, raw: string | null, unterminated: boolean): RawRecord | Problem | null {
  if (raw === null) return { file, line, message: TOO_LONG };
  // This also drops the byte-order marks that joining files leaves behind.
  const text = raw.trim();
  if (text === "") return null;
  const value = parseJson(text.endsWith("},") ? text.slice(0, -1) : text);
  if (value === undefined) return { file, line, message: whyNotJson(text, unterminated) };
  return deeperThan(value, LOG_LIMITS.nesting) ? { file, line, message: TOO_DEEP } : { value, line };
}

export async function* jsonLines(file: InputFile): AsyncGenerator<RawRecord | Problem> {
  let line = 0;
  // Null once the line has passed the limit, so that the rest of it is not kept.
  let pending: string | null = "";
  let afterReturn = false;
  let failures: Problem[] = [];
  try {
    for await (const chunk of textChunks(file)) {
      // A CRLF may be split between two chunks.
      const text: string = afterReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
      if (chunk !== "") afterReturn = chunk.endsWith("\r");
      for (const [index, part] of text.split(text.includes("\r") ? LINE_END : "\n").entries()) {
        if (index > 0) {
          const item = readLine(file.name, ++line, pending, false);
          pending = "";
          if (item) yield item;
        }
        if (pending !== null)
          pending = pending.length + part.length > LOG_LIMITS.recordCharacters ? null : pending + part;
      }
    }
  } catch (error) {
    failures = problemsOf(error);
  }
  const last = readLine(file.name, ++line, pending, true);
  if (last && (failures.length === 0 || "value" in last)) yield last;
  for (const { message } of failures) yield { file: file.name, line, message };
}
