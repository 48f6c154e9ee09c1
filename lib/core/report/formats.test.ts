import fc from "fast-check";
import { fromHtml } from "hast-util-from-html";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { columns, heading, paragraph, visible, warning } from "./document";
import { pairFigures } from "./matrix-figures";
import { amount, fixed, percent } from "./numbers";
import { reportAsHtml } from "./to-html";
import { latexText, reportAsLatex } from "./to-latex";
import { reportAsMarkdown } from "./to-markdown";

const PIECES = [
  ...String.raw`<b> </td> </title> </svg> <!-- &amp; ![a](b) [a] ** -- \input{a} \\ 1. ^^5c`.split(" "),
  ..."\\{}$&#^_%~|`'\"<>*[] aé",
];
const usersText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 })
  .map((pieces) => pieces.join("").trim() || "a");
const check = (holds) => fc.assert(fc.property(usersText, holds), { seed: 1, numRuns: 80 });

function reportWith(text) {
  const table = { type: "table", caption: text, columns: columns("name", text, "b"), rows: [[text, null]], note: text };
  const similarity = [
    [1, 0.5],
    [0.5, 1],
  ];
  const figures = pairFigures({ environments: [text, "b"], omittedEnvironments: 0, similarity, gradientCosine: null });
  const blocks = [heading(text), paragraph(text), warning(text), { type: "command", text }, table, ...figures];
  return { title: text, subtitle: text, sections: [{ title: "Section", blocks }] };
}

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const textsOf = (nodes, kind) =>
  nodes
    .filter((node) => (node.tagName ?? node.type) === kind)
    .map((node) =>
      nodesOf(node)
        .map(({ value = "" }) => value)
        .join(""),
    );

it("keeps users' text as text in HTML and its SVG", () => {
  const parse = (text) => nodesOf(fromHtml(reportAsHtml(reportWith(text))));
  const shape = (nodes) => nodes.map(({ type, tagName, properties = {} }) => [type, tagName, Object.keys(properties)]);
  const plain = shape(parse("plain"));
  check((text) => {
    const nodes = parse(text);
    expect(shape(nodes)).toEqual(plain);
    expect(textsOf(nodes, "h1")).toEqual([text]);
    expect(textsOf(nodes, "td")).toEqual([text, "–"]);
    expect(textsOf(nodes, "text")).toContain(`1. ${text}`);
    expect(textsOf(nodes, "title")).toContain(`1. ${text}, 2: 0.50`);
  });
});

it("keeps users' text as text in Markdown", () => {
  const options = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };
  const parse = (text) => nodesOf(fromMarkdown(reportAsMarkdown(reportWith(text)), options));
  const plain = parse("plain").map(({ type }) => type);
  check((text) => {
    const nodes = parse(text);
    expect(nodes.map(({ type }) => type)).toEqual(plain);
    expect(textsOf(nodes, "tableCell")).toEqual([text, "b", text, "–"]);
    expect(textsOf(nodes, "heading")).toEqual([text, "Section", text]);
  });
});

it("keeps users' text as text in LaTeX", () => {
  const named = {
    backslash: "\\",
    asciicircum: "^",
    asciitilde: "~",
    less: "<",
    greater: ">",
    bar: "|",
    quotedbl: '"',
    quotesingle: "'",
    asciigrave: "`",
  };
  const harmless = /\\text([a-z]+)\{\}|\\([{}#$%&_])(?:\\allowbreak\{\})?|\{([[\]*]?)\}/g;
  const structure = (text) =>
    reportAsLatex(reportWith(text))
      .replace(harmless, "")
      .match(/\\[a-z]+|[\\{}#$%&_^~[\]*]/gi);
  check((text) => {
    expect(structure(text)).toEqual(structure("plain"));
    expect(latexText(text).replace(harmless, (_, name, escaped, braced) => named[name] ?? escaped ?? braced)).toBe(
      text,
    );
    expect(latexText(text)).not.toContain("--");
  });
});

it("spells out line breaks and direction overrides", () => {
  expect(visible("a\n\u202eb😀")).toBe("a\\u000a\\u202eb😀");
});

it("tells a missing number from zero", () => {
  expect([fixed(null), amount(undefined), percent(null)]).toEqual([null, null, null]);
  expect([fixed(-0.0001), amount(0), amount(1234567), percent(0)]).toEqual(["0.000", "0", "1,234,567", "0.0%"]);
});
