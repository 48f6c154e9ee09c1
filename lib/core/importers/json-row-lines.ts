export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

/**
 * The line on which each row starts, in a list that is the whole text or an object's first member.
 * It counts rows before they are parsed, since too many may not fit in memory.
 */
export function* jsonRowLines(text: string): Generator<number> {
  const depth = /^\s*\[/.test(text) ? 1 : 2;
  let [line, level, inside, expected] = [1, 0, false, false];
  for (const [token] of text.matchAll(new RegExp(`${JSON_STRING}|[[\\]{},\\n]|[\\w.+-]+`, "g"))) {
    if (token === "\n") {
      line++;
      continue;
    }
    if (expected && token !== "]") yield line;
    if (token === "[" || token === "{") level++;
    if (token === "]" || token === "}") level--;
    if (inside && level < depth) break;
    inside ||= token === "[" && level === depth;
    expected = inside && level === depth && (token === "[" || token === ",");
  }
}
