// Runs the program that SLIDE names, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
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
  const ran = spawnSync(process.env.SLIDE, line.split(" "), { cwd: folder, input, encoding: "utf8" });
  assert.ok([0, 3].includes(ran.status), ran.stderr ?? ran.error);
  return ran.stdout;
}

export async function open(file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => errors.push(message.text()));
  await page.goto(pathToFileURL(join(folder, file)).href);
  return page;
}

export const has = async (locator, pattern) => assert.match(await locator.textContent(), pattern);
