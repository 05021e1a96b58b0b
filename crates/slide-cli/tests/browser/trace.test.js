// The page of `trace`, used in a lecture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, open, slide } from "./browser.js";

const board = "4 1 3\n7 2 6\n0 5 8";
const entries = "bfs,bidirectional:sides=alternate,iddfs:bound=off";
const lines = slide(`trace --puzzle tiles --strategy ${entries} --json --html trace.html`, board)
  .trim().split("\n").map(JSON.parse);

test("the searches step side by side, each to its own end", async () => {
  const page = await open("trace.html");
  const panels = page.locator(".panel");
  assert.deepEqual(await panels.locator("figcaption b").allTextContents(), entries.split(","));
  await page.click("#next");
  await page.keyboard.press("ArrowRight");
  await has(page.locator("#position"), /^Step 2 of/);
  for (const [nth, entry] of entries.split(",").entries()) {
    const { node } = lines.filter((it) => it.strategy === entry)[1];
    await has(panels.nth(nth).locator(".status"), new RegExp(`^State ${node}\n`));
    assert.equal(await panels.nth(nth).locator(".node.current").count(), 1);
  }
  assert.ok((await panels.first().locator(".node.frontier").count()) > 0);
  assert.equal(await panels.first().locator(".board text").count(), 8);

  await page.keyboard.press("End");
  const counts = (kind) => panels.evaluateAll((all, kind) => all.map((it) => it.querySelectorAll(kind).length), kind);
  assert.deepEqual(await counts(".node.solution"), [7, 7, 7]);
  assert.deepEqual((await counts(".node.backward")).map(Boolean), [false, true, false]);
  assert.deepEqual((await counts(".node.repeated")).map(Boolean), [false, false, true]);
  await has(panels.last().locator(".status"), /solved in 6 moves/);
  await has(panels.last().locator("figcaption"), new RegExp(` ${lines.filter((it) => it.strategy.startsWith("iddfs")).length} expanded`));
});

test("it plays and scrubs, on a phone too", async () => {
  const page = await open("trace.html", { viewport: { width: 390, height: 700 } });
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("step").valueAsNumber >= 2);
  await page.locator("#step").fill("1");
  await has(page.locator("#position"), /^Step 1 of/);
  await has(page.locator("#play"), /Play/);
  assert.deepEqual(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth]), [0, 390]);
});

test("a large search shows its beginning, and says so", async () => {
  slide("trace --puzzle tiles --strategy bfs --html large.html", "8 6 7 2 5 4 3 0 1");
  const page = await open("large.html");
  await has(page.locator("#cut"), /only the beginning/);
  await page.keyboard.press("End");
  await has(page.locator(".status"), /It goes on to 100,000 expansions/);
});
