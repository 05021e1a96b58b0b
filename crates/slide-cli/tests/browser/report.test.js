// The page of `compare`, used as a teacher would.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, centre, folder, has, open, records, saved, slide, stopClock } from "./browser.js";

const boards = slide("generate --length 1..20 --count 40 --seed 1");
slide("compare --html usual.html", boards);
slide("compare --html all.html --strategy all --max-nodes 300", boards);

test("the result is a sentence, and values can be read by pointer and by keyboard", async () => {
  const page = await open("usual.html");
  await has(page.locator("#verdict"), /wins: the next|Too close to call/);
  const plot = page.locator("#by-length figure").nth(1);
  await plot.locator("svg").focus();
  await page.keyboard.press("End");
  await has(plot.locator(".readout"), /^20 moves, 2 boards\n.*\(1×\)\n[^]*iddfs: [\d.]+( k)? \([\d.]+×\)/);
  await plot.locator("svg").hover({ position: { x: 60, y: 100 } });
  await has(plot.locator(".readout"), /^1 move,/);
});

test("lines are labelled, keep their looks from page to page, and follow the legend", async () => {
  const looks = (page) => page.locator("#legend button").evaluateAll((all) =>
    all.map((it) => [it.textContent, ...["stroke", "stroke-dasharray"].map((name) => it.querySelector("path").getAttribute(name))]));
  const page = await open("all.html");
  const all = await looks(page);
  assert.equal(new Set(all.map((it) => it.slice(1).join())).size, all.length);
  assert.deepEqual(all.slice(0, 5), await looks(await open("usual.html")));

  const lines = page.locator("#coverage [data-line]");
  assert.deepEqual((await lines.locator("text").allTextContents()).sort(), all.map(([name]) => name).sort());
  await page.locator("#legend button").first().hover();
  assert.equal(await page.locator("#coverage .dimmed").count(), all.length - 1);
  await page.locator("#legend button").first().click();
  assert.equal(await lines.count(), all.length - 1);
});

test("what was stopped is said, and no line runs through it", async () => {
  const tiles = slide("generate --puzzle tiles --length 4..24 --count 6") + "\n0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1";
  const runs = slide("compare --puzzle tiles --strategy bfs,idastar --max-nodes 5000 --json --html stopped.html", tiles);
  const last = records(runs).filter((it) => it.board === 7);
  const page = await open("stopped.html");
  await has(page.locator("#left-out"), /1 board that no entry answered/);
  await has(page.locator("#boards option").last(), new RegExp(`shorter than ${Math.max(...last.map((it) => it.lower_bound))} moves`));
  const bfs = page.locator("#by-length [data-line='0']").first();
  const crosses = (await bfs.locator(".crosses").getAttribute("d")).match(/M/g).length / 2;
  assert.equal((await bfs.locator(".line").getAttribute("d")).split("L").length, 6 - crosses);
  assert.ok(crosses > 0 && (await page.locator("#scatter .crosses").getAttribute("d")));
  await page.fill("#number", "7");
  await has(page.locator("#position"), /not known whether it can be solved/);
  assert.ok(!(await page.isVisible(".next")));
});

test("every term and every option is explained", async () => {
  const page = await open("all.html");
  const titles = await page.locator("table").first().locator("thead th").allTextContents();
  assert.deepEqual(await page.locator(".terms").first().locator("dt").allTextContents(), titles);
  await has(page.locator(".terms").first(), /expanded States.*stored The most.*geometric mean: multiply.*95% interval The range/);
  await has(page.locator("#entries"), /table=256MiB remembers/);
  assert.doesNotMatch(await page.innerText("body"), /(algorithm|program)'s own/);
});

test("only a board that was proved unsolvable is said to have no solution", async () => {
  const deep = slide("generate --length 15");
  for (const [options, board, leftOut, said] of [
    ["--max-moves 10", deep, /too deep for the move limit/, /may have a longer solution/],
    ["--puzzle tiles --timeout 5ms", "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1", /no entry answered/, /not known/],
    ["--puzzle marble", slide("generate --unsolvable"), /with no solution/, /has no solution/],
  ]) {
    slide(`compare ${options} --strategy bfs --html none.html`, board);
    const page = await open("none.html");
    await has(page.locator("#left-out b"), leftOut);
    await has(page.locator("#position"), said);
  }
});

test("with costs and a quick entry, quality is plotted against time", async () => {
  const tiles = slide("generate --puzzle tiles --length 12..20 --count 9");
  const runs = records(slide("compare --puzzle tiles --cost heavy --strategy astar,greedy --json --html quick.html", tiles));
  const product = (entry) => runs.filter((it) => it.strategy === entry).reduce((all, it) => all * it.cost, 1);
  const excess = ((product("greedy") / product("astar")) ** (1 / 9)).toFixed(2);
  const page = await open("quick.html");
  await has(page.locator("#verdict"), new RegExp(`${excess}× the cheapest`));
  assert.equal(await page.locator(".badge").count(), 0);
  await has(page.locator("#by-length"), /moves in a cheapest solution/);
  assert.deepEqual(await page.locator("#pair option:checked").allTextContents(), ["astar", "greedy"]);
  await page.focus("#quality svg");
  let told = "";
  for (let marks = runs.length + 2; marks > 0; marks--) {
    told += await page.textContent("#quality .readout");
    await page.keyboard.press("ArrowRight");
  }
  assert.match(told, new RegExp(`greedy, all boards\\n[^×]* ${Number(excess)}× the best`));
});

test("a touch shows the values of the point that was touched", async () => {
  const page = await open("usual.html", PHONE);
  const plot = page.locator("#by-length figure").first();
  for (const length of ["15", "5"]) {
    const [x, y] = await centre(plot.locator("text").getByText(length, { exact: true }));
    await page.touchscreen.tap(x, y - 100);
    await has(plot.locator(".readout"), new RegExp(`^${length} moves,`));
  }
});

test("at any width no figure is cut off or hidden, and no column is all zeros", async () => {
  for (const width of [390, 800, 1280]) {
    const page = await open("all.html", { viewport: { width, height: 800 } });
    const cells = await page.locator("table").first().locator("td[data-title]:not(.empty)").evaluateAll((all) =>
      all.map((it) => ({ title: it.dataset.title, text: it.textContent, right: it.getBoundingClientRect().right })));
    assert.ok(cells.every(({ right }) => 0 < right && right <= width));
    const titles = await page.locator("table").first().locator("thead th").allTextContents();
    assert.deepEqual(titles.slice(1).filter((title) => !cells.some((it) => it.title === title && it.text !== "0")), []);
    assert.ok(titles.includes("solved") && titles.includes("stopped"));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("lines that coincide both show", async () => {
  const plot = (await open("usual.html")).locator("#by-length figure").nth(1);
  const [under, over] = await Promise.all([0, 1].map((entry) =>
    plot.locator(`[data-line='${entry}'] .line`).evaluate((it) => [it.getAttribute("d"), Number(it.getAttribute("stroke-width"))])));
  assert.equal(under[0], over[0], "bfs and bidirectional expand as much");
  assert.ok(under[1] >= over[1] + 4);
});

test("the colours stay apart without red or green cones, in the dark too", async () => {
  // Machado, Oliveira and Fernandes (2009), for protanopia and deuteranopia.
  const eyes = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  ];
  const seen = (colour, eye) => {
    const light = colour.match(/\d+/g).map((it) => (it / 255) ** 2.2);
    return eye.map((row) => 255 * Math.max(0, row.reduce((sum, it, nth) => sum + it * light[nth], 0)) ** (1 / 2.2));
  };
  for (const colorScheme of ["light", "dark"]) {
    const page = await open("usual.html", { colorScheme });
    const colours = await page.locator("#legend path:first-child").evaluateAll((all) => all.map((it) => getComputedStyle(it).stroke));
    for (const eye of eyes) {
      const points = colours.map((it) => seen(it, eye));
      const gaps = points.flatMap((one, nth) => points.slice(0, nth).map((other) => Math.hypot(...one.map((it, at) => it - other[at]))));
      assert.ok(gaps.length === 10 && Math.min(...gaps) > 75, `${colorScheme}: ${gaps}`);
    }
  }
});

test("every plot saves with its title, a legend and its colours", async () => {
  const page = await open("all.html");
  const names = await page.locator("#legend button").allTextContents();
  const picture = await saved(page, page.locator("#coverage .save"));
  assert.deepEqual((await picture.locator(":root > g > text").allTextContents()).slice(0, -1), names);
  assert.equal(await picture.locator(".key path").first().getAttribute("stroke"), "rgb(0, 68, 170)");
  const scatter = await saved(page, page.locator("#scatter .save"));
  await has(scatter.locator(":root"), /^Time on each board.*a board: .* against .*Above the diagonal/);
});

test("in print every column fits", async () => {
  const page = await open("all.html");
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 700, height: 900 });
  const { x, width } = await page.locator("td[data-title='vs first']").first().boundingBox();
  assert.ok(x + width <= 700 && (await page.pdf()).length > 10_000);
});

test("an address scrolls to its board, or says that there is none", async () => {
  const page = await open("usual.html#board-7");
  const isInView = async (selector) => Math.abs((await page.locator(selector).boundingBox()).y - 450) < 450;
  await has(page.locator("#outcome"), /^Board 7 /);
  assert.ok((await isInView("#outcome")) && !(await page.isVisible("#missing")));
  await page.evaluate(() => {
    scrollTo(0, 0);
    location.hash = "#board-99";
  });
  await page.getByText("has no board 99").waitFor();
  assert.ok(await isInView("#missing"));
});

test("a board is found by its number, and is still there after Back", async () => {
  const page = await open("usual.html");
  await page.fill("#number", "10");
  const picture = await page.innerHTML("#picture");
  await page.goto("about:blank");
  await page.goBack();
  await has(page.locator("#outcome"), /^Board 10 /);
  assert.deepEqual([await page.innerHTML("#picture"), await page.inputValue("#number")], [picture, "10"]);
});

test("every puzzle steps to its goal, the list follows, and Space does not scroll", async () => {
  for (const [puzzle, length] of [["marble", 9], ["tiles", 4], ["rush-hour", 4], ["klotski", 50]]) {
    slide(`compare --puzzle ${puzzle} --strategy bfs --html one.html`, slide(`generate --puzzle ${puzzle} --length ${length}`));
    const page = await open("one.html");
    await stopClock(page);
    const start = await page.innerHTML("#picture");
    await page.click(".next");
    await page.keyboard.press("End");
    await has(page.locator("#position"), new RegExp(`^Move ${length} of ${length}: .* Won!`));
    assert.notEqual(await page.innerHTML("#picture"), start);
    const [list, move] = await Promise.all(["#moves", "#moves .current"].map((it) => page.locator(it).boundingBox()));
    assert.ok(move.y + move.height <= list.y + list.height + 1);
    assert.equal(Boolean(await page.getAttribute("#picture .goal", "d")), ["rush-hour", "klotski"].includes(puzzle));
    const scrolled = await page.evaluate(() => scrollY);
    await page.keyboard.press("Space");
    await has(page.locator(".play"), /Pause/);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
    await has(page.locator("#scatter"), /takes two entries/);
  }
});

test("names stay text", async () => {
  for (const name of ["<b>&.txt", "<!--<script>"]) writeFileSync(join(folder, name), boards);
  slide("compare <b>&.txt <!--<script> --strategy bfs --html names.html");
  const page = await open("names.html");
  await has(page.locator("#files"), /^<b>&\.txt, <!--<script>$/);
  await has(page.locator("#boards option").first(), /^Board 1 \(<b>&\.txt\): solved/);
});

test("a mean in the plot of quality is the table's, and names its boards", async () => {
  const tiles = slide("generate --puzzle tiles --size 3x3 --length 4..24 --count 9");
  slide("compare --puzzle tiles --strategy bfs,greedy --max-nodes 20000 --html weak.html", tiles);
  const page = await open("weak.html");
  const cell = (entry, title) => page.locator(`tr:has([data-entry='${entry}']) [data-title='${title}']`).first().textContent();
  await page.focus("#quality svg");
  let told = "";
  for (let marks = 20; marks > 0; marks--) {
    told += await page.textContent("#quality .readout");
    await page.keyboard.press("ArrowRight");
  }
  const excess = /greedy, all boards\n[^×]* ([\d.]+)× the best/.exec(told)[1];
  assert.ok(excess > 1.1 && Math.abs(excess - (await cell("greedy", "over best"))) < 0.006, told);
  assert.match(told, new RegExp(`bfs, the ${await cell("bfs", "finished")} boards that it solved`));
  await has(page.locator("body"), /quick entry does not promise.*manhattan estimates by adding.*way that the blank goes.*A state's f is/s);
  await has(page.locator(".terms").first(), /mean peak The most memory .* as a mean/);
});

test("among many entries lines stay thin, and one can be shown alone", async () => {
  const page = await open("all.html");
  const widths = await page.locator(".line").evaluateAll((all) => all.map((it) => Number(it.getAttribute("stroke-width"))));
  assert.ok(Math.max(...widths) <= 6);
  await page.selectOption("#alone", { label: "astar alone" });
  assert.deepEqual(await page.locator("#coverage [data-line] text").allTextContents(), ["astar"]);
  assert.deepEqual(await page.locator("#legend [aria-pressed=true]").allTextContents(), ["astar"]);
  await page.selectOption("#alone", { label: "all entries" });
  assert.equal(await page.locator("#legend [aria-pressed=false]").count(), 0);
});

test("the board shown first has a link, and on a phone every control is large enough to tap", async () => {
  const page = await open("usual.html", PHONE);
  await page.tap("#link");
  assert.ok(page.url().endsWith(`#board-${await page.inputValue("#number")}`));
  const small = await page.locator("button, select, input, summary, a, #moves span").evaluateAll((all) =>
    all.filter((it) => it.offsetParent && Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML));
  assert.deepEqual(small, []);
});

test("before and after has a point for each board", async () => {
  const runs = records(slide("compare --strategy bfs --json", boards));
  const set = (label, factor) => runs.map((it) => JSON.stringify({ ...it, label, cpu_seconds: it.cpu_seconds * factor }));
  slide("report - --html change.html", [...set("before", 1), ...set("after", 2)].join("\n"));
  const page = await open("change.html");
  await has(page.locator("#verdict"), /bfs@after is slower than bfs@before: it takes 2.0× as long/);
  const marks = (await page.getAttribute("#change .samples", "d")).match(/M/g);
  assert.equal(marks.length, runs.length);
  await page.focus("#change svg");
  await has(page.locator("#change .readout"), /^bfs@after, board \d+\n2× the time of bfs@before/);
});

test("the mean of quality leaves out boards with no solution, in its time too", async () => {
  const runs = records(slide("compare --strategy bfs,greedy --json", `${boards}\n${slide("generate --unsolvable")}`));
  const timed = runs.map((it) => JSON.stringify({ ...it, cpu_seconds: it.length === null ? 1e9 : 0.002 }));
  slide("report - --html solved.html", timed.join("\n"));
  const page = await open("solved.html");
  await page.focus("#quality svg");
  let told = "";
  for (let marks = 90; marks > 0; marks--) {
    told += await page.textContent("#quality .readout");
    await page.keyboard.press("ArrowRight");
  }
  assert.match(told, /greedy, the 40 boards that it solved\n2 ms/);
});

test("boards of two files that share a number are told apart", async () => {
  for (const [file, length] of [["first", 3], ["second", 9]]) {
    writeFileSync(join(folder, file), slide(`generate --length ${length} --count 3`));
    slide(`compare ${file} --strategy bfs --log ${file}.log`);
  }
  slide("report first.log second.log --html files.html");
  const page = await open("files.html");
  for (const label of ["Board 3 (second): solved in 9 moves", "Board 3 (first): solved in 3 moves"]) {
    await page.selectOption("#boards", { label });
    await page.reload();
    assert.equal(await page.textContent("#outcome"), label);
  }
});

test("boards that were lost or slowed most are named, and stay in a sample that says it is one", async () => {
  const [run] = records(slide("compare --strategy bfs --json", boards));
  const stopped = { outcome: "stopped", stopped_by: "time", length: null, moves: [] };
  const after = (board) => ({ cpu_seconds: board === 1234 ? 0.04 : 0.002, ...(board === 778 && stopped) });
  const set = (label, more) => Array.from({ length: 2500 }, (_, nth) => JSON.stringify({ ...run, label, board: nth + 1, ...more(nth + 1) }));
  slide("report - --html lost.html", [...set("before", () => ({ cpu_seconds: 0.001 })), ...set("after", after)].join("\n"));
  const page = await open("lost.html");
  await has(page.locator("#verdict"), /slowed most: 1234 \(40×\).*no longer finishes 1 board: 778/s);
  await has(page.locator("#change"), /a sample of [\d,]+ of the 2,500 boards.*At a cross a run was stopped/);
  await has(page.locator("#boards"), /Board 778 .*Board 1234 /);
});

test("a cross in a scatter plot does not say which way the truth lies, and many entries stay a table", async () => {
  const page = await open("all.html");
  await page.selectOption("#across", { label: "iddfs" });
  await has(page.locator("#scatter"), /its true time is longer/);
  assert.doesNotMatch(await page.textContent("#scatter"), /higher/);
  assert.doesNotMatch(await page.locator(".fitted").first().getAttribute("class"), /cards/);
});
