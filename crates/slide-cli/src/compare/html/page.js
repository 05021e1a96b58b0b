// The "One board" section. Text from the data is only ever set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const exhibits = JSON.parse(byId("data").textContent);
const chosen = () => exhibits[byId("boards").selectedIndex];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  children.forEach((child) => node.append(child));
  return node;
}
const html = (tag, attributes, children = []) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, children = []) =>
  fill(document.createElementNS(byId("picture").namespaceURI, tag), attributes, children);

function drawBoard({ columns, looks, start, changes }, step) {
  const squares = [...start];
  changes.slice(0, step).flat().forEach(([at, look]) => (squares[at] = look));
  const rows = Math.ceil(squares.length / columns);
  // On a large board, marbles and holes are drawn oversize so that they can be seen.
  const radius = Math.max(0.4, Math.max(rows, columns) / 70);
  const pieces = [];
  let walls = "";
  squares.forEach((look, at) => {
    const { shape, label, colour } = looks[look];
    const [x, y] = [at % columns, Math.floor(at / columns)];
    const caption = () => svg("text", { x: x + 0.5, y: y + 0.68 }, [label]);
    const disc = (name) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius, class: name });
    if (shape === "wall") walls += `M${x} ${y}h1v1h-1z`;
    if (shape === "hole") pieces.unshift(disc("hole"));
    if (shape === "ball") pieces.push(disc(colour), caption());
    if (shape === "block") {
      // A block reaches back over like neighbours, so that a piece is drawn as one.
      const joins = (other) => squares[other] === look;
      const [left, up] = [x > 0 && joins(at - 1), joins(at - columns)];
      const part = (wider, higher) => svg("rect", {
        x: x + 0.05 - wider, y: y + 0.05 - higher, width: 0.9 + wider, height: 0.9 + higher,
        rx: 0.12, class: colour,
      });
      if (left && up && joins(at - columns - 1)) pieces.unshift(part(1, 1));
      else pieces.unshift(part(Number(left), 0), part(0, Number(up)));
      if (!left && !up) pieces.push(caption());
    }
  });
  const floor = svg("rect", { width: columns, height: rows, class: "floor" });
  byId("picture").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  fill(byId("picture"), {}, [floor, svg("path", { d: walls, class: "wall" }), ...pieces]);
}

function showStep(wanted) {
  const { film, moves } = chosen();
  const last = moves?.length ?? 0;
  const step = Math.max(0, Math.min(wanted, last));
  byId("step").value = step;
  byId("back").disabled = step === 0;
  byId("next").disabled = step === last;
  const words = step > 0 ? `Move ${step} of ${last}: ${moves[step - 1]}` : "Start";
  byId("position").textContent = film ? words : `${words} (too large to draw)`;
  [...byId("moves").children].forEach((it, nth) => it.classList.toggle("current", nth + 1 === step));
  byId("picture").replaceChildren();
  if (film) drawBoard(film, step);
}

/** One strategy's layers as bars, for depths up to `deepest` and sizes up to 10 ** `decades`. */
function layerChart(run, deepest, decades) {
  const [left, width, top, height] = [38, 222, 8, 130];
  const isTwoSided = run.backward.length > 0 || run.strategy.endsWith("bidirectional");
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

  const key = [...document.querySelectorAll(".key")].find((it) => it.dataset.strategy === run.strategy);
  const work = ` ${run.expanded} expanded${run.is_stopped ? ", stopped" : ""}`;
  return html("figure", { title: run.outcome }, [
    html("figcaption", {}, [key.cloneNode(), html("b", {}, [run.strategy]), work]),
    svg("svg", { viewBox: "0 0 264 160", fill: key.style.color }, parts),
  ]);
}

function showBoard() {
  const { moves, runs } = chosen();
  const layers = runs.flatMap((run) => [...run.forward, ...run.backward]);
  const deepest = layers.reduce((most, [depth]) => Math.max(most, depth), 1);
  const largest = layers.reduce((most, [, size]) => Math.max(most, size), 10);
  const charts = runs.map((run) => layerChart(run, deepest, Math.ceil(Math.log10(largest))));
  byId("layers").replaceChildren(...charts);
  byId("moves").replaceChildren();
  moves?.forEach((name, nth) => {
    byId("moves").appendChild(html("span", {}, [name])).onclick = () => showStep(nth + 1);
  });
  byId("step").max = moves?.length ?? 0;
  showStep(0);
}

let longest = 0;
exhibits.forEach(({ number, file, runs, moves }, nth) => {
  const { outcome } = runs.find((run) => !run.is_stopped) ?? runs[0];
  byId("boards").append(html("option", {}, [`Board ${number} (${file}): ${outcome}`]));
  if (moves?.length > (exhibits[longest].moves?.length ?? -1)) longest = nth;
});
byId("boards").selectedIndex = longest;
byId("boards").onchange = showBoard;
byId("step").oninput = () => showStep(byId("step").valueAsNumber);
byId("back").onclick = () => showStep(byId("step").valueAsNumber - 1);
byId("next").onclick = () => showStep(byId("step").valueAsNumber + 1);
showBoard();
