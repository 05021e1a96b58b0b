// One kind of plot: marks for each entry, a label on each line, values on hover and focus.
"use strict";

function scaled(value, units) {
  if (value >= 999.5 && units.length > 1) return scaled(value / 1000, units.slice(1));
  return `${Number(value.toPrecision(3)).toLocaleString("en")} ${units[0]}`.trim();
}
const seconds = (value) => scaled(value * 1e9, ["ns", "µs", "ms", "s"]);
const bytes = (value) => scaled(value, ["B", "kB", "MB", "GB"]);
const short = (value) => scaled(value, ["", "k", "M", "G"]);

/** Ticks that enclose `values`, and each value's share of the way along. */
function scale(values, isLog) {
  const warp = isLog ? Math.log10 : (value) => value;
  const [least, most] = [Math.min, Math.max].map((end) => warp(values.reduce((a, b) => end(a, b))));
  const step = [1, 2, 5].flatMap((it) => [0, 1, 2, 3, 4, 5, 6, 7].map((power) => it * 10 ** power))
    .sort((a, b) => a - b).find((it) => (most - least) / it <= 7);
  const first = Math.floor(least / step);
  const last = Math.max(first + 1, Math.ceil(most / step));
  const ticks = Array.from({ length: last - first + 1 }, (_, nth) => (first + nth) * step);
  return {
    ticks: ticks.map((tick) => (isLog ? 10 ** tick : tick)),
    share: (value) => (warp(value) / step - first) / (last - first),
  };
}

/**
 * Fills `holder` with a figure. An axis is `{ label, isLog, format, values }`. A series is
 * `{ entry, points }`, and a point `{ x, y, mark, joins }`: a dot, a cross or no mark, and whether
 * the line leads to it. A probe is `{ x, y, text }`, with no `y` if it is for a whole column.
 */
function plot(holder, { title, x, y, series, probes, hasLabels = true, hasDiagonal = false }) {
  series = series.filter(({ points }) => points.length > 0);
  if (series.length === 0) return holder.replaceChildren(html("p", { class: "note" }, [`${title}: no entry that is shown has anything to plot.`]));
  const width = Math.max(320, holder.clientWidth);
  const longest = Math.max(...series.map(({ entry }) => data.entries[entry].length));
  const labelWidth = hasLabels ? Math.min(width * 0.34, 16 + 6.4 * longest) : 24;
  const height = Math.max(320, hasLabels ? 90 + 14 * series.length : 0);
  const [left, right, top, bottom] = [58, width - labelWidth, 32, height - 42];
  const points = series.flatMap((it) => it.points);
  const across = scale([...points.map((it) => it.x), ...(x.values ?? [])], x.isLog);
  const up = scale([...points.map((it) => it.y), ...(y.values ?? [])], y.isLog);
  const px = (value) => Number((left + across.share(value) * (right - left)).toFixed(1));
  const py = (value) => Number((bottom - up.share(value) * (bottom - top)).toFixed(1));
  const text = (at, words, more = {}) => svg("text", { x: at[0], y: at[1], fill: "var(--faint)", ...more }, [words]);
  const rule = (d, colour = "var(--rule)") => svg("path", { d, stroke: colour, fill: "none" });
  const middle = { "text-anchor": "middle" };

  const parts = [text([0, 16], title, { fill: "var(--ink)", "font-size": 15, "font-weight": 600 })];
  for (const tick of up.ticks) {
    parts.push(rule(`M${left} ${py(tick)}H${right}`), text([left - 6, py(tick) + 4], y.format(tick), { "text-anchor": "end" }));
  }
  const sparse = right - left < 40 * across.ticks.length && x.isLog ? 2 : 1;
  across.ticks.filter((_, nth) => nth % sparse === 0).forEach((tick) => {
    parts.push(rule(`M${px(tick)} ${bottom}v4`, "var(--faint)"), text([px(tick), bottom + 17], x.format(tick), middle));
  });
  parts.push(text([(left + right) / 2, height - 6], x.label, middle));
  if (y.label) parts.push(text([left + 6, top + 14], `↑ ${y.label}`));
  if (hasDiagonal) parts.push(rule(`M${left} ${bottom}L${right} ${top}`, "var(--faint)"));

  // Labels keep the order of the lines' ends, and are pushed apart.
  const ends = series.map((it) => ({ ...it, end: it.points.at(-1), at: py(it.points.at(-1).y) })).sort((a, b) => a.at - b.at);
  ends.forEach((it, nth) => (it.at = Math.max(it.at, (ends[nth - 1]?.at ?? 0) + 14)));
  ends.reduceRight((below, it) => (it.at = Math.min(it.at, below - 14)), bottom + 14);
  for (const { entry, points, end, at } of ends) {
    const { colour } = styles[entry];
    const line = points.map((it) => `${it.joins ? "L" : "M"}${px(it.x)} ${py(it.y)}`).join("");
    const marks = (mark, shape) => points.filter((it) => it.mark === mark).map((it) => `M${px(it.x)} ${py(it.y)}${shape}`).join("");
    const group = svg("g", { "data-line": entry }, [
      svg("path", { d: line, ...stroke(entry), class: "line" }),
      svg("path", { d: marks("dot", "h0"), stroke: colour, "stroke-width": 5, "stroke-linecap": "round" }),
      svg("path", { d: marks("cross", "m-4-4l8 8m0-8l-8 8"), stroke: colour, "stroke-width": 1.6, class: "crosses" }),
    ]);
    if (hasLabels) {
      const name = data.entries[entry];
      const room = Math.floor((labelWidth - 14) / 6.4);
      const label = name.length > room ? `${name.slice(0, 4)}…${name.slice(5 - room)}` : name;
      const leader = { d: `M${px(end.x) + 5} ${py(end.y)}L${right + 10} ${at}`, stroke: colour, "stroke-width": 0.6, opacity: 0.45 };
      group.append(svg("path", leader), text([right + 12, at + 4], label, { fill: colour }));
    }
    parts.push(group);
  }

  const cursor = svg("path", { stroke: "var(--ink)", fill: "none", class: "cursor" });
  const picture = svg("svg", {
    viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "img", "aria-label": title,
    "font-family": "sans-serif", "font-size": 12,
  }, [...parts, cursor]);
  const readout = html("p", { class: "readout", "aria-live": "polite" });
  let current = 0;
  const show = (nth) => {
    const probe = probes[nth];
    readout.textContent = probe?.text ?? "";
    if (!probe) return cursor.removeAttribute("d");
    current = nth;
    const isColumn = probe.y === undefined;
    cursor.setAttribute("d", isColumn ? `M${px(probe.x)} ${top}V${bottom}` : `M${px(probe.x) - 6} ${py(probe.y) - 6}h12v12h-12z`);
    const isLeft = px(probe.x) > width / 2;
    Object.assign(readout.style, { left: isLeft ? "0" : "", right: isLeft ? "" : "0" });
  };
  picture.onpointermove = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const away = (it) => Math.hypot(px(it.x) - at.x, it.y === undefined ? 0 : py(it.y) - at.y);
    show(probes.reduce((best, it, nth) => (away(it) < away(probes[best]) ? nth : best), 0));
  };
  picture.onfocus = () => show(current);
  picture.onpointerleave = picture.onblur = () => show(-1);
  picture.onkeydown = (event) => {
    const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: probes.length - 1 }[event.key];
    if (wanted === undefined || event.altKey) return;
    show(Math.max(0, Math.min(wanted, probes.length - 1)));
    event.preventDefault();
  };
  const save = html("button", { class: "save" }, ["Save SVG"]);
  save.onclick = () => saveSvg(picture, title, hasLabels ? series.map((it) => it.entry) : []);
  holder.replaceChildren(html("figure", {}, [picture, readout, save]));
}

/** A copy that stands alone: with a legend, and with the colours of the page written out. */
function saveSvg(picture, title, entries) {
  const { width, height } = picture.viewBox.baseVal;
  const copy = picture.cloneNode(true);
  const full = height + 16 * entries.length + 8;
  fill(copy, { viewBox: `0 0 ${width} ${full}`, width, height: full }, entries.flatMap((entry, nth) => [
    svg("path", { d: `M58 ${height + 12 + 16 * nth}h30`, ...stroke(entry) }),
    svg("text", { x: 94, y: height + 16 + 16 * nth, fill: "var(--ink)" }, [data.entries[entry]]),
  ]));
  copy.querySelector(".cursor").remove();
  copy.prepend(svg("rect", { width, height: full, fill: "var(--paper)" }));
  const colours = getComputedStyle(document.body);
  const source = new XMLSerializer().serializeToString(copy)
    .replace(/="var\((--\w+)\)"/g, (_, name) => `="${colours.getPropertyValue(name).trim()}"`);
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
  html("a", { href, download: `${title.toLowerCase().replace(/\W+/g, "-")}.svg` }).click();
}
