// What a search knows after so many steps.
"use strict";

/** @typedef {"frontier" | "cut" | "expanded" | "forgotten"} Status */
/** @typedef {Scored & { status: Status, back: boolean, parent: number | null, times: number }} Known */

/** @param {Search} search */
const deepens = ({ family }) => ["iddfs", "idastar"].includes(family);

/** @param {Search} search */
const isTwoSided = ({ family, steps }) =>
  family.endsWith("bidirectional") || (steps.some((it) => it.back) && steps.some((it) => !it.back));

class Progress {
  /** @type {Map<number, Known>} */
  known = new Map();
  /** How often it has begun at the start. */
  round = 0;

  /**
   * @param {Search} search
   * @param {number} step Of the whole page, which goes on after a search has ended.
   */
  constructor(search, step) {
    const { steps, expanded, path } = search;
    this.search = search;
    this.done = Math.min(step, steps.length);
    this.isOver = step > steps.length;
    /** Whether it went on after the last of its steps that the page has. */
    this.isCut = expanded > steps.length;
    this.current = this.isOver ? undefined : steps[this.done - 1];

    const roots = steps.filter((it) => it.depth === 0);
    roots.forEach((root) => this.#reach(root, root.back, null, "frontier"));
    steps.slice(0, this.done).forEach((it) => this.#expand(it));
    this.meeting = this.done === steps.length && isTwoSided(search) ? this.#meeting(path) : undefined;
  }

  /**
   * The size of the frontier on one side.
   * @param {boolean} back
   */
  waiting(back) {
    return [...this.known.values()].filter((it) => it.status === "frontier" && it.back === back).length;
  }

  /** The expansions of a state that it had expanded before. */
  get repeats() {
    return this.done - [...this.known.values()].filter((it) => it.times > 0).length;
  }

  /** The nodes from the current state back to where the search began. */
  get branch() {
    const nodes = [];
    let node = this.current?.node ?? null;
    while (node !== null && nodes.length <= (this.current?.depth ?? 0)) {
      nodes.push(node);
      node = this.known.get(node)?.parent ?? null;
    }
    return nodes;
  }

  /** @param {Step} step */
  #expand({ node, g, h, parent, back, depth, bound, next }) {
    if (depth === 0 && !back) this.#restart();
    const times = (this.known.get(node)?.times ?? 0) + 1;
    this.known.set(node, { node, g, h, status: "expanded", back, parent, times });
    for (const it of next) {
      // A state that is no goal needs one move more, even where there is no bound to say so.
      const least = it.g + Math.max(it.h ?? 0, trace.has_costs || it.node === this.search.path.at(-1) ? 0 : 1);
      const isCut = it.h === null || (deepens(this.search) && least > bound);
      this.#reach(it, back, node, isCut ? "cut" : "frontier");
    }
  }

  #restart() {
    this.round += 1;
    for (const state of this.round > 1 ? this.known.values() : []) {
      Object.assign(state, { status: "forgotten", parent: null });
    }
  }

  /**
   * @param {Scored} state
   * @param {boolean} back
   * @param {number | null} parent
   * @param {Status} status
   */
  #reach({ node, g, h }, back, parent, status) {
    const old = this.known.get(node);
    const isBetter = !old || old.status === "forgotten" || (old.status !== "expanded" && old.back === back && g < old.g);
    if (isBetter) this.known.set(node, { node, g, h, status, back, parent, times: old?.times ?? 0 });
  }

  /**
   * The first state of the solution that the backward side has reached.
   * @param {number[]} path
   */
  #meeting(path) {
    const backward = this.search.steps.filter((it) => it.back);
    const reached = new Set(backward.flatMap(({ node, next }) => [node, ...next.map((it) => it.node)]));
    return path.find((node) => reached.has(node)) ?? path.at(-1);
  }
}
