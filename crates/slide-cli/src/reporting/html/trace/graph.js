// One search's drawing of the state graph.
"use strict";

/** The room on the left for the numbers of the rows. */
const GUTTER = 18;

/**
 * @typedef {object} Listener
 * @property {(node: number | undefined) => void} hover
 * @property {(node: number | undefined) => void} pin
 */

/** @type {(node: number, progress: Progress) => { kind: string, shape: Shape, size: number }} */
function markOf(node, { known, meeting }) {
  const state = known.get(node);
  if (node === meeting) return { kind: "meeting", shape: "star", size: 1.9 };
  if (!state) return { kind: "unseen", shape: layout.isBackwardOnly[node] ? "diamond" : "circle", size: 0.6 };
  const { status, back, times } = state;
  const kind = [status, back && "backward", times > 1 && "repeated"].filter(Boolean).join(" ");
  if (status === "cut") return { kind, shape: "cross", size: 0.7 };
  return { kind, shape: back ? "diamond" : "circle", size: Math.min(2, 1 + 0.3 * Math.log2(times || 1)) };
}

class Graph {
  #numbers = svg("g");
  #edges = svg("path", { class: "edges" });
  #tree = svg("path", { class: "tree" });
  #goals = svg("path", { class: "goals" });
  #way = svg("path");
  #ring = svg("path");
  #marks = trace.nodes.map(({ number }) => svg("path", { "data-state": number }));
  /** @type {Point[]} */
  #at = [];
  #radius = 0;
  #ringed = 0;
  picture = svg("svg", { class: "graph", tabindex: 0, role: "application", "aria-label": "The state graph" }, [
    this.#numbers, this.#edges, this.#tree, this.#way, ...this.#marks, this.#goals, this.#ring,
  ]);
  view = html("div", { class: "view", tabindex: -1 }, [this.picture]);

  /** @param {Listener} listener */
  constructor({ hover, pin }) {
    /** @param {MouseEvent} event */
    const nearest = (event) => {
      const { x, y } = pointerIn(this.picture, event);
      return leastBy([...this.#at.keys()], (node) => Math.hypot(this.#at[node].x - x, this.#at[node].y - y));
    };
    this.picture.onpointermove = (event) => event.pointerType === "mouse" && hover(nearest(event));
    this.picture.onpointerleave = () => hover(undefined);
    this.picture.onclick = (event) => pin(nearest(event));
    this.picture.onkeydown = (event) => {
      const node = isBrowserShortcut(event) ? undefined : this.#beside(this.#ringed, event.key);
      if (node === undefined) return;
      pin(node);
      event.preventDefault();
    };
  }

  /**
   * Fits the drawing to its view. Marks grow no further than they need, so zooming parts them.
   * @param {number} zoom
   */
  resize(zoom) {
    const { rows, edges, numberedRows } = layout;
    const [width, height] = [this.view.offsetWidth * zoom, this.view.offsetHeight * zoom];
    fill(this.picture, { width, height, viewBox: `0 0 ${width} ${height}` });
    this.#at = layout.at.map(({ x, y }) => ({ x: GUTTER + x * (width - GUTTER - 4), y: 8 + y * (height - 16) }));
    const widest = Math.max(...rows.map((row) => row.length));
    this.#radius = clamp(Math.min((0.4 * width) / widest, (0.3 * height) / rows.length), 2.2, 7);
    fill(this.#edges, { d: edges.map((edge) => this.#line(edge)).join("") });
    fill(this.#goals, { d: layout.goals.map((node) => outline("square", this.#at[node], this.#radius + 5)).join("") });
    const every = Math.ceil((14 * rows.length) / height);
    const numbered = [...rows.keys()].filter((row) => row % every === 0 && row < numberedRows && rows[row].length > 0);
    const label = (/** @type {number} */ row) => svg("text", { class: "row", y: this.#at[rows[row][0]].y + 4 }, [String(row)]);
    this.#numbers.replaceChildren(...numbered.map(label));
  }

  /** @param {Progress} progress */
  draw(progress) {
    const { known, meeting, isOver, branch, search, current } = progress;
    this.#marks.forEach((mark, node) => {
      const { kind, shape, size } = markOf(node, progress);
      const radius = node === meeting ? Math.max(8, this.#radius * size) : this.#radius * size;
      fill(mark, { class: `node ${kind}${node === current?.node ? " current" : ""}`, d: outline(shape, this.#at[node], radius) });
    });
    const links = [...known.values()].flatMap(({ node, parent }) => (parent === null ? [] : [[node, parent]]));
    fill(this.#tree, { d: links.map((link) => this.#line(link)).join("") });
    fill(this.#way, { d: this.#line(isOver ? search.path : branch), class: isOver ? "way won" : "way" });
  }

  /**
   * @param {number | undefined} node
   * @param {boolean} isInspected
   */
  ring(node, isInspected) {
    this.#ringed = node ?? 0;
    const d = node === undefined ? "" : outline("circle", this.#at[node], 1.4 * this.#radius + 4);
    fill(this.#ring, { d, class: isInspected ? "ring inspected" : "ring" });
  }

  /** Scrolls the ring into view, if zooming has put it outside. */
  reveal() {
    const { x, y } = this.#at[this.#ringed];
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.view;
    const isInView = x === clamp(x, scrollLeft, scrollLeft + clientWidth) && y === clamp(y, scrollTop, scrollTop + clientHeight);
    if (!isInView) this.view.scrollTo(x - clientWidth / 2, y - clientHeight / 2);
  }

  /** @param {number[]} nodes */
  #line(nodes) {
    return nodes.map((node, nth) => `${nth ? "L" : "M"}${this.#at[node].x.toFixed(1)} ${this.#at[node].y.toFixed(1)}`).join("");
  }

  /**
   * Where an arrow key leads from `node`.
   * @param {number} node
   * @param {string} key
   */
  #beside(node, key) {
    const { rows, rowOf, at } = layout;
    const row = rows[rowOf[node]];
    const nearestIn = (/** @type {number[]} */ nodes = [node]) => leastBy(nodes, (it) => Math.abs(at[it].x - at[node].x));
    if (key === "ArrowLeft") return row[row.indexOf(node) - 1] ?? node;
    if (key === "ArrowRight") return row[row.indexOf(node) + 1] ?? node;
    if (key === "ArrowUp") return nearestIn(rows.slice(0, rowOf[node]).findLast((it) => it.length > 0));
    if (key === "ArrowDown") return nearestIn(rows.slice(rowOf[node] + 1).find((it) => it.length > 0));
    return undefined;
  }
}
