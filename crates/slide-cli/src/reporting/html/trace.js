// Plays searches side by side on one drawing of the state graph.
"use strict";

const [WIDTH, HEIGHT, MARGIN] = [300, 340, 12];

/** Rows by distance from the start. States that only a backward search met stand above the goal. */
function layOut() {
  const [after, before] = [0, 1].map(() => data.nodes.map(() => []));
  data.edges.forEach(([from, to]) => (after[from].push(to), before[to].push(from)));
  const row = data.nodes.map(() => undefined);
  const spread = (queue, neighbours, by) => {
    for (const node of queue) {
      const fresh = [...new Set(neighbours[node])].filter((it) => row[it] === undefined);
      fresh.forEach((it) => (row[it] = Math.max(1, row[node] + by)));
      queue.push(...fresh);
    }
    return queue;
  };
  row[0] = 0;
  const reached = spread([0], after, 1);
  const backward = data.searches.flatMap(({ steps }) => steps.filter((it) => it.back));
  const bottom = Math.max(...reached.map((it) => row[it])) + Math.max(0, ...backward.map((it) => it.depth)) + 2;
  const goals = backward.filter((it) => it.depth === 0).map((it) => it.node);
  goals.forEach((it) => (row[it] ??= bottom));
  spread([...new Set(goals), ...reached.reverse()], before, -1);

  const rows = [];
  row.forEach((it, node) => (rows[it ?? bottom] ??= []).push(node));
  const at = [];
  rows.forEach((nodes, nth) => {
    // Below the middle of its placed neighbours, so that few edges cross.
    const middle = (node) => {
      const xs = [...before[node], ...after[node]].filter((it) => at[it]).map((it) => at[it][0]);
      return xs.reduce((sum, x) => sum + x, 0) / (xs.length || 1);
    };
    const y = MARGIN + (nth * (HEIGHT - 2 * MARGIN)) / Math.max(1, rows.length - 1);
    nodes.map((node) => [middle(node), node]).sort((a, b) => a[0] - b[0])
      .forEach(([, node], place) => (at[node] = [Number((WIDTH * (place + 0.5) / nodes.length).toFixed(1)), Number(y.toFixed(1))]));
  });
  const widest = Math.max(...rows.flatMap((it) => it.length));
  return { at, radius: Math.max(1.6, Math.min(6, (0.36 * WIDTH) / widest, (0.3 * HEIGHT) / rows.length)) };
}

const { at, radius } = layOut();
const line = (nodes) => nodes.map((node, nth) => `${nth ? "L" : "M"}${at[node]}`).join("");
const allEdges = data.edges.map(line).join("");

/** What a search has done after so many steps. */
function replay({ steps }, done) {
  const times = new Map();
  const [waiting, backward, tree] = [new Set(), new Set(), new Map()];
  steps.slice(0, done).forEach(({ node, parent, back, depth, next }, nth) => {
    // Back at the start: a new iteration, which has forgotten its frontier.
    if (nth > 0 && depth === 0 && !back) [waiting, tree].forEach((it) => it.clear());
    times.set(node, (times.get(node) ?? 0) + 1);
    if (back) backward.add(node);
    tree.set(node, parent);
    waiting.delete(node);
    next.filter((it) => !tree.has(it)).forEach((it) => waiting.add(it));
  });
  return { times, waiting, backward, tree };
}

function panel(search, entry) {
  const circles = at.map(([cx, cy], node) => svg("circle", { cx, cy }, [svg("title", {}, [`State ${data.nodes[node][0]}`])]));
  const [tree, way, ring] = [svg("path", { class: "tree" }), svg("path"), svg("circle", { r: radius + 4, class: "ring" })];
  const graph = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The state graph", class: "graph" },
    [svg("path", { d: allEdges, class: "edges" }), tree, way, ...circles, ring]);
  const [picture, status, total] = [svg("svg", { class: "board", role: "img", "aria-label": "The state's board" }), html("p", { class: "status" }), html("span")];
  byId("panels").append(html("figure", { class: "panel" }, [
    html("figcaption", {}, [html("b", {}, [data.entries[entry]]), total]), graph, html("div", {}, [picture, status]),
  ]));

  return (step) => {
    const { steps, outcome, path } = search;
    const isOver = step > steps.length && outcome !== null;
    const done = Math.min(step, steps.length);
    const current = isOver ? undefined : steps[done - 1];
    const seen = replay(search, done);
    circles.forEach((circle, node) => {
      const times = seen.times.get(node) ?? 0;
      const kinds = {
        current: node === current?.node, solution: isOver && path.includes(node), backward: seen.backward.has(node),
        repeated: times > 1, expanded: times > 0, frontier: seen.waiting.has(node), unseen: true,
      };
      const size = times > 0 ? Math.min(2, 1 + 0.3 * Math.log2(times)) : 0.8;
      fill(circle, { class: `node ${Object.keys(kinds).find((it) => kinds[it])}`, r: radius * size }, []);
    });
    tree.setAttribute("d", [...seen.tree].filter(([, parent]) => parent !== null).map(line).join(""));
    const ancestors = current ? [current.node] : [];
    for (let left = current?.depth ?? 0; left > 0 && Number.isInteger(seen.tree.get(ancestors.at(-1))); left--) {
      ancestors.push(seen.tree.get(ancestors.at(-1)));
    }
    fill(way, { d: line(isOver ? path : ancestors), class: isOver ? "way won" : "way" }, []);
    const shown = current?.node ?? (isOver ? path.at(-1) : undefined) ?? 0;
    fill(ring, { cx: at[shown][0], cy: at[shown][1] }, []);
    const frame = data.nodes[shown][1];
    picture.replaceChildren();
    if (frame !== null) drawBoard(picture, data.film, frame);

    total.textContent = ` ${count(done)} expanded, ${count(done - seen.times.size)} again`;
    const lines = isOver ? [outcome] : current
      ? [`State ${data.nodes[shown][0]}`, `${counted(current.depth, "move")} from the ${current.back ? "goal" : "start"}`, `No solution below ${current.bound}`]
      : ["The start"];
    if (frame === null) lines.push(data.film ? "No picture: it was only reached backwards" : "Too large to draw");
    if (step > steps.length && !isOver) lines.push(`It goes on to ${counted(search.expanded, "expansion")}`);
    status.textContent = lines.join("\n");
  };
}

const panels = data.searches.map(panel);
const last = Math.max(0, ...data.searches.map(({ steps }) => steps.length)) + 1;
const showAll = (step) => {
  byId("position").textContent = step === last ? "The end" : `Step ${count(step)} of ${count(last - 1)}`;
  panels.forEach((show) => show(step));
};
player(document, showAll, (steps) => Math.max(20, Math.min(600, 30000 / steps))).load(last);
