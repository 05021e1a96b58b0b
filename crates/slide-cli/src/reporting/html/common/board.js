// Draws boards. `film.rs` describes their data.
"use strict";

/**
 * @typedef {object} Film
 * @property {number} columns
 * @property {{ shape: string, label: string, colour: string }[]} looks
 * @property {number[]} start
 * @property {[square: number, look: number][][]} frames
 * @property {Record<number, [piece: string, ends: number[]][] | undefined>} reaches
 * @property {number[]} goals
 * @property {[square: number, side: Edge][]} fences
 */

/** The path along each edge of a square, from its top left corner. */
const EDGES = { top: "h1", left: "v1", right: "m1 0v1", bottom: "m0 1h1" };

/** @typedef {keyof typeof EDGES} Edge */

/**
 * Draws one frame of a film into `picture`.
 * @param {SVGElement} picture
 * @param {Film} film
 * @param {number} frame
 */
function drawBoard(picture, { columns, looks, start, frames, reaches, goals, fences }, frame) {
  const squares = [...start];
  frames[frame].forEach(([at, look]) => (squares[at] = look));
  const rows = Math.ceil(squares.length / columns);
  /** @param {number} at */
  const place = (at) => ({ x: at % columns, y: Math.floor(at / columns) });
  // On a large board, marbles and holes are drawn oversize so that they can be seen.
  const radius = Math.max(0.4, Math.max(rows, columns) / 70);
  /** @type {SVGElement[]} */
  const pieces = [];
  /** @type {SVGElement[]} */
  const labels = [];
  let walls = "";
  squares.forEach((look, at) => {
    const { shape, label, colour } = looks[look];
    const { x, y } = place(at);
    const caption = (kind = "") => labels.push(svg("text", { x: x + 0.5, y: y + 0.68, class: kind }, [label]));
    /** @param {string} name */
    const disc = (name) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius, class: name });
    if (shape === "wall") walls += `M${x} ${y}h1v1h-1z`;
    if (shape === "ground") pieces.unshift(svg("rect", { x, y, width: 1, height: 1, class: "ground" }));
    if (shape === "hole") pieces.unshift(disc("hole"));
    if (shape === "letter") caption("letter");
    if (shape === "ball") {
      pieces.push(disc(colour));
      caption();
    }
    if (shape === "block") {
      // A block reaches back over like neighbours, so that a piece is drawn as one.
      const [left, up] = [x > 0 && squares[at - 1] === look, squares[at - columns] === look];
      /** @type {(wider: number, higher: number) => SVGElement} */
      const part = (wider, higher) => svg("rect", {
        x: x + 0.05 - wider, y: y + 0.05 - higher, width: 0.9 + wider, height: 0.9 + higher,
        rx: 0.12, class: colour,
      });
      if (left && up && squares[at - columns - 1] === look) pieces.unshift(part(1, 1));
      else pieces.unshift(part(Number(left), 0), part(0, Number(up)));
      if (!left && !up) caption();
    }
  });

  /** @type {(at: number, side: Edge) => string} */
  const edge = (at, side) => `M${place(at).x} ${place(at).y}${EDGES[side]}`;
  // Goal cells that touch get one outline.
  const aroundGoals = goals.flatMap((at) => [
    goals.includes(at - columns) ? "" : edge(at, "top"),
    goals.includes(at + columns) ? "" : edge(at, "bottom"),
    place(at).x > 0 && goals.includes(at - 1) ? "" : edge(at, "left"),
    place(at + 1).x > 0 && goals.includes(at + 1) ? "" : edge(at, "right"),
  ]);
  // Pieces may share a lane, so their lines are set a little apart, and each letter takes a cell of its own.
  const lettered = new Set();
  const lines = (reaches[frame] ?? []).map(([piece, ends], nth) => {
    const shift = 0.3 + 0.2 * (nth % 3);
    const [from, to] = ends.map(place).map(({ x, y }) => ({ x: x + shift, y: y + shift }));
    const stride = from.y === to.y ? 1 : columns;
    const cells = Array.from({ length: Math.abs(ends[1] - ends[0]) / stride + 1 }, (_, it) => Math.max(...ends) - it * stride);
    const cell = cells.find((it) => !lettered.has(it)) ?? cells[0];
    lettered.add(cell);
    labels.push(svg("text", { x: place(cell).x + shift, y: place(cell).y + shift + 0.16, class: "reach" }, [piece]));
    return svg("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}`, class: "reach" });
  });
  picture.replaceChildren();
  fill(picture, { viewBox: `-0.06 -0.06 ${columns + 0.12} ${rows + 0.12}` }, [
    svg("rect", { width: columns, height: rows, class: "floor" }),
    svg("path", { d: walls, class: "wall" }),
    ...pieces,
    ...lines,
    ...labels,
    svg("path", { d: aroundGoals.join(""), class: "goal" }),
    svg("path", { d: fences.map(([at, side]) => edge(at, side)).join(""), class: "fence" }),
  ]);
}
