// The "One board" section. The address names the board, so that Back and links lead to it.
"use strict";

let exhibit;

function showStep(step) {
  const { film, moves } = exhibit;
  const last = moves?.length ?? 0;
  let words = step > 0 ? `Move ${step} of ${last}: ${moves[step - 1]}` : "Start";
  if (moves && step === last) words += ". Won!";
  if (!moves) words = "There is no solution to step through.";
  byId("position").textContent = film ? words : `${words} (This board cannot be drawn.)`;
  const list = byId("moves");
  [...list.children].forEach((it, nth) => it.classList.toggle("current", nth + 1 === step));
  list.scrollTop = (list.children[step - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  byId("picture").style.display = film ? "" : "none";
  if (film) drawBoard(byId("picture"), film, step);
}
const game = player(byId("game"), showStep, () => 500);

/** One entry's layers as bars, for depths up to `deepest` and sizes up to 10 ** `decades`. */
function layerChart(run, deepest, decades) {
  const [left, width, top, height] = [38, 222, 8, 130];
  const isTwoSided = run.backward.length > 0 || data.entries[run.entry].includes("bidirectional");
  const reach = isTwoSided ? height / 2 : height;
  const base = top + reach;
  // Half a decade is added below 1, so that a layer of one state has a bar.
  const rise = (size) => (size > 0 ? ((Math.log10(size) + 0.5) / (decades + 0.5)) * reach : 0);
  const slot = width / (deepest + 1);
  const parts = [];
  for (let power = decades; power >= 0; power -= Math.ceil(decades / (isTwoSided ? 2 : 5))) {
    const label = 10 ** (power % 3) + ["", "k", "M", "G", "T"][Math.floor(power / 3)];
    for (const sign of isTwoSided ? [-1, 1] : [-1]) {
      const y = base + sign * rise(10 ** power);
      parts.push(svg("line", { x1: left, x2: left + width, y1: y, y2: y }));
      parts.push(svg("text", { x: left - 5, y: y + 4, "text-anchor": "end" }, [label]));
    }
  }
  for (const side of ["forward", "backward"]) {
    for (const [depth, size] of run[side]) {
      const y = side === "forward" ? base - rise(size) : base + 1;
      const bar = { x: left + depth * slot, y, width: slot * 0.85, height: rise(size), class: side };
      const tip = `${side}, depth ${depth}: ${size.toLocaleString("en")}`;
      parts.push(svg("rect", bar, [svg("title", {}, [tip])]));
    }
  }
  parts.push(svg("line", { x1: left, x2: left + width, y1: base, y2: base, class: "base" }));
  const axis = (x, anchor, text) =>
    svg("text", { x, y: top + height + 16, "text-anchor": anchor }, [text]);
  parts.push(axis(left, "start", "0"), axis(left + width / 2, "middle", "depth or bound"));
  parts.push(axis(left + width, "end", String(deepest)));

  const work = ` ${count(run.expanded)} expanded${run.is_stopped ? ", stopped" : ""}`;
  return html("figure", { title: run.outcome }, [
    html("figcaption", {}, [key(run.entry), html("b", {}, [data.entries[run.entry]]), work]),
    svg("svg", { viewBox: "0 0 264 160", fill: styles[run.entry].colour }, parts),
  ]);
}

const describe = ({ number, source, outcome }) => `Board ${number} (${source}): ${outcome}`;

function showBoard(place) {
  exhibit = data.exhibits[place];
  const { moves, runs, number } = exhibit;
  byId("boards").selectedIndex = place;
  if (byId("number").valueAsNumber !== number) byId("number").value = number;
  byId("outcome").textContent = describe(exhibit);
  const layers = runs.flatMap((run) => [...run.forward, ...run.backward]);
  const deepest = layers.reduce((most, [depth]) => Math.max(most, depth), 1);
  const largest = layers.reduce((most, [, size]) => Math.max(most, size), 10);
  byId("layers").replaceChildren(...runs.map((run) => layerChart(run, deepest, Math.ceil(Math.log10(largest)))));
  byId("moves").replaceChildren();
  moves?.forEach((name, nth) => {
    byId("moves").appendChild(html("span", {}, [name])).onclick = () => game.jump(nth + 1);
  });
  byId("game").querySelector(".controls").style.display = moves?.length ? "" : "none";
  game.load(moves?.length ?? 0);
}

function choose(place) {
  showBoard(place);
  location.replace(`#board-${exhibit.number}`);
}

const placeOf = (number) => data.exhibits.findIndex((it) => it.number === number);

/** The board that the address names, or else that with the longest solution. */
function followAddress() {
  const named = Number(location.hash.replace("#board-", ""));
  if (exhibit?.number === named) return;
  const length = (place) => data.exhibits[place].moves?.length ?? -1;
  const longest = data.exhibits.reduce((best, _, place) => (length(place) > length(best) ? place : best), 0);
  showBoard(placeOf(named) >= 0 ? placeOf(named) : longest);
}

fill(byId("boards"), {}, data.exhibits.map((it) => html("option", {}, [describe(it)])));
byId("boards").onchange = () => choose(byId("boards").selectedIndex);
byId("number").oninput = () => {
  const number = byId("number").valueAsNumber;
  if (placeOf(number) >= 0) choose(placeOf(number));
  else if (number) byId("outcome").textContent = `This page has no board ${number}. Below is board ${exhibit.number}.`;
};
addEventListener("hashchange", followAddress);
followAddress();
