// One kind of plot: marks for each entry, a label on each line, and values by pointer or keyboard.
"use strict";

/** @typedef {(value: number) => string} Format */
/** @typedef {{ label?: string, isLog?: boolean, isWhole?: boolean, format: Format, values?: number[] }} Axis */
/**
 * `joins` tells whether the line leads to it. A `mean` is drawn large, and a `sample` small.
 * @typedef {Point & { mark?: "dot" | "cross" | "mean" | "sample", joins?: boolean }} Mark
 */
/** @typedef {{ entry: number, points: Mark[] }} Series */
/**
 * What is told of a place. It has no `y` if it is for a whole column.
 * @typedef {{ x: number, y?: number, text: string }} Probe
 */
/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string} note
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {Probe[]} probes
 * @property {boolean} [isPair] Whether it sets two entries against each other, across a diagonal.
 */

/** Points that are nearer than so many pixels hide each other. */
const TOUCHING = 2.5;

/** @type {(value: number, units: string[]) => string} */
function scaled(value, units) {
  if (value >= 999.5 && units.length > 1) return scaled(value / 1000, units.slice(1));
  return `${Number(value.toPrecision(3)).toLocaleString("en")} ${units[0]}`.trim();
}
/** @type {Format} */
const seconds = (value) => scaled(value * 1e9, ["ns", "µs", "ms", "s"]);
/** @type {Format} */
const bytes = (value) => scaled(value, ["B", "kB", "MB", "GB"]);
/** @type {Format} */
const short = (value) => scaled(value, ["", "k", "M", "G"]);
/** @type {Format} */
const factor = (value) => `${scaled(value, [""])}×`;

/**
 * Ticks that enclose `values`, and each value's place between `from` and `to`.
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function scale({ isLog, isWhole, values: more = [] }, values, from, to) {
  const warp = (/** @type {number} */ value) => (isLog ? Math.log10(value) : value);
  const all = [...values, ...more].map(warp);
  const [least, most] = [leastBy(all, (it) => it), leastBy(all, (it) => -it)];
  const powers = Array.from({ length: 12 }, (_, nth) => 10 ** (isLog || isWhole ? nth : nth - 2));
  const step = powers.flatMap((it) => [it, 2 * it, 5 * it]).find((it) => (most - least) / it <= 7) ?? most;
  const first = Math.floor(least / step + 1e-9);
  const last = Math.max(first + 1, Math.ceil(most / step - 1e-9));
  const ticks = Array.from({ length: last - first + 1 }, (_, nth) => (first + nth) * step);
  return {
    ticks: ticks.map((tick) => (isLog ? 10 ** tick : tick)),
    place: (/** @type {number} */ value) =>
      Number((from + ((warp(value) / step - first) / (last - first)) * (to - from)).toFixed(1)),
  };
}

/**
 * For each series, whether a later one lies on it.
 * @param {Series[]} series In pixels.
 */
function areCovered(series) {
  const lines = series.map(({ points }) => points.filter((it) => it.mark !== "sample"));
  /** @type {(under: Mark[], over: Mark[]) => boolean} */
  const covers = (under, over) => {
    const isHidden = (/** @type {Point} */ { x, y }) => over.some((it) => Math.hypot(it.x - x, it.y - y) < TOUCHING);
    return 3 * under.filter(isHidden).length >= Math.max(1, under.length);
  };
  return lines.map((under, nth) => lines.slice(nth + 1).some((over) => covers(under, over)));
}

/**
 * A series that others lie on is wider, so that it shows around them.
 * @param {Series} series In pixels.
 * @param {boolean} isCovered
 */
function drawSeries({ entry, points }, isCovered) {
  const { colour, shape } = looks[entry];
  const line = points.map(({ x, y, joins }) => `${joins ? "L" : "M"}${x} ${y}`).join("");
  /** @type {(mark: Mark["mark"], shape: Shape, radius: number) => string} */
  const marks = (mark, shape, radius) => points.filter((it) => it.mark === mark).map((it) => outline(shape, it, radius)).join("");
  const extra = isCovered ? 2 : 0;
  return svg("g", { "data-line": entry }, [
    svg("path", { d: line, ...stroke(entry, 2 + 2 * extra), class: "line" }),
    svg("path", { d: marks("sample", shape, 3), fill: colour, opacity: 0.5, class: "samples" }),
    svg("path", { d: marks("dot", shape, 3 + extra), fill: colour, class: "dots" }),
    svg("path", { d: marks("mean", shape, 8 + extra), fill: colour, stroke: "var(--paper)", "stroke-width": 2, class: "means" }),
    svg("path", { d: marks("cross", "cross", 4 + extra), stroke: colour, "stroke-width": 1.8, class: "crosses" }),
  ]);
}

/** @type {(at: Point, words: string, more?: Attributes) => SVGElement} */
const label = (at, words, more = {}) => svg("text", { ...at, fill: "var(--faint)", ...more }, [words]);

/** @type {(d: string, colour?: string) => SVGElement} */
const rule = (d, colour = "var(--rule)") => svg("path", { d, stroke: colour, fill: "none" });

/**
 * Names each series beside its last point. The names keep that order, and are pushed apart.
 * @param {Series[]} series In pixels.
 * @param {SVGElement[]} groups Their drawings.
 * @param {{ right: number, bottom: number, letters: number }} room
 */
function nameSeries(series, groups, { right, bottom, letters }) {
  const ends = series.map(({ entry, points }, nth) => {
    const end = points[points.length - 1];
    return { entry, end, y: end.y, group: groups[nth] };
  });
  ends.sort((a, b) => a.y - b.y);
  ends.forEach((it, nth) => (it.y = Math.max(it.y, (ends[nth - 1]?.y ?? 0) + 14)));
  ends.reduceRight((below, it) => (it.y = Math.min(it.y, below - 14)), bottom + 14);
  for (const { entry, end, y, group } of ends) {
    const [name, { colour, shape }] = [report.entries[entry], looks[entry]];
    const shortened = name.length > letters ? `${name.slice(0, 4)}…${name.slice(5 - letters)}` : name;
    group.append(
      svg("path", { d: `M${end.x + 5} ${end.y}L${right + 14} ${y}`, stroke: colour, "stroke-width": 0.6, opacity: 0.45 }),
      svg("path", { d: outline(shape, { x: right + 16, y }, 3.5), fill: colour }),
      label({ x: right + 24, y: y + 4 }, shortened, { fill: "var(--ink)" }),
    );
  }
}

/**
 * Makes `picture` tell the nearest of `probes`, and returns the element in which it does.
 * @param {SVGSVGElement} picture
 * @param {Probe[]} probes In pixels.
 * @param {{ top: number, bottom: number, width: number }} frame
 */
function readOut(picture, probes, { top, bottom, width }) {
  const cursor = picture.appendChild(svg("path", { stroke: "var(--ink)", fill: "none" }));
  const readout = html("p", { class: "readout", "aria-live": "polite" });
  let current = 0;
  const hide = () => {
    readout.textContent = "";
    cursor.removeAttribute("d");
  };
  const show = (/** @type {number} */ nth) => {
    current = clamp(nth, 0, probes.length - 1);
    const { x, y, text } = probes[current];
    readout.textContent = text;
    fill(cursor, { d: y === undefined ? `M${x} ${top}V${bottom}` : outline("square", { x, y }, 7) });
    Object.assign(readout.style, x > width / 2 ? { left: "0", right: "" } : { left: "", right: "0" });
  };
  picture.onpointerdown = picture.onpointermove = (event) => {
    const at = pointerIn(picture, event);
    show(leastBy([...probes.keys()], (nth) => Math.hypot(probes[nth].x - at.x, (probes[nth].y ?? at.y) - at.y)));
  };
  // A finger leaves as soon as it is lifted, which is when its owner wants to read.
  picture.onpointerleave = (event) => event.pointerType === "mouse" && hide();
  picture.onfocus = () => show(current);
  picture.onblur = hide;
  picture.onkeydown = (event) => {
    /** @type {Record<string, number | undefined>} */
    const keys = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: probes.length - 1 };
    const wanted = keys[event.key];
    if (wanted === undefined || isBrowserShortcut(event)) return;
    show(wanted);
    event.preventDefault();
  };
  return readout;
}

/**
 * Fills `holder` with a figure.
 * @param {HTMLElement} holder
 * @param {Plot} plot
 */
function plot(holder, { title, note, x, y, series: all, probes, isPair = false }) {
  const series = all.filter(({ points }) => points.length > 0);
  if (series.length === 0) {
    return holder.replaceChildren(html("p", { class: "note" }, [`${title}: no entry that is shown has anything to plot.`]));
  }
  const width = Math.max(320, holder.clientWidth);
  const longest = Math.max(...series.map(({ entry }) => report.entries[entry].length));
  const margin = isPair ? 24 : Math.min(width * 0.34, 28 + 6.6 * longest);
  const height = Math.max(320, 100 + 14 * series.length);
  const [left, right, top, bottom] = [58, width - margin, 46, height - 42];
  const points = series.flatMap((it) => it.points);
  const across = scale(x, points.map((it) => it.x), left, right);
  const up = scale(y, points.map((it) => it.y), bottom, top);

  const middle = { "text-anchor": "middle" };
  const stride = right - left < (x.isLog ? 44 : 24) * across.ticks.length ? 2 : 1;
  const frame = [
    label({ x: 0, y: 16 }, title, { fill: "var(--ink)", "font-size": 15, "font-weight": 600 }),
    label({ x: 0, y: top - 12 }, `↑ ${y.label}`),
    label({ x: (left + right) / 2, y: height - 6 }, x.label ?? "", middle),
    ...up.ticks.flatMap((tick) => [
      rule(`M${left} ${up.place(tick)}H${right}`),
      label({ x: left - 6, y: up.place(tick) + 4 }, y.format(tick), { "text-anchor": "end" }),
    ]),
    ...across.ticks.filter((_, nth) => nth % stride === 0).flatMap((tick) => [
      rule(`M${across.place(tick)} ${bottom}v4`, "var(--faint)"),
      label({ x: across.place(tick), y: bottom + 17 }, x.format(tick), middle),
    ]),
    ...(isPair ? [rule(`M${left} ${bottom}L${right} ${top}`, "var(--faint)")] : []),
  ];
  const placed = series.map(({ entry, points }) => ({
    entry,
    points: points.map((it) => ({ ...it, x: across.place(it.x), y: up.place(it.y) })),
  }));
  const covered = areCovered(placed);
  const groups = placed.map((it, nth) => drawSeries(it, covered[nth]));
  if (!isPair) nameSeries(placed, groups, { right, bottom, letters: Math.floor((margin - 26) / 6.6) });

  const attributes = { viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "img", "aria-label": title, "font-size": 12 };
  const picture = svg("svg", attributes, [...frame, ...groups]);
  const placedProbes = probes.map((it) => ({ ...it, x: across.place(it.x), y: it.y === undefined ? undefined : up.place(it.y) }));
  const readout = readOut(picture, placedProbes, { top, bottom, width });
  const caption = [
    note,
    points.some((it) => it.mark === "cross") && (isPair
      ? "At a cross a run was stopped, so its true time is longer than is shown."
      : "A cross has runs that were stopped, so the truth is higher."),
    covered.includes(true) && "A wide line or a large mark has others lying on it.",
  ].filter(Boolean).join(" ");

  const save = button("Save SVG", { class: "save" }, () => {
    const keys = byId("legend").querySelectorAll("svg");
    const legend = series.map(({ entry }) => ({
      key: keys[entrants.indexOf(entry)],
      words: isPair ? `a board: ${report.entries[entry]} against ${x.label}` : report.entries[entry],
    }));
    const parts = [standalone(picture, { x: 12, y: 8, width, height })];
    savePicture(title, { width: width + 24, height: height + 8, parts, legend, note: caption });
  });
  holder.replaceChildren(html("figure", {}, [picture, readout, save, html("figcaption", { class: "note" }, [caption])]));
}
