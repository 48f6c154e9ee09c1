import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { h } from "hastscript";
import {
  type Block,
  type Column,
  DASH,
  type Figure,
  LONGEST_UNWRAPPED,
  type Report,
  type Table,
  visible,
} from "./document";
import { STYLE } from "./style";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

function cellElement(text: string, { kind }: Column): Element {
  return h("td", { class: kind === "name" && text.length <= LONGEST_UNWRAPPED ? "name short" : kind }, visible(text));
}

function tableElement({ caption, columns, rows, note }: Table, number: number): Element {
  return h(".table", [
    h("table", [
      h("caption", h("strong", `Table ${number}. `), visible(caption)),
      h(
        "thead",
        h(
          "tr",
          columns.map(({ name, kind }) => h("th", { scope: "col", class: kind }, visible(name))),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((cell, at) => cellElement(cell ?? DASH, columns[at]!)),
          ),
        ),
      ),
    ]),
    note ? h("p.note", visible(note)) : null,
  ]);
}

function figureElement({ title, caption, legend, panels }: Figure, number: number): Element {
  const swatches = legend.map(({ label, paint, opacity = 1 }) =>
    h("li", h("span.swatch", h("span", { class: paint, style: `opacity:${opacity}` })), visible(label)),
  );
  return h(
    "figure",
    h("figcaption", h("strong", `Figure ${number}. ${visible(title)}. `), visible(caption)),
    h("ul.legend", swatches),
    panels,
  );
}

export function reportAsHtml({ title, subtitle, sections }: Report): string {
  const numbers = { table: 0, figure: 0 };
  function blockElement(block: Block): Element {
    switch (block.type) {
      case "table":
        return tableElement(block, ++numbers.table);
      case "figure":
        return figureElement(block, ++numbers.figure);
      default:
        return h(
          { paragraph: "p", warning: "p.warning", command: "pre", heading: "h3" }[block.type],
          visible(block.text),
        );
    }
  }
  const page = h("html", { lang: "en" }, [
    h("head", [
      h("meta", { charset: "utf-8" }),
      h("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
      h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      h("title", `${visible(title)}: selection report`),
      h("style", STYLE),
    ]),
    h("body", [
      h("header", h("h1", visible(title)), h("p", visible(subtitle))),
      h(
        "nav",
        sections.map((section, at) => h("a", { href: `#section-${at + 1}` }, visible(section.title))),
      ),
      h(
        "main",
        sections.map((section, at) =>
          h("section", { id: `section-${at + 1}` }, h("h2", visible(section.title)), section.blocks.map(blockElement)),
        ),
      ),
    ]),
  ]);
  return `<!doctype html>\n${toHtml(page)}\n`;
}
