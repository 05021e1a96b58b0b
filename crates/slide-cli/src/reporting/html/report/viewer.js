// The "One board" section. The address names the board, so that Back and links lead to it.
"use strict";

const boardList = /** @type {HTMLSelectElement} */ (byId("boards"));
const boardNumber = /** @type {HTMLInputElement} */ (byId("number"));
const boardPicture = /** @type {SVGElement} */ (document.querySelector("#picture"));

/** At first, that with the longest solution. */
let exhibit = leastBy(report.exhibits, (it) => -(it.moves?.length ?? -1));

/** Only a search that has finished can tell that there is no solution. */
function whyNoMoves() {
  if (exhibit.verdict === "unsolvable") return "This board has no solution.";
  if (exhibit.verdict === "too-deep") return "It cannot be solved within the move limit. It may have a longer solution.";
  return "No entry finished this board, so it is not known whether it can be solved.";
}

const game = new Player(byId("game"), (step) => {
  const { film, moves } = exhibit;
  let words = step > 0 ? `Move ${step} of ${moves?.length}: ${moves?.[step - 1]}` : "Start";
  if (step === moves?.length) words += ". Won!";
  if (!moves) words = whyNoMoves();
  byId("position").textContent = film ? words : `${words} (This board cannot be drawn.)`;
  const list = byId("moves");
  const names = [...list.querySelectorAll("span")];
  names.forEach((it, nth) => it.classList.toggle("current", nth + 1 === step));
  list.scrollTop = (names[step - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  boardPicture.style.display = film ? "" : "none";
  if (film) drawBoard(boardPicture, film, step);
});

/**
 * One entry's layers as bars, for depths up to `deepest` and sizes up to 10 ** `decades`.
 * @param {Run} run
 * @param {number} deepest
 * @param {number} decades
 */
function layerChart(run, deepest, decades) {
  const [left, width, top, height] = [38, 222, 8, 130];
  const hasTwoSides = run.backward.length > 0 || report.entries[run.entry].includes("bidirectional");
  const reach = hasTwoSides ? height / 2 : height;
  const base = top + reach;
  // Half a decade is added below 1, so that a layer of one state has a bar.
  const rise = (/** @type {number} */ size) => (size > 0 ? ((Math.log10(size) + 0.5) / (decades + 0.5)) * reach : 0);
  const slot = width / (deepest + 1);
  const parts = [];
  for (let power = decades; power >= 0; power -= Math.ceil(decades / (hasTwoSides ? 2 : 5))) {
    for (const sign of hasTwoSides ? [-1, 1] : [-1]) {
      const y = base + sign * rise(10 ** power);
      parts.push(svg("line", { x1: left, x2: left + width, y1: y, y2: y }));
      parts.push(svg("text", { x: left - 5, y: y + 4, "text-anchor": "end" }, [short(10 ** power).replace(" ", "")]));
    }
  }
  for (const way of /** @type {const} */ (["forward", "backward"])) {
    for (const [depth, size] of run[way]) {
      const y = way === "forward" ? base - rise(size) : base + 1;
      const bar = { x: left + depth * slot, y, width: slot * 0.85, height: rise(size), class: way };
      parts.push(svg("rect", bar, [svg("title", {}, [`${way}, depth ${depth}: ${count(size)}`])]));
    }
  }
  /** @type {(x: number, anchor: string, text: string) => SVGElement} */
  const axis = (x, anchor, text) => svg("text", { x, y: top + height + 16, "text-anchor": anchor }, [text]);
  parts.push(
    svg("line", { x1: left, x2: left + width, y1: base, y2: base, class: "base" }),
    axis(left, "start", "0"),
    axis(left + width / 2, "middle", "depth, or limit on f"),
    axis(left + width, "end", String(deepest)),
  );

  const work = html("p", { class: "note" }, [`${count(run.expanded)} expanded; ${run.outcome}`]);
  return html("figure", {}, [
    html("figcaption", {}, [key(run.entry), html("b", {}, [report.entries[run.entry]])]),
    svg("svg", { viewBox: "0 0 264 160", fill: looks[run.entry].colour }, parts),
    work,
  ]);
}

/** @param {Exhibit} board */
const describe = ({ number, source, outcome }) => `Board ${number} (${source}): ${outcome}`;

/**
 * Its number. Where files that were numbered apart share that, the second is `3-2`, and so on.
 * @param {Exhibit} board
 */
function addressOf(board) {
  const nth = report.exhibits.filter((it) => it.number === board.number).indexOf(board);
  return nth > 0 ? `${board.number}-${nth + 1}` : String(board.number);
}

/** @param {Exhibit} board */
function showBoard(board) {
  exhibit = board;
  const { moves, runs, number } = board;
  boardList.selectedIndex = report.exhibits.indexOf(board);
  if (boardNumber.valueAsNumber !== number) boardNumber.valueAsNumber = number;
  byId("outcome").textContent = describe(board);
  fill(byId("link"), { href: `#board-${addressOf(board)}` });
  const layers = runs.flatMap((run) => [...run.forward, ...run.backward]);
  const deepest = layers.reduce((most, [depth]) => Math.max(most, depth), 1);
  const largest = layers.reduce((most, [, size]) => Math.max(most, size), 10);
  byId("layers").replaceChildren(...runs.map((run) => layerChart(run, deepest, Math.ceil(Math.log10(largest)))));
  byId("moves").replaceChildren();
  moves?.forEach((name, nth) => {
    byId("moves").appendChild(html("span", {}, [name])).onclick = () => game.jump(nth + 1);
  });
  game.controls.hidden = !moves?.length;
  game.load(moves?.length ?? 0);
}

/**
 * Shows the board at `address`, or says that there is none.
 * @param {string} address
 */
function findBoard(address) {
  const [number, nth = 1] = address.split("-").map(Number);
  const board = report.exhibits.filter((it) => it.number === number)[nth - 1];
  const sample = report.exhibits.length < report.boards ? ", which has only a sample," : "";
  byId("missing").textContent = board ? "" : `This page${sample} has no board ${address}. Below is board ${exhibit.number}.`;
  if (board) showBoard(board);
  return board;
}

/** @param {string} address */
function chooseBoard(address) {
  if (address && findBoard(address)) history.replaceState(null, "", `#board-${addressOf(exhibit)}`);
}

function followBoard() {
  const named = /^#board-(.+)$/.exec(location.hash);
  if (!named) return;
  findBoard(named[1]);
  byId("one-board").scrollIntoView();
}

if (exhibit) {
  byId("controls").append(game.controls);
  fill(boardList, {}, report.exhibits.map((it) => html("option", { value: addressOf(it) }, [describe(it)])));
  boardList.onchange = () => chooseBoard(boardList.value);
  boardNumber.oninput = () => chooseBoard(boardNumber.value);
  addEventListener("hashchange", followBoard);
  showBoard(exhibit);
  followBoard();
}
