// The tables, the legend and the plots of a comparison.
"use strict";

const entrants = report.ranking.toSorted((a, b) => a - b);
/** @type {Set<number>} */
const hiddenEntries = new Set();
const shownEntries = () => entrants.filter((entry) => !hiddenEntries.has(entry));
const pickers = ["across", "up"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));

/** @typedef {{ title: string, of: keyof Means, format: Format }} Measure */

/** @type {Measure[]} */
const MEASURES = [
  { title: "Time", of: "time", format: seconds },
  { title: "States expanded", of: "expanded", format: short },
  { title: "Peak memory", of: "peak", format: bytes },
];

/** @type {(holder: HTMLElement, measure: Measure) => void} */
function plotByLength(holder, { title, of, format }) {
  const series = shownEntries().map((entry) => {
    const runs = report.lengths.flatMap(({ length, points: { [entry]: means } }) =>
      means ? [{ x: length, y: means[of], isWhole: means.stopped === 0 }] : []);
    /** @type {Mark[]} */
    const points = runs.map(({ x, y, isWhole }, nth) => ({
      x, y, mark: isWhole ? "dot" : "cross", joins: isWhole && runs[nth - 1]?.isWhole,
    }));
    return { entry, points };
  });
  const probes = report.lengths.map(({ length, boards, points }) => {
    const runs = shownEntries().flatMap((entry) => (points[entry] ? [{ entry, ...points[entry] }] : []));
    runs.sort((a, b) => a.stopped - b.stopped || a[of] - b[of]);
    const lines = runs.map(({ entry, stopped, [of]: value }) => {
      const words = stopped > 0 ? `over ${format(value)}, ${stopped} stopped` : `${format(value)} (${factor(value / runs[0][of])})`;
      return `${report.entries[entry]}: ${words}`;
    });
    return { x: length, text: [`${counted(length, "move")}, ${counted(boards, "board")}`, ...lines].join("\n") };
  });
  plot(holder, {
    title, series, probes,
    note: "Lower is better. A point is the geometric mean over the boards of that length.",
    x: { label: `moves in ${report.solution}`, isWhole: true, format: count },
    y: { label: "log scale", isLog: true, format },
  });
}

function plotCoverage() {
  const { coverage, entries, boards } = report;
  const times = [...new Set(shownEntries().flatMap((entry) => coverage[entry].map(([time]) => time)))].sort((a, b) => a - b);
  /** @type {(entry: number, time: number) => number} */
  const within = (entry, time) => coverage[entry].findLast(([it]) => it <= time)?.[1] ?? 0;
  const series = shownEntries().map((entry) => {
    const corners = coverage[entry].flatMap(([x, y], nth, all) => [{ x, y: all[nth - 1]?.[1] ?? 0, joins: nth > 0 }, { x, y, joins: true }]);
    const toTheEnd = corners.slice(-1).map((last) => ({ ...last, x: times[times.length - 1] }));
    return { entry, points: [...corners, ...toTheEnd] };
  });
  const probes = times.map((x) => ({
    x, text: [`Within ${seconds(x)}`, ...shownEntries().map((it) => `${entries[it]}: ${count(within(it, x))}`)].join("\n"),
  }));
  plot(byId("coverage"), {
    title: `Boards finished, of ${count(boards)}`, series, probes,
    note: "How many boards each entry would finish if each board had that much time. Further left is better.",
    x: { label: "time allowed for a board (log scale)", isLog: true, format: seconds },
    y: { label: "boards", isWhole: true, format: short, values: [0, boards] },
  });
}

const sampleNote = report.exhibits.length < report.boards
  ? ` This is a sample of ${count(report.exhibits.length)} of the ${counted(report.boards, "board")}, with any that the verdict names.`
  : "";

/** @param {Run} run */
const timeOf = (run) => Math.max(run.time, 1e-9);

function plotScatter() {
  byId("pair").hidden = entrants.length < 2;
  if (entrants.length < 2) return byId("scatter").replaceChildren(html("p", { class: "note" }, ["A scatter plot takes two entries."]));
  const pair = pickers.map((picker) => Number(picker.value));
  const names = pair.map((entry) => report.entries[entry]);
  const points = report.exhibits.flatMap(({ number, runs }) => {
    const both = pair.flatMap((entry) => runs.filter((run) => run.entry === entry));
    if (both.length < 2) return [];
    const [x, y] = both.map(timeOf);
    const lines = both.map((run, nth) => `${names[nth]}: ${seconds(run.time)}${run.is_stopped ? ", stopped" : ""}`);
    /** @type {Mark["mark"]} */
    const mark = both.some((run) => run.is_stopped) ? "cross" : "dot";
    return [{ x, y, mark, text: [`Board ${number}`, ...lines].join("\n") }];
  }).sort((a, b) => a.x - b.x);
  const values = points.flatMap(({ x, y }) => [x, y]);
  const [x, y] = names.map((name) => ({ label: name, isLog: true, format: seconds, values }));
  plot(byId("scatter"), {
    title: "Time on each board", x, y, series: [{ entry: pair[1], points }], probes: points, isPair: true,
    note: `A mark is one board. Above the diagonal, ${names[0]} was the faster; below it, ${names[1]}.${sampleNote}`,
  });
}

/** @param {HTMLElement} holder */
function plotChange(holder) {
  const series = shownEntries().map((entry) => {
    const points = report.exhibits.flatMap(({ number, runs }) => {
      const [before, after] = [report.baselines[entry], entry].map((row) => runs.find((run) => run.entry === row));
      if (!before || !after || before.is_stopped) return [];
      const change = after.change ? `${factor(after.change)} the time of ${report.entries[before.entry]}` : "no longer finished";
      /** @type {Mark["mark"]} */
      const mark = after.is_stopped ? "cross" : "sample";
      return [{ x: timeOf(before), y: timeOf(after), mark, text: `${report.entries[entry]}, board ${number}\n${change}` }];
    });
    return { entry, points };
  });
  const probes = series.flatMap((it) => it.points).sort((a, b) => a.x - b.x);
  const values = probes.flatMap(({ x, y }) => [x, y]);
  const [x, y] = ["before", "after"].map((label) => ({ label, isLog: true, format: seconds, values }));
  plot(holder, {
    title: "Before and after", x, y, series, probes, isPair: true,
    note: `A mark is one board that an entry finished before, with its times as they were measured. Below the diagonal it has become faster.${sampleNote}`,
  });
}

/** @param {HTMLElement} holder */
function plotQuality(holder) {
  const series = shownEntries().map((entry) => {
    /** @type {(mark: Mark["mark"], where: string, time: number, excess: number) => Mark & Probe} */
    const point = (mark, where, x, y) => ({
      x, y, mark, text: `${report.entries[entry]}, ${where}\n${seconds(x)}, and ${factor(y)} the best`,
    });
    const samples = report.exhibits.flatMap(({ number, runs }) => runs.flatMap((run) =>
      run.entry === entry && run.excess !== null ? [point("sample", `board ${number}`, timeOf(run), run.excess)] : []));
    const means = report.qualities.filter((it) => it.entry === entry);
    const over = (/** @type {number} */ boards) => (boards === report.boards ? "all boards" : `the ${counted(boards, "board")} that it solved`);
    return { entry, points: [...samples, ...means.map((it) => point("mean", over(it.boards), it.time, it.excess))] };
  });
  plot(holder, {
    title: "Quality against time", series, probes: series.flatMap((it) => it.points).sort((a, b) => a.x - b.x),
    note: "The bottom left is best: quick, and as good as any solution known. A small mark is one board, and a large one the geometric mean over the boards that the entry solved.",
    x: { label: "time (log scale)", isLog: true, format: seconds },
    y: { label: "its solution over the best", format: factor, values: [1] },
  });
}

function plotAll() {
  const holders = report.lengths.length > 0 ? MEASURES.map(() => html("div")) : [];
  byId("by-length").replaceChildren(...holders);
  holders.forEach((holder, nth) => plotByLength(holder, MEASURES[nth]));
  plotCoverage();
  plotScatter();
  const quality = document.getElementById("quality");
  if (quality) plotQuality(quality);
  const change = document.getElementById("change");
  if (change) plotChange(change);
}

/** @param {number} [entry] */
function pickOut(entry) {
  const isPicked = entry !== undefined && !hiddenEntries.has(entry);
  for (const line of document.querySelectorAll(":is(#by-length, #coverage, #quality) [data-line]")) {
    line.classList.toggle("dimmed", isPicked && Number(line.getAttribute("data-line")) !== entry);
  }
}

function fitTables() {
  for (const holder of document.querySelectorAll(".fitted")) {
    holder.classList.remove("tight", "cards");
    holder.classList.toggle("tight", holder.scrollWidth > holder.clientWidth);
    if (holder.scrollWidth > holder.clientWidth) holder.classList.replace("tight", "cards");
  }
}

for (const name of document.querySelectorAll("[data-entry]")) {
  name.prepend(key(report.entries.indexOf(name.getAttribute("data-entry") ?? "")));
}
const alone = /** @type {HTMLSelectElement} */ (byId("alone"));
const toggles = entrants.map((entry) => {
  const toggle = button(report.entries[entry], { "aria-pressed": true }, () => {
    if (!hiddenEntries.delete(entry)) hiddenEntries.add(entry);
    alone.selectedIndex = hiddenEntries.size > 0 ? -1 : 0;
    followLegend();
  });
  toggle.prepend(key(entry));
  toggle.onpointerenter = toggle.onfocus = () => pickOut(entry);
  toggle.onpointerleave = toggle.onblur = () => pickOut();
  return byId("legend").appendChild(toggle);
});

function followLegend() {
  toggles.forEach((toggle, nth) => fill(toggle, { "aria-pressed": !hiddenEntries.has(entrants[nth]) }));
  plotAll();
}

fill(alone, {}, entrants.map((entry) => html("option", { value: entry }, [`${report.entries[entry]} alone`])));
alone.onchange = () => {
  hiddenEntries.clear();
  entrants.filter((entry) => alone.value && entry !== Number(alone.value)).forEach((entry) => hiddenEntries.add(entry));
  followLegend();
};
// At first the scatter plot has the two that rank highest.
pickers.forEach((picker, nth) => {
  fill(picker, { autocomplete: "off" }, entrants.map((entry) => html("option", { value: entry }, [report.entries[entry]])));
  picker.value = String(report.ranking[nth]);
  picker.onchange = plotScatter;
});
document.querySelectorAll("details").forEach((details) => (details.ontoggle = fitTables));
addEventListener("resize", fitTables);
addEventListener("resize", plotAll);
fitTables();
plotAll();
