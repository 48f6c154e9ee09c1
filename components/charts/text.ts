export const FONT_SIZE = 11;

function characterWidth(character: string): number {
  if (/[iljI.,:;'|! ]/.test(character)) return 0.3;
  if (/[tfr()\-_/]/.test(character)) return 0.45;
  if (/[mwMW@%…]/.test(character)) return 0.95;
  if (/[A-Z]/.test(character)) return 0.72;
  return character.codePointAt(0)! < 0x2e80 ? 0.61 : 1.1;
}

/** A slightly generous estimate, so that layouts need no browser and are the same everywhere. */
export function textWidth(text: string, size = FONT_SIZE): number {
  let width = 0;
  for (const character of text) width += characterWidth(character);
  return width * size;
}

export function widest(texts: readonly string[], size = FONT_SIZE): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0));
}

/** Cuts from the middle, because ids in one suite often differ only at the end. */
export function fitText(text: string, width: number, size = FONT_SIZE): string {
  if (textWidth(text, size) <= width) return text;
  const characters = [...text];
  let [head, tail] = ["", ""];
  let room = width - textWidth("…", size);
  for (let atEnd = true; characters.length > 0; atEnd = !atEnd) {
    const next = (atEnd ? characters.pop() : characters.shift())!;
    room -= textWidth(next, size);
    if (room < 0) break;
    if (atEnd) tail = next + tail;
    else head += next;
  }
  return `${head}…${tail}`;
}

const numbers = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
  maximumFractionDigits: 0,
});

export function formatValue(value: number): string {
  return numbers.format(value === 0 ? 0 : value).replace("-", "−");
}
