// The data of a comparison, which `report.rs` describes, and how each of its entries is drawn.
"use strict";

/** @typedef {[depth: number, expanded: number][]} Layers */
/**
 * @typedef {object} Run
 * @property {number} entry
 * @property {string} outcome
 * @property {boolean} is_stopped
 * @property {number} expanded
 * @property {number} time
 * @property {number | null} excess
 * @property {number | null} change
 * @property {Layers} forward
 * @property {Layers} backward
 */
/**
 * @typedef {object} Exhibit
 * @property {number} number
 * @property {string} source
 * @property {string} outcome
 * @property {string} verdict
 * @property {string[] | null} moves
 * @property {Film | null} film
 * @property {Run[]} runs
 */
/** @typedef {{ stopped: number, expanded: number, peak: number, time: number }} Means */
/**
 * @typedef {object} Comparison
 * @property {string[]} entries
 * @property {(number | null)[]} baselines
 * @property {number[]} ranking
 * @property {number} boards
 * @property {string} solution
 * @property {{ length: number, boards: number, points: (Means | null)[] }[]} lengths
 * @property {[seconds: number, boards: number][][]} coverage
 * @property {{ entry: number, boards: number, time: number, excess: number }[]} qualities
 * @property {Exhibit[]} exhibits
 */

const report = /** @type {Comparison} */ (readData());

/** These five have the same colour and mark on every page. */
const FAMILIES = ["bfs", "bidirectional", "iddfs", "astar", "idastar"];
const COLOURS = 8;
/** @type {Shape[]} */
const SHAPES = ["circle", "square", "up", "diamond", "down"];
const DASHES = ["none", "2 3", "9 4", "9 3 2 3", "5 2", "14 3 2 3 2 3", "1 6"];

/** Any other entry takes a colour that is still free, and then another dash and mark. */
function chooseLooks() {
  const owners = [...FAMILIES];
  const isPresent = (/** @type {string | undefined} */ name) => report.entries.some((it) => it === name);
  const free = [...Array(COLOURS).keys()].filter((colour) => !isPresent(owners[colour]));
  const uses = Array.from({ length: COLOURS }, (_, colour) => Number(isPresent(owners[colour])));
  return report.entries.map((name, entry) => {
    const own = FAMILIES.indexOf(name);
    const colour = own >= 0 ? own : (free.shift() ?? entry % COLOURS);
    const variant = own >= 0 ? 0 : uses[colour]++;
    return {
      colour: `var(--c${colour})`,
      dash: DASHES[variant % DASHES.length],
      shape: SHAPES[(colour + variant) % SHAPES.length],
    };
  });
}
const looks = chooseLooks();

/** @type {(entry: number, width?: number) => Attributes} */
const stroke = (entry, width = 2) => ({
  fill: "none",
  stroke: looks[entry].colour,
  "stroke-width": width,
  "stroke-dasharray": looks[entry].dash,
  "stroke-linejoin": "round",
});

/** @param {number} entry */
const key = (entry) => svg("svg", { class: "key", viewBox: "0 0 32 14", "aria-hidden": true }, [
  svg("path", { d: "M0 7h32", ...stroke(entry, 2.5) }),
  svg("path", { d: outline(looks[entry].shape, { x: 16, y: 7 }, 4.5), fill: looks[entry].colour }),
]);
