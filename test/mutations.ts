import fc from "fast-check";

const MARKS = [..."\n\r\t\0 ,;|\"'\\{}[]():.#%-\xff", "\xef\xbb\xbf", "\\u0000", "\\ud800"];
const WORDS = ["__proto__", "constructor", "", "a".repeat(3000), "NaN", "-1", "0", "1e999", "4294967296", "1.5"];
const VALUES = ["null", "true", "[]", "{}", "[null]", '{"toString":1}', `${"[".repeat(9000)}${"]".repeat(9000)}`];

const place = fc.nat(9999).map((n) => n / 10_000);
const placed = fc.noBias(place);

function replacing(pattern: RegExp, replacements: string[]) {
  return fc.tuple(placed, fc.constantFrom(...replacements)).map(([share, replacement]) => (text: string) => {
    const matches = [...text.matchAll(pattern)];
    const match = matches[Math.floor(share * matches.length)];
    return match ? text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length) : text;
  });
}

function splicing(middle: fc.Arbitrary<(cut: string) => string>, lengths: fc.Arbitrary<number>) {
  return fc.tuple(placed, lengths, middle).map(([share, length, change]) => (text: string) => {
    const at = Math.floor(share * text.length);
    return text.slice(0, at) + change(text.slice(at, at + length)) + text.slice(at + length);
  });
}

const putting = (texts: fc.Arbitrary<string>) => texts.map((text) => () => text);
const repeating = fc.constantFrom(0, 2, 300).map((times) => (cut: string) => cut.repeat(times));

// Most edits keep the syntax whole, or few inputs would get past the first check.
const edit = fc.oneof(
  splicing(putting(fc.noBias(fc.nat(255)).map((byte) => String.fromCharCode(byte))), fc.constant(1)),
  splicing(putting(fc.constantFrom(...MARKS)), fc.nat(1)),
  splicing(repeating, fc.nat(40)),
  splicing(putting(fc.constant("")), fc.constant(Infinity)),
  replacing(/[\w.]+/g, WORDS),
  replacing(/[\w.]+/g, MARKS),
  replacing(/(?<=:\s?)("[^"]*"|[\w.]+|\[[^[\]]*\]|\{[^{}]*\})/g, [...VALUES, ...WORDS]),
);

/** The content after one to three edits, with a character for each byte. */
export function mutationsOf(content: string | Uint8Array) {
  const original = Buffer.from(content).toString("latin1");
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((text, apply) => apply(text), original));
}
