// The data of a trace, which `trace.rs` describes, and where each of its states is drawn.
"use strict";

/** @typedef {{ node: number, g: number, h: number | null }} Scored */
/**
 * @typedef {Scored & { parent: number | null, back: boolean, depth: number, bound: number, next: Scored[] }} Step
 */
/**
 * @typedef {object} Search
 * @property {string} name
 * @property {string} family
 * @property {string} about
 * @property {boolean} uses_bound
 * @property {string | null} twin
 * @property {Step[]} steps
 * @property {number} expanded
 * @property {number} least_moves
 * @property {number[]} totals
 * @property {string} result
 * @property {number[]} path
 * @property {string[] | null} moves
 * @property {(number | null)[]} frames
 */
/**
 * @typedef {object} Trace
 * @property {{ number: number, frame: number | null }[]} nodes
 * @property {Film | null} film
 * @property {boolean} has_costs
 * @property {Search[]} searches
 */

const [EMPTY_ROWS, MOST_ROWS] = [3, 200];

const trace = /** @type {Trace} */ (readData());

/**
 * For each node, those that the searches from one side generated from it.
 * @param {boolean} isBackward
 */
function neighbours(isBackward) {
  const all = trace.nodes.map(() => /** @type {Set<number>} */ (new Set()));
  for (const { node, back, next } of trace.searches.flatMap((search) => search.steps)) {
    if (back === isBackward) next.forEach((it) => all[node].add(it.node));
  }
  return all;
}

/**
 * The moves from the nearest of `roots` to each node that they lead to.
 * @param {number[]} roots
 * @param {Set<number>[]} links
 */
function distances(roots, links) {
  const found = new Map(roots.map((root) => [root, 0]));
  for (const [node, distance] of found) {
    for (const next of links[node]) if (!found.has(next)) found.set(next, distance + 1);
  }
  return found;
}

/** @param {Search} search */
const goalsOf = ({ steps }) => steps.filter((it) => it.back && it.depth === 0).map((it) => it.node);

/** `at` has each node's place, as shares of the width and the height. */
function layOut() {
  const [after, before] = [neighbours(false), neighbours(true)];
  const fromStart = distances([0], after);
  const toGoal = distances(trace.searches.flatMap(goalsOf), before);
  // With no solution to draw, the two sides are kept apart: by what is proved, and by some empty rows.
  const depths = Math.max(...fromStart.values()) + Math.max(0, ...toGoal.values());
  const proved = Math.min(MOST_ROWS, Math.max(...trace.searches.map((it) => it.least_moves)));
  const lengths = trace.searches.flatMap(({ moves }) => (moves ? [moves.length] : []));
  const goalRow = lengths.length > 0 ? Math.min(...lengths) : Math.max(proved, depths + EMPTY_ROWS + 1);

  const rowOf = trace.nodes.map((_, node) => fromStart.get(node) ?? Math.max(1, goalRow - (toGoal.get(node) ?? 0)));
  const rows = Array.from({ length: Math.max(...rowOf) + 1 }, () => /** @type {number[]} */ ([]));
  rowOf.forEach((row, node) => rows[row].push(node));

  const edges = [after, before].flatMap((links) => links.flatMap((ends, from) => [...ends].map((to) => [from, to])));
  const adjacent = trace.nodes.map(() => /** @type {number[]} */ ([]));
  for (const [one, other] of edges) {
    adjacent[one].push(other);
    adjacent[other].push(one);
  }
  /** @type {Point[]} */
  const at = [];
  // Each goes under the middle of its placed neighbours, so that few edges cross.
  /** @param {number} node */
  const middle = (node) => {
    const placed = adjacent[node].filter((it) => at[it]);
    return placed.length > 0 ? placed.reduce((sum, it) => sum + at[it].x, 0) / placed.length : 1;
  };
  rows.forEach((nodes, row) => {
    const middles = new Map(nodes.map((node) => [node, middle(node)]));
    nodes.sort((a, b) => Number(middles.get(a)) - Number(middles.get(b)));
    nodes.forEach((node, nth) => (at[node] = { x: (nth + 0.5) / nodes.length, y: (row + 0.5) / rows.length }));
  });
  const numberedRows = lengths.length > 0 ? rows.length : Math.max(...fromStart.values()) + 1;
  const isBackwardOnly = trace.nodes.map((_, node) => !fromStart.has(node));
  const goals = [...new Set(trace.searches.flatMap((search) => [...goalsOf(search), ...search.path.slice(-1)]))];
  return { at, goals, rows, rowOf, edges, numberedRows, isBackwardOnly };
}

const layout = layOut();
