// What every page uses. Text from the data is only ever set as text, never as markup.
"use strict";

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {(Node | string)[]} Children */
/** @typedef {{ x: number, y: number }} Point */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @returns {unknown} */
const readData = () => JSON.parse(byId("data").textContent ?? "");

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  children.forEach((child) => element.append(child));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
function html(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
function svg(tag, attributes = {}, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {Attributes} attributes
 * @param {() => void} act
 */
function button(text, attributes, act) {
  const element = html("button", attributes, [text]);
  element.addEventListener("click", act);
  return element;
}

/** @param {number} number */
const count = (number) => Math.round(number).toLocaleString("en");

/** @type {(number: number, thing: string) => string} */
const counted = (number, thing) => `${count(number)} ${thing}${number === 1 ? "" : "s"}`;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The first of `items` with the least `measure`.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
function leastBy(items, measure) {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
}

/**
 * Where a pointer is, in the coordinates of `picture`.
 * @param {SVGSVGElement} picture
 * @param {MouseEvent} event
 */
function pointerIn(picture, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
}

/** @param {KeyboardEvent} event */
const isBrowserShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;

/** The corners of each shape but the circle, at a radius of 1. */
const CORNERS = {
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  up: [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]],
  down: [[0, 1.3], [1.2, -0.9], [-1.2, -0.9]],
  star: Array.from({ length: 10 }, (_, nth) => {
    const [angle, reach] = [(nth * Math.PI) / 5, nth % 2 ? 0.6 : 1.4];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  }),
};

/** @typedef {keyof typeof CORNERS | "circle" | "cross"} Shape */

/**
 * The path of a mark. Shapes tell marks apart where colours cannot.
 * @param {Shape} shape
 * @param {Point} centre
 * @param {number} r
 */
function outline(shape, { x, y }, r) {
  /** @param {number[]} corner */
  const at = ([across, down]) => `${(x + across * r).toFixed(2)} ${(y + down * r).toFixed(2)}`;
  if (shape === "cross") return `M${at([-1, -1])}L${at([1, 1])}M${at([1, -1])}L${at([-1, 1])}`;
  if (shape !== "circle") return `M${CORNERS[shape].map(at).join("L")}z`;
  return `M${at([-1, 0])}A${r} ${r} 0 1 0 ${at([1, 0])}A${r} ${r} 0 1 0 ${at([-1, 0])}z`;
}
