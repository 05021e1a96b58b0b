// The page of `trace`, used in a lecture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, centre, has, open, records, saved, slide, stopClock } from "./browser.js";

const entries = ["bfs", "bidirectional:sides=alternate", "iddfs", "astar"];
const lines = records(slide("trace --puzzle tiles --json --html trace.html", "413726058"));
const stepsOf = (entry) => lines.filter((it) => it.strategy === entry);
const marbles = slide("generate --size 7x7 --length 5 --seed 8");
slide("trace --html marbles.html", marbles);

const panel = (page, entry) => page.locator(".panel").filter({ has: page.getByText(entry, { exact: true }) });
const goTo = (page, step) => page.locator("#transport input").fill(String(step));
const tiles = (board) => board.locator("text").evaluateAll((all) => {
  const cells = Array(9).fill(0);
  all.forEach((it) => (cells[3 * Math.floor(it.getAttribute("y")) + Math.floor(it.getAttribute("x"))] = it.textContent));
  return cells.join("");
});

test("by default the searches differ, and one that does not is explained", async () => {
  const page = await open("trace.html");
  assert.deepEqual(await page.locator(".panel figcaption b").allTextContents(), entries);
  await has(page.locator(".twin"), /idastar has no panel.*what astar does.*never has to start again/);

  slide("trace --strategy bfs,bidirectional,iddfs:bound=on,idastar --html twins.html", marbles);
  await has(panel(await open("twins.html"), "bidirectional").locator(".twin"), /what bfs does.*never took a step backwards/);
});

test("each panel says what its search is doing", async () => {
  const page = await open("trace.html");
  const says = (entry, pattern) => has(panel(page, entry).locator(".sentence"), pattern);
  await goTo(page, 3);
  await says("bfs", /^Layer 1 .* frontier has 4 states/);
  await says("astar", /g \+ h = 2 \+ 4 = 6/);
  for (const [nth, { side }] of stepsOf(entries[1]).entries()) {
    await goTo(page, nth + 1);
    await says(entries[1], new RegExp(`^${side} side`, "i"));
  }
  const bidirectional = panel(page, entries[1]);
  await says(entries[1], /meet at state \d+/);
  assert.equal(await bidirectional.locator(".meeting").count(), 1);
  const [ahead, behind] = await Promise.all([".frontier:not(.backward)", ".frontier.backward"].map((kind) =>
    bidirectional.locator(kind).first().evaluate((it) => [getComputedStyle(it).stroke, it.getAttribute("d").includes("A")])));
  assert.ok(ahead[0] !== behind[0] && ahead[1] !== behind[1], "in colour and in shape");

  for (const [nth, { depth, bound }] of stepsOf(entries[2]).slice(0, 25).entries()) {
    await goTo(page, nth + 1);
    await says(entries[2], new RegExp(depth === 0 && nth > 0 ? `^Restart with the limit ${bound} ` : `the limit is ${bound} `));
  }
});

test("a state is inspected by pointer, by touch and by keyboard", async () => {
  const page = await open("trace.html#step-67");
  const facts = (entry) => panel(page, entry).locator(".facts");
  await page.mouse.move(...await centre(panel(page, "bfs").locator("[data-state='0']")));
  await has(facts("astar"), /state 0g\s=\s0, h\s=\s6, f\s=\s6\nExpanded 1 time/);
  await has(facts(entries[2]), /Expanded 6 times/);
  assert.equal(await tiles(panel(page, "astar").locator(".board")), "413726058");

  await page.mouse.move(0, 0);
  await panel(page, entries[2]).locator(".graph").focus();
  await page.keyboard.press("ArrowUp");
  await has(facts(entries[2]), /^Inspecting state \d+g\s=\s4,/);
  await page.keyboard.press("Escape");
  await has(facts(entries[2]), /^State \d+g\s=\s5,/);

  const phone = await open("trace.html#step-20", PHONE);
  await phone.touchscreen.tap(...await centre(panel(phone, "astar").locator("[data-state='2']")));
  await has(panel(phone, "astar").locator(".facts"), /^Inspecting state 2g\s=\s1, h\s=\s7, f\s=\s8\nNot expanded/);
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("with costs, g is a cost", async () => {
  slide("trace --puzzle tiles --cost heavy --strategy astar --html costs.html", "413726058");
  await has((await open("costs.html#step-3")).locator(".facts"), /g\s=\s11,/);
});

test("a state that is only reached backwards has a board, and lies by its distance from the goal", async () => {
  const hard = "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";
  for (const [options, board] of [["--puzzle marble", marbles], ["--puzzle tiles --max-nodes 40", hard]]) {
    const steps = records(slide(`trace ${options} --strategy ${entries[1]} --json --html back.html`, board));
    const page = await open("back.html");
    const heights = new Map();
    for (const [nth, { side, depth }] of steps.entries()) {
      if (side === "forward" || depth === 0) continue;
      await goTo(page, nth + 1);
      assert.ok((await page.locator(".board text").count()) >= 2);
      heights.set(depth, await page.locator(".graph .ring").evaluate((it) => it.getBBox().y));
    }
    const rows = [...heights.values()];
    assert.deepEqual(rows, rows.toSorted((a, b) => b - a));
    assert.ok(rows.length > 0);
  }
});

test("it ends with the results, and each search plays its own solution", async () => {
  const page = await open("marbles.html");
  assert.ok(!(await page.isVisible("#results")));
  await page.keyboard.press("End");
  assert.equal(await page.locator("#results dd", { hasText: "solved in 5 moves" }).count(), 5);
  for (const entry of ["bfs", "astar"]) {
    const rows = slide(`solve --strategy ${entry} --show`, marbles).trim().split("\n").slice(-7).map((it) => it.trim().split(/ +/).at(-1));
    const y = rows.findIndex((row) => row.includes("B"));
    const blue = await panel(page, entry).locator(".board .blue").evaluate((it) => [it.cx, it.cy].map(({ baseVal }) => baseVal.value - 0.5));
    assert.deepEqual(blue, [rows[y].indexOf("B"), y], entry);
  }
  await stopClock(page);
  for (let turns = 0; turns < 6; turns++) await page.click("[aria-label=Slower]");
  await panel(page, "astar").locator(".play").click();
  await page.clock.runFor(2100);
  await has(panel(page, "astar").locator(".facts"), /^Move 1 of 5/);
  await has(page.locator("#position"), /The end/);
});

test("an unsolvable board says why", async () => {
  for (const [options, board, why] of [
    ["--puzzle tiles", "123456870", /parity/],
    ["--strategy bfs", "#####\n#RBO#\n#####", /every state that can be reached is expanded/i],
    ["--strategy astar", "######\n#RB#O#\n######", /lower bound shows/],
  ]) {
    slide(`trace ${options} --html none.html`, board);
    const page = await open("none.html");
    await page.keyboard.press("End");
    await has(page.locator(".sentence").first(), why);
    await has(page.locator("#results"), why);
  }
});

test("a large search says how much is shown, and keeps its outcome", async () => {
  slide("trace --puzzle tiles --strategy bfs,bidirectional,iddfs:bound=off,astar --html large.html", "867254301");
  const page = await open("large.html");
  const [, steps] = (await page.textContent("#position")).match(/of ([\d,]+)/);
  await has(page.locator("#cut"), new RegExp(`up to ${steps} expansions`));
  await page.keyboard.press("End");
  await has(panel(page, "bfs").locator(".sentence"), /^Stopped by the node limit/);
  await has(panel(page, "astar").locator(".sentence"), /^Solved in 31 moves/);
  assert.equal(await tiles(panel(page, "astar").locator(".board")), "123456780");
});

test("Space plays after a click on any button, and presses one that was tabbed to", async () => {
  const page = await open("trace.html");
  for (const button of ["#transport .next", "#zoom button >> nth=1"]) {
    await page.click(button);
    await page.keyboard.press("Space");
    await has(page.locator("#transport .play"), /Pause/);
    await page.keyboard.press("Space");
    await has(page.locator("#transport .play"), /Play/);
  }
  await has(page.locator("#zoom"), /zoom 2×/);
  await page.focus("#zoom button >> nth=1");
  await page.keyboard.press("Space");
  await has(page.locator("#zoom"), /zoom 4×/);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("it has a speed, a zoom, a link to a step and a picture to save", async () => {
  const page = await open("trace.html#step-9");
  await has(page.locator("#position"), /^Step 9 of 67/);
  await stopClock(page);
  await page.click("[aria-label=Faster]");
  await page.click("#transport .play");
  await page.clock.runFor(1100);
  await page.click("#transport .play");
  await page.clock.runFor(1000);
  await has(page.locator("#position"), /^Step 15 of/);
  assert.ok(page.url().endsWith("#step-15") && (await page.getAttribute("#link", "href")).endsWith("#step-15"));

  const width = async () => (await page.locator(".graph").first().boundingBox()).width;
  const before = await width();
  await page.click("[aria-label='Zoom in']");
  assert.equal(await width(), 2 * before);

  const picture = await saved(page, page.locator(".save"));
  await has(picture.locator("svg").first(), /^bfs.*Layer 3.*backward frontier.*Step 15 of 67/);
  assert.equal(await picture.locator(".expanded").first().getAttribute("fill"), "rgb(0, 68, 170)");
});

test("on a board that is cut, what is said of a state agrees with the lines of JSON", async () => {
  const all = records(slide("trace --puzzle tiles --strategy bfs,iddfs,astar --max-nodes 9000 --json --html cut.html", "867254301"));
  const page = await open("cut.html");
  const shown = Number((await page.textContent("#position")).match(/of ([\d,]+)/)[1].replace(",", ""));
  await page.keyboard.press("End");
  await page.locator(".graph").first().focus();
  let later = 0;
  for (const key of [..."UUDDDDDDDDDDDDDDRRDDLLDDDDDD"].map((it) => ({ U: "Up", D: "Down", L: "Left", R: "Right" })[it])) {
    await page.keyboard.press(`Arrow${key}`);
    for (const entry of ["bfs", "iddfs", "astar"]) {
      const facts = await panel(page, entry).locator(".facts").textContent();
      const node = Number(/state (\d+)/.exec(await panel(page, entry).locator(".facts b").textContent())[1]);
      const steps = all.filter((it) => it.strategy === entry);
      const [part, whole] = [steps.slice(0, shown), steps].map((some) => some.filter((it) => it.node === node).length);
      assert.match(facts, part > 0 ? new RegExp(`Expanded ${part} times? in the part shown`) : /Not (reached|expanded) in the part shown/);
      assert.match(facts, new RegExp(`In the whole search: ${whole > 0 ? `expanded ${whole} time` : "not expanded"}`));
      later += Number(part === 0 && whole > 0);
    }
  }
  assert.ok(later > 0);
  await has((await saved(page, page.locator(".save"))).locator("svg").first(), /shows only the beginning/);
});

test("a state at the limit is not past it", async () => {
  slide("trace --puzzle tiles --strategy iddfs --html limit.html", "413726058");
  const page = await open("limit.html#step-1");
  await page.mouse.click(...await centre(page.locator(".graph .cut").first()));
  await has(page.locator(".sentence"), /the limit is 1 /);
  await has(page.locator(".facts"), /f\s=\s1\nNot expanded so far\nAt the limit/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await has(page.locator("#position"), /^Step 2 of/);
});

test("a set shows where each vehicle may be, and says so", async () => {
  slide("trace --puzzle rush-hour --strategy regression --html sets.html", "BBB.....C..#AAC.....D.....D.EE......");
  const page = await open("sets.html#step-1");
  assert.deepEqual([...new Set(await page.locator("text.reach").allTextContents())].sort(), [..."BCDE"]);
  const cells = await page.locator("text.reach").evaluateAll((all) => all.map((it) => ["x", "y"].map((name) => Math.floor(it.getAttribute(name))).join()));
  assert.equal(new Set(cells).size, cells.length);
  await has(page.locator("#intro"), /or in a regression a set of positions/);
  await has(page.locator(".facts"), /A set: each piece/);
  await has(page.locator(".terms"), /A\+2 takes A two cells.*a mark is a set of positions/);
});

test("on a laptop the goal is marked, the boards are in view, and the graphs stay in place", async () => {
  const page = await open("trace.html", { viewport: { width: 1366, height: 650 } });
  const graph = panel(page, "astar").locator(".graph");
  const box = await graph.boundingBox();
  for (const step of [1, 3, 13, 14, 40, 68]) {
    await goTo(page, step);
    assert.deepEqual(await graph.boundingBox(), box);
    const { y, height } = await panel(page, "astar").locator(".board").boundingBox();
    const sentence = await panel(page, "astar").locator(".sentence").boundingBox();
    assert.ok(height >= 140 && y + height <= 650 && sentence.y + sentence.height <= 650, JSON.stringify([height, sentence]));
  }
  await page.mouse.click(...await centre(graph.locator(".goals")));
  assert.equal(await tiles(panel(page, "astar").locator(".board")), "123456780");
});

test("a notice above the panels does not push their texts out of the window", async () => {
  slide("trace --puzzle tiles --strategy bidirectional,idastar --html notice.html", "867254301");
  for (const height of [650, 800, 1000]) {
    const page = await open("notice.html#step-300", { viewport: { width: 1280, height } });
    const sentence = await panel(page, "idastar").locator(".sentence").boundingBox();
    assert.ok(sentence.y + sentence.height <= height, JSON.stringify([height, sentence]));
  }
});

test("no state that was generated is ever called not reached", async () => {
  slide("trace --puzzle tiles --strategy iddfs,idastar --html rounds.html", "867254301");
  slide("trace --strategy iddfs,idastar --html few-rounds.html", marbles);
  for (const address of ["rounds.html", "few-rounds.html"]) {
    const page = await open(address);
    const denied = await page.evaluate(`trace.searches.flatMap((search) => [9, 99, 999, 9999].flatMap((step) => {
      const progress = new Progress(search, step);
      const generated = search.steps.slice(0, step).flatMap((it) => it.next);
      return generated.filter(({ node }) => factsOf(node, progress)[0].startsWith("Not reached"));
    }))`);
    assert.deepEqual(denied, []);
  }
});

test("halves that have not met are drawn as far apart as is proved", async () => {
  slide("trace --puzzle tiles --strategy bidirectional --max-nodes 5000 --html apart.html", "867254301");
  const page = await open("apart.html");
  await has(page.locator("#gap"), /may be further apart/);
  assert.ok(await page.evaluate("layout.rows.filter((row) => row.length === 0).length") >= 5);
});

test("on a phone the way out of inspecting is on the screen", async () => {
  const page = await open("trace.html", PHONE);
  await page.touchscreen.tap(...await centre(panel(page, "astar").locator(".graph")));
  const { y, height } = await page.locator("#release").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
});
