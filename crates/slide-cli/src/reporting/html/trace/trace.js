// Plays the searches side by side. The address names the step, so that a link leads to it.
"use strict";

const STEPS_A_SECOND = [0.5, 1, 2, 5, 10, 25, 60];
const ZOOMS = [1, 2, 4, 8, 16];
/** At first, the whole is played in about so many seconds. */
const USUAL_SECONDS = 40;

const notice = document.getElementById("cut")?.textContent ?? "";
/** @type {number | undefined} */
let pinned;
let zoom = 1;
let addressTimer = 0;

/** @type {Listener} */
const inspector = {
  hover: (node) => panels.forEach((panel) => panel.inspect(node ?? pinned, false)),
  pin(node) {
    pinned = node;
    release.hidden = node === undefined;
    panels.forEach((panel) => panel.inspect(node, true));
  },
};
/** @type {Panel[]} */
const panels = trace.searches.map((search) => new Panel(search, inspector));
const end = Math.max(0, ...trace.searches.map(({ steps }) => steps.length)) + 1;
const position = html("span", { id: "position" });
const link = html("a", { id: "link" }, ["Link to this step"]);
const release = button("Stop inspecting", { id: "release", hidden: true }, () => inspector.pin(undefined));

/** @type {Player} */
const transport = new Player(document.body, (step) => {
  position.textContent = step === end ? "The end" : `Step ${count(step)} of ${count(end - 1)}`;
  link.href = `#step-${step}`;
  // Browsers refuse many changes of the address in a short time.
  clearTimeout(addressTimer);
  if (step > 0 || location.hash) addressTimer = setTimeout(() => history.replaceState(null, "", link.href), 300);
  byId("results").hidden = step < end;
  panels.forEach((panel) => panel.show(step));
});

/** The kinds of mark that this page has. */
function marksLegend() {
  const { searches } = trace;
  const steps = searches.flatMap((search) => search.steps);
  const [hasBackward, hasRounds] = [steps.some((it) => it.back), searches.some(deepens)];
  const hasDeadEnds = steps.some(({ next }) => next.some((it) => it.h === null));
  const cut = [hasRounds && "at or past the limit", hasDeadEnds && "a dead end"].filter(Boolean).join(", or ");
  /** @type {[isUsed: boolean, kind: string, shape: Shape, words: string][]} */
  const marks = [
    [true, "ring", "circle", "being expanded"],
    [true, "node frontier", "circle", "frontier"],
    [true, "node expanded", "circle", "expanded; larger if more often"],
    [hasBackward, "node frontier backward", "diamond", "backward frontier"],
    [hasBackward, "node expanded backward", "diamond", "expanded backwards"],
    [searches.some(isTwoSided), "node meeting", "star", "where the sides meet"],
    [hasRounds, "node forgotten", "circle", "from an earlier round"],
    [cut !== "", "node cut", "cross", cut],
    [layout.goals.length > 0, "goals", "square", "goal"],
    [true, "node unseen", "circle", notice ? "not reached in the part shown" : "not reached"],
    [hasBackward, "node unseen", "diamond", "only reached backwards"],
  ];
  return marks.filter(([isUsed]) => isUsed).map(([, kind, shape, words]) => ({
    key: svg("svg", { class: "key", viewBox: "-8 -8 16 16" }, [svg("path", { class: kind, d: outline(shape, { x: 0, y: 0 }, 5) })]),
    words,
  }));
}
const marksShown = marksLegend();

function saveTrace() {
  const [column, top, graphHeight, boardSize] = [330, 160, 400, 130];
  const parts = panels.flatMap(({ progress, graph, board }, nth) => {
    const [x, width] = [12 + nth * column, column - 24];
    const { title, text } = narrate(progress);
    return [
      svg("text", { x, y: 26, "font-size": 16, "font-weight": 600 }, [progress.search.name]),
      paragraph(`${title}. ${text}`, { x, y: 50 }, width),
      standalone(graph.picture, { x, y: top - 30, width, height: graphHeight }),
      standalone(board, { x, y: top + graphHeight - 20, width, height: boardSize }),
    ];
  });
  const size = { width: panels.length * column, height: top + graphHeight + boardSize - 10 };
  const note = `${document.title}. ${position.textContent}. ${notice}`;
  savePicture(`trace step ${transport.step}`, { ...size, parts, legend: marksShown, note });
}

/**
 * Two buttons that go through `values`, around the one that is chosen.
 * @param {{ id: string, less: string, more: string, values: number[], first: number }} dial
 * @param {(value: number) => string} choose Returns the words for it.
 */
function dial({ id, less, more, values, first }, choose) {
  const output = html("output", {}, [choose(first)]);
  let nth = values.indexOf(first);
  const turn = (/** @type {number} */ by) => {
    nth = clamp(nth + by, 0, values.length - 1);
    output.textContent = choose(values[nth]);
  };
  return html("span", { id }, [
    button("−", { "aria-label": less, title: less }, () => turn(-1)),
    output,
    button("+", { "aria-label": more, title: more }, () => turn(1)),
  ]);
}

function fitGraphs() {
  document.body.style.setProperty("--above", `${byId("panels").offsetTop}px`);
  for (const panel of panels) {
    panel.graph.resize(zoom);
    panel.show(transport.step);
  }
}

/** With no expansion to show, it opens on the results. */
function followStep() {
  const named = /^#step-(\d+)$/.exec(location.hash);
  const step = named ? Number(named[1]) : Number(end === 1);
  if (step !== transport.step || transport.last === 0) transport.load(end, step);
}

byId("panels").append(...panels.map((panel) => panel.element));
byId("marks").append(...marksShown.map(({ key, words }) => html("span", {}, [key, words])));
byId("transport").append(transport.controls, position);
const usualSpeed = leastBy(STEPS_A_SECOND.slice(1), (it) => Math.abs(Math.log((it * USUAL_SECONDS) / end)));
byId("transport").append(html("p", { class: "tools screen" }, [
  dial({ id: "speed", less: "Slower", more: "Faster", values: STEPS_A_SECOND, first: usualSpeed }, (speed) => {
    [transport, ...panels].forEach((it) => (it.delay = 1000 / speed));
    return `${speed} step${speed === 1 ? "" : "s"}/s`;
  }),
  dial({ id: "zoom", less: "Zoom out", more: "Zoom in", values: ZOOMS, first: zoom }, (factor) => {
    zoom = factor;
    fitGraphs();
    return `zoom ${factor}×`;
  }),
  button("Save picture", { class: "save" }, saveTrace),
  link,
  release,
]));
document.body.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  inspector.pin(undefined);
  // A graph that kept the focus would keep the arrow keys too.
  document.body.focus({ preventScroll: true });
});
addEventListener("resize", fitGraphs);
addEventListener("hashchange", followStep);
followStep();
fitGraphs();
