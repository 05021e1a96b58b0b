// What a search is doing, and what it knows of a state, in words.
"use strict";

/** @typedef {{ title: string, text: string }} Words */

/** @param {Scored} state */
const sum = ({ g, h }) => `f = g + h = ${count(g)} + ${count(h ?? 0)} = ${count(g + (h ?? 0))}`;

/** @param {Step} step */
const whereabouts = ({ depth, back }) => `${counted(depth, "move")} from the ${back ? "goal" : "start"}`;

/** @param {Step} step */
const side = ({ back }) => (back ? "Backward side" : "Forward side");

/** @type {(step: Step, progress: Progress) => Words} */
function deepening(step, { search, round, done }) {
  const limit = count(step.bound);
  if (step.depth === 0 && round > 1) {
    const tried = count(search.steps[done - 2].bound);
    return {
      title: `Restart with the limit ${limit}`,
      text: `No solution was within ${tried}, so round ${round} begins at the start again.`,
    };
  }
  const text = search.uses_bound
    ? `It follows one path until f passes the limit. Here ${sum(step)}.`
    : `It follows one path as deep as the limit allows, then backs up. It is ${whereabouts(step)}.`;
  return { title: `Round ${round}: the limit is ${limit}`, text };
}

/**
 * By the family of a search.
 * @type {Map<string, (step: Step, progress: Progress) => Words>}
 */
const NARRATORS = new Map(Object.entries({
  iddfs: deepening,
  idastar: deepening,
  /** @type {typeof deepening} */
  bfs: (step, progress) => ({
    title: `Layer ${step.depth}`,
    text: `It expands every state ${whereabouts(step)} before any further one. Its frontier has ${counted(progress.waiting(false), "state")}.`,
  }),
  /** @type {typeof deepening} */
  bidirectional: (step, progress) => ({
    title: `${side(step)}, layer ${step.depth}`,
    text: `It expands the states ${whereabouts(step)}. The forward frontier has ${count(progress.waiting(false))}, and the backward one ${count(progress.waiting(true))}.`,
  }),
  /** @type {typeof deepening} */
  astar: (step) => ({
    title: `f = ${count(step.g + (step.h ?? 0))}`,
    text: `It takes the state of its frontier with the least f. Here ${sum(step)}.`,
  }),
  /** @type {typeof deepening} */
  mm: (step) => ({
    title: side(step),
    text: `It takes the state for which the greater of f and 2g + 1 is least. Here ${sum(step)}.`,
  }),
  /** @type {typeof deepening} */
  regression: (step) => ({
    title: "Backwards, over sets",
    text: `It takes the set of positions with the least f. Here ${sum(step)}.`,
  }),
  /** @type {typeof deepening} */
  dijkstra: ({ g }) => ({
    title: `g = ${count(g)}`,
    text: "It takes the state of its frontier that is the cheapest to reach.",
  }),
  /** @type {typeof deepening} */
  greedy: ({ h }) => ({
    title: `h = ${count(h ?? 0)}`,
    text: "It takes the state of its frontier that looks nearest to the goal, however long the way there.",
  }),
  /** @type {typeof deepening} */
  weightedastar: ({ g, h }) => ({
    title: `g = ${count(g)}, h = ${count(h ?? 0)}`,
    text: "It takes the state of its frontier with the least g + weight × h.",
  }),
}));

/** @type {(progress: Progress) => Words} */
function narrate(progress) {
  const { search, current, isOver, isCut, meeting, repeats } = progress;
  const joined = meeting === undefined ? "" : search.steps.some((it) => it.back)
    ? ` The two sides meet at state ${trace.nodes[meeting].number}, the star.`
    : " The forward side got to the goal alone.";
  if (isOver) {
    const [outcome, ...reasons] = search.result.split(/[:;] /);
    const why = reasons.length > 0 ? `${capital(reasons.join("; "))}. ` : "";
    const again = repeats > 0 && !isCut ? `, ${count(repeats)} of them repeats` : "";
    const rest = isCut ? ` The picture has the first ${count(search.steps.length)}.` : "";
    return { title: capital(outcome), text: `${why}It made ${counted(search.expanded, "expansion")}${again}.${rest}${joined}` };
  }
  if (!current) return { title: "Ready", text: "Nothing is expanded yet." };
  if (joined) return { title: side(current), text: `It expands a state ${whereabouts(current)}.${joined}` };
  const narrator = NARRATORS.get(search.family);
  return narrator?.(current, progress) ?? { title: side(current), text: `It expands a state ${whereabouts(current)}.` };
}

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(node: number, progress: Progress) => string[]} */
function factsOf(node, { known, search, done, isOver, isCut }) {
  const state = known.get(node);
  const isSet = search.family === "regression" && node !== 0;
  const total = search.totals[node];
  const whole = `In the whole search: ${total > 0 ? `expanded ${counted(total, "time")}` : "not expanded"}`;
  const when = !isOver ? " so far" : isCut ? " in the part shown" : "";
  if (!state) return [`Not reached${when || " by this search"}`, ...(isOver && isCut ? [whole] : [])];
  const { g, h, back, times, status } = state;
  const scores = h === null ? [`g = ${count(g)}, h = ∞`, "A dead end"] : [`g = ${count(g)}, h = ${count(h)}, f = ${count(g + h)}`];
  const unbroken = scores.map((it) => it.replaceAll(" = ", "\u00a0=\u00a0"));
  const lines = [...unbroken, `${times > 0 ? `Expanded ${counted(times, "time")}` : "Not expanded"}${when}`];
  if (status === "cut" && h !== null) lines.push(g + h > search.steps[done - 1].bound ? "Past the limit" : "At the limit");
  if (status === "forgotten" && times === 0) lines.push("Reached in an earlier round");
  if (isOver && isCut) lines.push(whole);
  if (back) lines.push(isSet ? "A set: each piece lies along its dotted line" : "Reached from the goal");
  return lines;
}
