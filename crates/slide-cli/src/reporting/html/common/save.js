// Saves drawings of the page as an SVG file that needs nothing else.
"use strict";

const PAINTS = [
  "fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin",
  "opacity", "paint-order", "vector-effect", "font-size", "font-weight", "text-anchor",
];
const LINE_HEIGHT = 17;
const CHARACTER_WIDTH = 7.2;

/**
 * A copy of a drawing that is on the page, with its looks written out.
 * @param {SVGSVGElement} drawing
 * @param {{ x: number, y: number, width: number, height: number }} box Its place in the file.
 */
function standalone(drawing, box) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const parts = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((original, nth) => {
    const style = getComputedStyle(original);
    fill(parts[nth], Object.fromEntries(PAINTS.map((name) => [name, style.getPropertyValue(name)])));
  });
  copy.removeAttribute("style");
  return fill(copy, box);
}

/**
 * `text`, broken into lines of up to `width`. Each is a `tspan`.
 * @param {string} text
 * @param {Point} firstLine
 * @param {number} width
 */
function paragraph(text, { x, y }, width) {
  const most = Math.floor(width / CHARACTER_WIDTH);
  const lines = text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "g")) ?? [];
  return svg("text", {}, lines.map((line, nth) => svg("tspan", { x, y: y + nth * LINE_HEIGHT }, [line])));
}

/** @typedef {{ key: SVGSVGElement, words: string }} LegendLine */

/**
 * Downloads `parts`, with a legend and a note under them.
 * @param {string} name
 * @param {{ width: number, height: number, parts: SVGElement[], legend: LegendLine[], note: string }} picture
 */
function savePicture(name, { width, height, parts, legend, note }) {
  const lines = legend.flatMap(({ key, words }, nth) => {
    const y = height + 8 + nth * LINE_HEIGHT;
    return [standalone(key, { x: 12, y, width: 32, height: 14 }), svg("text", { x: 50, y: y + 11 }, [words])];
  });
  const below = height + 28 + legend.length * LINE_HEIGHT;
  const remark = paragraph(note, { x: 12, y: below }, width - 24);
  const size = { width, height: below + remark.childElementCount * LINE_HEIGHT };
  const { color, backgroundColor } = getComputedStyle(document.body);
  const file = svg("svg", { ...size, viewBox: `0 0 ${width} ${size.height}` }, [
    svg("rect", { ...size, fill: backgroundColor }),
    svg("g", { fill: color, "font-family": "sans-serif", "font-size": 13 }, [...parts, ...lines, remark]),
  ]);
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(file))}`;
  html("a", { href, download: `${name.toLowerCase().replace(/\W+/g, "-")}.svg` }).click();
}
