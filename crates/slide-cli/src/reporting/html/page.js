// What every page uses. Text from the data is only ever set as text, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  children.forEach((child) => node.append(child));
  return node;
}
const html = (tag, attributes = {}, children = []) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const count = (number) => Math.round(number).toLocaleString("en");
const counted = (number, thing) => `${count(number)} ${thing}${number === 1 ? "" : "s"}`;

/** An entry's colour is that of its algorithm, and its dashes tell variants apart. Both follow
 * from its name, so they are the same on every page unless two would clash. */
const styles = (() => {
  const families = ["bfs", "bidirectional", "iddfs", "astar", "idastar"];
  const dashes = ["none", "2 3", "9 4", "9 3 2 3", "5 2", "14 3 2 3 2 3", "1 6"];
  const hash = (text) => [...text].reduce((sum, it) => (sum * 31 + it.codePointAt(0)) % 65521, 7);
  const taken = new Set();
  return data.entries.map((name) => {
    const family = families.indexOf(name.replace("pathfinding-", "").split(/[-:]/)[0]);
    const colour = family >= 0 ? family : 5 + (hash(name.split(":")[0]) % 3);
    const isPlain = families.includes(name) || (family < 0 && !name.includes(":"));
    let dash = isPlain ? 0 : name.startsWith("pathfinding-") ? 1 : 2 + (hash(name) % 5);
    for (let tries = 0; tries < dashes.length && taken.has(`${colour} ${dash}`); tries++) {
      dash = (dash % (dashes.length - 1)) + 1;
    }
    taken.add(`${colour} ${dash}`);
    return { colour: `var(--c${colour})`, dash: dashes[dash] };
  });
})();

const stroke = (entry) => ({
  fill: "none", stroke: styles[entry].colour, "stroke-width": 2, "stroke-dasharray": styles[entry].dash,
});
const key = (entry) => svg("svg", { class: "key", viewBox: "0 0 26 10", "aria-hidden": true }, [
  svg("path", { d: "M0 5h26", ...stroke(entry), "stroke-width": 3 }),
]);

/** Draws one frame of a film into the element `picture`. */
function drawBoard(picture, { columns, looks, start, frames, goals, fences }, frame) {
  const squares = [...start];
  frames[frame].forEach(([at, look]) => (squares[at] = look));
  const rows = Math.ceil(squares.length / columns);
  const place = (at) => [at % columns, Math.floor(at / columns)];
  // On a large board, marbles and holes are drawn oversize so that they can be seen.
  const radius = Math.max(0.4, Math.max(rows, columns) / 70);
  const pieces = [];
  let walls = "";
  squares.forEach((look, at) => {
    const { shape, label, colour } = looks[look];
    const [x, y] = place(at);
    const caption = () => svg("text", { x: x + 0.5, y: y + 0.68 }, [label]);
    const disc = (name) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: radius, class: name });
    if (shape === "wall") walls += `M${x} ${y}h1v1h-1z`;
    if (shape === "ground") pieces.unshift(svg("rect", { x, y, width: 1, height: 1, class: "ground" }));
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
  const edge = (at, side) => {
    const [x, y] = place(at);
    const path = { top: "h1", left: "v1", right: "m1 0v1", bottom: "m0 1h1" }[side];
    return `M${x} ${y}${path}`;
  };
  // Goal cells that touch get one outline.
  const outline = goals.flatMap((at) => {
    const x = at % columns;
    const beside = { top: at - columns, bottom: at + columns, left: x > 0 ? at - 1 : -1, right: x + 1 < columns ? at + 1 : -1 };
    return Object.keys(beside).filter((side) => !goals.includes(beside[side])).map((side) => edge(at, side));
  });
  picture.setAttribute("viewBox", `-0.06 -0.06 ${columns + 0.12} ${rows + 0.12}`);
  picture.replaceChildren();
  fill(picture, {}, [
    svg("rect", { width: columns, height: rows, class: "floor" }),
    svg("path", { d: walls, class: "wall" }),
    ...pieces,
    svg("path", { d: outline.join(""), class: "goal" }),
    svg("path", { d: fences.map(([at, side]) => edge(at, side)).join(""), class: "fence" }),
  ]);
}

/** Makes the controls, and the keys within `area`, call `show` with a step. `delay` gives the
 * milliseconds of a step in play. Returns a function that starts afresh with a last step. */
function player(area, show, delay) {
  let [step, last, timer] = [0, 0, null];
  const pause = () => {
    clearTimeout(timer);
    timer = null;
    byId("play").textContent = "Play";
  };
  const go = (wanted) => {
    step = Math.max(0, Math.min(wanted, last));
    byId("step").value = step;
    // Not `disabled`: such a button drops the focus, and Space would then scroll the page.
    byId("back").setAttribute("aria-disabled", step === 0);
    byId("next").setAttribute("aria-disabled", step === last);
    show(step);
  };
  const jump = (wanted) => (pause(), go(wanted));
  const tick = () => {
    go(step + 1);
    if (step < last) timer = setTimeout(tick, delay(last));
    else pause();
  };
  const toggle = () => {
    if (timer !== null) return pause();
    if (step === last) step = -1;
    byId("play").textContent = "Pause";
    tick();
  };
  byId("back").onclick = () => jump(step - 1);
  byId("next").onclick = () => jump(step + 1);
  byId("play").onclick = toggle;
  byId("step").oninput = () => jump(byId("step").valueAsNumber);
  area.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.tagName === "SELECT") return;
    const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (wanted !== undefined) jump(wanted);
    else if (event.key === " " && event.target.tagName !== "BUTTON") toggle();
    else return;
    event.preventDefault();
  });
  return {
    jump,
    load(steps) {
      byId("step").max = last = steps;
      jump(0);
    },
  };
}
