// Runs the program that SLIDE names, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "slide-"));
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
const errors = [];
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(errors, []);
});

/** `line` is split at spaces. */
export function slide(line, input = "") {
  const ran = spawnSync(process.env.SLIDE, line.split(" "), { cwd: folder, input, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok([0, 3].includes(ran.status), ran.stderr ?? ran.error);
  return ran.stdout;
}

export const records = (lines) => lines.trim().split("\n").map((line) => JSON.parse(line));

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };

/** `address` is a file, with any `#fragment`. */
export async function open(address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => errors.push(message.text()));
  await page.goto(`${pathToFileURL(folder)}/${address}`);
  return page;
}

export const has = async (locator, pattern) => assert.match(await locator.textContent(), pattern);

/** Clicks `button`, and opens the picture that it saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  await download.saveAs(join(folder, "saved.svg"));
  assert.doesNotMatch(readFileSync(join(folder, "saved.svg"), "utf8"), /var\(/);
  return open("saved.svg");
}

export async function centre(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** From now on, time passes in the page only by `page.clock.runFor`. */
export async function stopClock(page) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
}
