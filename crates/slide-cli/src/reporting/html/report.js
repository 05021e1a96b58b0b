// The legend and the plots of a comparison.
"use strict";

const hasRun = (entry) => document.querySelector(`td[data-entry="${CSS.escape(data.entries[entry])}"]`);
const entrants = data.entries.map((_, entry) => entry).filter(hasRun);
const hidden = new Set();
const shown = () => entrants.filter((entry) => !hidden.has(entry));

const MEASURES = [
  { title: "Time", of: "time", format: seconds },
  { title: "States expanded", of: "expanded", format: short },
  { title: "Peak memory", of: "peak", format: bytes },
];

function plotByLength(holder, { title, of, format }) {
  const series = shown().map((entry) => {
    const runs = data.lengths.filter((it) => it.points[entry]);
    const isWhole = (nth) => runs[nth]?.points[entry].stopped === 0;
    const point = ({ length, points }, nth) => ({
      x: length, y: points[entry][of], mark: isWhole(nth) ? "dot" : "cross", joins: isWhole(nth) && isWhole(nth - 1),
    });
    return { entry, points: runs.map(point) };
  });
  const probes = data.lengths.map(({ length, boards, points }) => {
    const order = shown().filter((entry) => points[entry])
      .sort((a, b) => points[a].stopped - points[b].stopped || points[a][of] - points[b][of]);
    const line = (entry) => {
      const { stopped, [of]: value } = points[entry];
      const ratio = scaled(value / points[order[0]][of], [""]);
      const words = stopped > 0 ? `over ${format(value)}, ${stopped} stopped` : `${format(value)} (${ratio}×)`;
      return `${data.entries[entry]}: ${words}`;
    };
    return { x: length, text: [`${counted(length, "move")}, ${counted(boards, "board")}`, ...order.map(line)].join("\n") };
  });
  plot(holder, { title, x: { label: "moves in a shortest solution", format: count }, y: { isLog: true, format }, series, probes });
}

function plotCoverage() {
  const times = [...new Set(shown().flatMap((entry) => data.coverage[entry].map(([time]) => time)))].sort((a, b) => a - b);
  const within = (entry, time) => data.coverage[entry].findLast(([it]) => it <= time)?.[1] ?? 0;
  const series = shown().map((entry) => {
    const corners = data.coverage[entry].flatMap(([x, y], nth, all) => [{ x, y: all[nth - 1]?.[1] ?? 0, joins: nth > 0 }, { x, y, joins: true }]);
    return { entry, points: corners.length > 0 ? [...corners, { ...corners.at(-1), x: times.at(-1) }] : [] };
  });
  const probes = times.map((x) => ({
    x, text: [`Within ${seconds(x)}`, ...shown().map((it) => `${data.entries[it]}: ${count(within(it, x))}`)].join("\n"),
  }));
  plot(byId("coverage"), {
    title: `Boards finished, of ${count(data.boards)}`, series, probes,
    x: { label: "time allowed for a board", isLog: true, format: seconds }, y: { format: short, values: [0, data.boards] },
  });
}

function plotScatter() {
  byId("pair").hidden = entrants.length < 2;
  if (entrants.length < 2) return byId("scatter").replaceChildren(html("p", { class: "note" }, ["A scatter plot takes two entries."]));
  const pair = ["across", "up"].map((id) => Number(byId(id).value));
  const points = data.exhibits.flatMap(({ number, runs }) => {
    const both = pair.map((entry) => runs.find((run) => run.entry === entry));
    if (!both.every(Boolean)) return [];
    const [x, y] = both.map((run) => Math.max(run.time, 1e-9));
    const lines = both.map((run) => `${data.entries[run.entry]}: ${seconds(run.time)}${run.is_stopped ? ", stopped" : ""}`);
    return [{ x, y, mark: both.some((run) => run.is_stopped) ? "cross" : "dot", text: [`Board ${number}`, ...lines].join("\n") }];
  }).sort((a, b) => a.x - b.x);
  const values = points.flatMap(({ x, y }) => [x, y]);
  const [x, y] = pair.map((entry) => ({ label: data.entries[entry], isLog: true, format: seconds, values }));
  const series = [{ entry: pair[1], points }];
  plot(byId("scatter"), { title: "Time on each board", x, y, series, probes: points, hasLabels: false, hasDiagonal: true });
}

function plotAll() {
  const holders = data.lengths.length > 0 ? MEASURES.map(() => html("div")) : [];
  byId("by-length").replaceChildren(...holders);
  holders.forEach((holder, nth) => plotByLength(holder, MEASURES[nth]));
  plotCoverage();
  plotScatter();
}

function pickOut(entry) {
  for (const line of document.querySelectorAll("#by-length [data-line], #coverage [data-line]")) {
    line.classList.toggle("dimmed", entry !== null && !hidden.has(entry) && Number(line.dataset.line) !== entry);
  }
}

for (const cell of document.querySelectorAll("td[data-entry]")) cell.prepend(key(data.entries.indexOf(cell.dataset.entry)));
for (const entry of entrants) {
  const button = byId("legend").appendChild(html("button", { "aria-pressed": true }, [key(entry), data.entries[entry]]));
  button.onpointerenter = button.onfocus = () => pickOut(entry);
  button.onpointerleave = button.onblur = () => pickOut(null);
  button.onclick = () => {
    if (!hidden.delete(entry)) hidden.add(entry);
    button.setAttribute("aria-pressed", !hidden.has(entry));
    plotAll();
  };
}
// At first the scatter plot has the two that rank highest.
const ranked = [...document.querySelector("tbody").querySelectorAll("td[data-entry]")].map((it) => data.entries.indexOf(it.dataset.entry));
["across", "up"].forEach((id, nth) => {
  fill(byId(id), { autocomplete: "off" }, entrants.map((entry) => html("option", { value: entry }, [data.entries[entry]])));
  byId(id).value = ranked[nth];
  byId(id).onchange = plotScatter;
});
addEventListener("resize", plotAll);
plotAll();
