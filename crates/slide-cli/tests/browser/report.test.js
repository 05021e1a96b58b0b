// The page of `compare`, used as a teacher would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, has, open, slide } from "./browser.js";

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
  const last = runs.trim().split("\n").map(JSON.parse).filter((it) => it.board === 7);
  const page = await open("stopped.html");
  await has(page.locator("#unanswered"), /1 board that no entry answered/);
  await has(page.locator("#boards option").last(), new RegExp(`shorter than ${Math.max(...last.map((it) => it.lower_bound))} moves`));
  const bfs = page.locator("#by-length [data-line='0']").first();
  const crosses = (await bfs.locator(".crosses").getAttribute("d")).split("M").length - 1;
  assert.equal((await bfs.locator(".line").getAttribute("d")).split("L").length, 6 - crosses);
  assert.ok(crosses > 0 && (await page.locator("#scatter .crosses").getAttribute("d")));
  await page.fill("#number", "7");
  await has(page.locator("#position"), /no solution to step through/);
  assert.ok(!(await page.isVisible("#next")));
});

test("in print every column fits, and a plot saves with its title, legend and colours", async () => {
  const page = await open("all.html", { viewport: { width: 700, height: 900 } });
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".save").first().click()]);
  const picture = readFileSync(await download.path(), "utf8");
  assert.match(picture, /^<svg xmlns[^]*>Time<[^]*>pathfinding-bidirectional</);
  assert.ok(picture.includes("#0072b2") && !picture.includes("var("));

  await page.emulateMedia({ media: "print" });
  const { x, width } = await page.locator("th:text('vs first')").first().boundingBox();
  assert.ok(x + width <= 700 && (await page.locator("th:text('wall')").first().isVisible()));
  assert.ok((await page.pdf()).length > 10_000);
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

test("a phone shows names and times together, in the dark too", async () => {
  const page = await open("all.html", { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  const { x, width } = await page.locator("th:text('vs first')").first().boundingBox();
  assert.ok(x + width <= 390);
  const seen = await page.evaluate(() => [document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor]);
  assert.deepEqual(seen, [390, "rgb(20, 24, 31)"]);
});

test("every puzzle steps to its goal, the list follows, and Space does not scroll", async () => {
  for (const [puzzle, length] of [["marble", 9], ["tiles", 4], ["rush-hour", 4], ["klotski", 50]]) {
    slide(`compare --puzzle ${puzzle} --strategy bfs --html one.html`, slide(`generate --puzzle ${puzzle} --length ${length}`));
    const page = await open("one.html");
    const start = await page.innerHTML("#picture");
    await page.click("#next");
    await page.keyboard.press("End");
    await has(page.locator("#position"), new RegExp(`^Move ${length} of ${length}: .* Won!`));
    assert.notEqual(await page.innerHTML("#picture"), start);
    const [list, move] = await Promise.all(["#moves", "#moves .current"].map((it) => page.locator(it).boundingBox()));
    assert.ok(move.y + move.height <= list.y + list.height + 1);
    assert.equal(Boolean(await page.getAttribute("#picture .goal", "d")), ["rush-hour", "klotski"].includes(puzzle));
    const scrolled = await page.evaluate(() => scrollY);
    await page.keyboard.press("Space");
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
