import { fitText } from "./text";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const TITLE_HEIGHT = 26;
const PNG_SCALE = 3;
const INHERITED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "font-size",
  "font-weight",
] as const;

/** Drawing programs know neither variables nor color-mix(), so each colour is painted and read back. */
function colorResolver(): (color: string) => string {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  return (color) => {
    if (color === "none" || color.startsWith("rgb(")) return color;
    if (color.startsWith("url(")) return color.replaceAll('"', "");
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
    return alpha === 0 ? "none" : `rgb(${red}, ${green}, ${blue})`;
  };
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function embeddedFont(): Promise<string> {
  for (const sheet of document.styleSheets) {
    if (sheet.href && !sheet.href.startsWith(location.origin)) continue;
    for (const rule of sheet.cssRules) {
      const path = rule instanceof CSSFontFaceRule && /url\("([^"]*inter-latin-wght[^"]*)"\)/.exec(rule.cssText)?.[1];
      if (!path) continue;
      const response = await fetch(new URL(path, sheet.href ?? location.href));
      return `@font-face{font-family:Inter;font-weight:100 900;src:url(${await dataUrl(await response.blob())})}`;
    }
  }
  return "";
}

function element(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const created = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) created.setAttribute(key, String(value));
  created.textContent = text;
  return created;
}

/** The chart as a file that needs nothing from the page: title, background, colours and font are in it. */
export async function standaloneSvg(chart: SVGSVGElement, title: string): Promise<Blob> {
  const resolve = colorResolver();
  const copy = chart.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((source, index) => {
    const target = copies[index]!;
    const style = getComputedStyle(source);
    for (const name of INHERITED) {
      const value = style.getPropertyValue(name);
      target.setAttribute(name, name === "fill" || name === "stroke" ? resolve(value) : value);
    }
    for (const name of ["class", "style", "tabindex", "role", "cursor", "data-tip"]) target.removeAttribute(name);
  });
  for (const transient of copy.querySelectorAll("[data-screen-only]")) transient.remove();

  const frame = getComputedStyle(chart.closest("figure")!);
  const width = chart.width.baseVal.value + 2 * MARGIN;
  const height = chart.height.baseVal.value + 2 * MARGIN + TITLE_HEIGHT;
  const heading = { x: MARGIN, y: MARGIN + 12, "font-size": 13, "font-weight": 600, fill: resolve(frame.color) };
  const background = element("rect", { width, height, fill: resolve(frame.backgroundColor) });
  const plot = element("g", { transform: `translate(${MARGIN},${MARGIN + TITLE_HEIGHT})` });
  plot.append(...copy.childNodes);
  const root = element("svg", {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": "Inter, Helvetica, Arial, sans-serif",
  });
  root.append(
    element("title", {}, title),
    element("style", {}, await embeddedFont()),
    background,
    element("text", heading, fitText(title, width - 2 * MARGIN, 13)),
    plot,
  );
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

export async function svgToPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = await dataUrl(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
