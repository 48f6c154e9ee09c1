import type { PhrasingContent, RootContent, TableRow } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { type Block, type Cell, DASH, type Report, visible } from "./document";

function words(text: string): PhrasingContent[] {
  return [{ type: "text", value: visible(text) }];
}

function tableRow(cells: Cell[]): TableRow {
  return { type: "tableRow", children: cells.map((cell) => ({ type: "tableCell", children: words(cell ?? DASH) })) };
}

function nodesOf(block: Block): RootContent[] {
  switch (block.type) {
    case "figure":
      return [];
    case "heading":
      return [{ type: "heading", depth: 3, children: words(block.text) }];
    case "paragraph":
      return [{ type: "paragraph", children: words(block.text) }];
    case "warning":
      return [{ type: "blockquote", children: [{ type: "paragraph", children: words(block.text) }] }];
    case "command":
      return [{ type: "code", lang: "sh", value: visible(block.text) }];
    case "table":
      return [
        { type: "paragraph", children: [{ type: "strong", children: words(block.caption) }] },
        {
          type: "table",
          align: block.columns.map(({ kind }) => (kind === "number" ? "right" : "left")),
          children: [block.columns.map(({ name }) => name), ...block.rows].map(tableRow),
        },
        ...(block.note ? nodesOf({ type: "paragraph", text: block.note }) : []),
      ];
  }
}

/** Everything but the figures. */
export function reportAsMarkdown({ title, subtitle, sections }: Report): string {
  const children: RootContent[] = [
    { type: "heading", depth: 1, children: words(title) },
    { type: "paragraph", children: words(subtitle) },
    ...sections.flatMap((section): RootContent[] => [
      { type: "heading", depth: 2, children: words(section.title) },
      ...section.blocks.flatMap(nodesOf),
    ]),
  ];
  // Many viewers read dollar signs as mathematics.
  const unsafe = [{ character: "$", inConstruct: "phrasing" as const }];
  return toMarkdown({ type: "root", children }, { extensions: [gfmToMarkdown({ tablePipeAlign: false })], unsafe });
}
