import escapeLatex from "escape-latex";
import { type Block, type Cell, DASH, LONGEST_UNWRAPPED, type Report, type Table, visible } from "./document";

const LINES_ON_A_PAGE = 55;
const CHARACTERS_IN_A_NARROW_CELL = 22;
/** At \footnotesize, in the width that the preamble sets. */
const CHARACTERS_IN_A_LINE = 112;

/** Beyond the library's: what would read as an argument of the row break, or print as another character. */
const MORE_ESCAPES = {
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\textquotedbl{}",
  "'": "\\textquotesingle{}",
  "`": "\\textasciigrave{}",
  "−": "\\textminus{}",
  // A snake_case name may be wider than its column.
  _: "\\_\\allowbreak{}",
};

const PREAMBLE = String.raw`% Each table needs booktabs and array, and a long one needs longtable too.
% Names in other scripts than Latin need LuaLaTeX or XeLaTeX, and a font that has them.
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[a4paper,margin=18mm]{geometry}
\usepackage{array,booktabs,longtable,float}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\setlength{\tabcolsep}{4pt}
\raggedright
\begin{document}`;

export function latexText(text: string): string {
  const escaped = escapeLatex(visible(text), { escapeMapFn: (escapes) => ({ ...escapes, ...MORE_ESCAPES }) });
  // Doubled, these two would join into a dash or a quotation mark.
  return escaped.replace(/([-,])(?=\1)/g, "$1{}");
}

/** Columns of long text share the width that the others leave. */
function columnSpecification({ columns, rows }: Table): string {
  const sized = columns.map(({ name, kind }, at) => {
    const length = rows.reduce((longest, row) => Math.max(longest, row[at]?.length ?? 0), name.length);
    return { kind, length, wraps: kind === "prose" || (kind === "name" && length > LONGEST_UNWRAPPED) };
  });
  const taken = sized.reduce((sum, { length, wraps }) => sum + 2 + (wraps ? 0 : length), 0);
  const share = Math.max(0.12, (1 - taken / CHARACTERS_IN_A_LINE) / sized.filter(({ wraps }) => wraps).length);
  return sized
    .map(({ kind, length, wraps }) => {
      if (!wraps || length < share * CHARACTERS_IN_A_LINE) return kind === "number" ? "r" : "l";
      return String.raw`>{\raggedright\arraybackslash}p{${share.toFixed(2)}\linewidth}`;
    })
    .join("");
}

function mayOutgrowPage({ columns, rows }: Table): boolean {
  const linesOf = (row: Cell[]): number =>
    Math.max(
      ...row.map((cell, at) =>
        cell && columns[at]!.kind === "prose" ? Math.ceil(cell.length / CHARACTERS_IN_A_NARROW_CELL) : 1,
      ),
    );
  return rows.reduce((sum, row) => sum + linesOf(row), 0) > LINES_ON_A_PAGE;
}

function tableLines(table: Table): string[] {
  const line = (cells: Cell[]): string => `${cells.map((cell) => latexText(cell ?? DASH)).join(" & ")} \\\\`;
  const specification = columnSpecification(table);
  const caption = `\\caption{${latexText(table.caption)}}`;
  const head = ["\\toprule", line(table.columns.map(({ name }) => name)), "\\midrule"];
  const body = [...table.rows.map(line), "\\bottomrule"];
  const note = table.note ? [`\\par\\smallskip\\raggedright ${latexText(table.note)}\\par`] : [];
  if (mayOutgrowPage(table)) {
    const start = ["{\\footnotesize", `\\begin{longtable}{${specification}}`, `${caption} \\\\`];
    return [...start, ...head, "\\endfirsthead", ...head, "\\endhead", ...body, "\\end{longtable}", ...note, "}"];
  }
  const start = [
    "\\begin{table}[H]",
    "\\centering\\footnotesize",
    `${caption}\\smallskip`,
    `\\begin{tabular}{${specification}}`,
  ];
  return [...start, ...head, ...body, "\\end{tabular}", ...note, "\\end{table}"];
}

function blockText(block: Block): string[] {
  if (block.type === "figure") return [];
  if (block.type === "table") return [tableLines(block).join("\n")];
  const command = { paragraph: "", warning: "\\textbf", command: "\\texttt", heading: "\\subsection*" }[block.type];
  return [command ? `${command}{${latexText(block.text)}}` : latexText(block.text)];
}

/** Everything but the figures, as a document whose tables can be lifted out one by one. */
export function reportAsLatex({ title, subtitle, sections }: Report): string {
  return [
    PREAMBLE,
    `{\\Large\\bfseries ${latexText(title)}\\par}`,
    latexText(subtitle),
    ...sections.flatMap((section) => [`\\section*{${latexText(section.title)}}`, ...section.blocks.flatMap(blockText)]),
    "\\end{document}\n",
  ].join("\n\n");
}
