// Opening the page in a test, and reading what it shows.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, run, serve } from "./harness.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/** In milliseconds. Only a failing test waits this long, so it can allow for a busy machine. */
const PATIENCE = 30_000;

const browser = await launch();
const server = await serve();
after(() => Promise.all([server.stop(), browser.close()]));

/**
 * Opens a page that must raise no error and load nothing from elsewhere.
 * @param {TestContext} t
 * @param {string} address whole, or only its part from `#`
 * @param {BrowserContextOptions} [options]
 */
export async function open(t, address, options) {
  const url = new URL(address, server.url);
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    if (origin !== url.origin && protocol !== "data:") faults.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url.href);
  await reads(page, "progress", "S");
  return page;
}

/**
 * The address of the file that `queens trace --format html` writes.
 * @param {TestContext} t
 * @param {string[]} options
 */
export function exported(t, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "queens-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "trace.html");
  writeFileSync(file, run("trace", ...options, "--format", "html"));
  return pathToFileURL(file).href;
}

/**
 * Tries the assertions until they pass.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(10);
    }
  }
}

/** @type {(page: Page, id: string) => Promise<string>} */
export const textOf = (page, id) =>
  page.evaluate((id) => document.getElementById(id).textContent, id);

/** @type {(page: Page, id: string, start: string) => Promise<void>} waits for the text to start so */
export const reads = (page, id, start) =>
  eventually(async () => assert.equal((await textOf(page, id)).slice(0, start.length), start));

/** @type {(page: Page) => Promise<string>} */
export const hashOf = (page) => page.evaluate(() => location.hash);

/** @type {(page: Page, hash: string) => Promise<void>} waits for the address to end so */
export const isAt = (page, hash) => eventually(async () => assert.equal(await hashOf(page), hash));

/** @type {(page: Page, hash: string) => Promise<void>} as if the address had been edited */
export const visit = (page, hash) => page.evaluate((hash) => void (location.hash = hash), hash);

/** @type {(page: Page) => Promise<string>} the queens on the board, counted from 1 */
export const queensOn = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("#queens .crown")]
      .map((queen) => `${queen.y.baseVal.value + 1}.${queen.x.baseVal.value + 1}`)
      .join(" "),
  );

/** @type {(page: Page, selector: string) => Promise<boolean>} whether all of it is on the screen */
export const isInView = (page, selector) =>
  page.evaluate((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const overhang = Math.max(
      -box.top,
      -box.left,
      box.bottom - innerHeight,
      box.right - innerWidth,
    );
    return box.height > 0 && overhang < 1;
  }, selector);

/** @type {(page: Page, row: number, column: number, options?: object) => Promise<void>} */
export async function clickSquare(page, row, column, options) {
  const { x, y } = await page.evaluate(
    ([row, column]) =>
      new DOMPoint(column - 0.5, row - 0.5)
        .matrixTransform(document.getElementById("board").getScreenCTM())
        .toJSON(),
    [row, column],
  );
  await page.mouse.click(x, y, options);
}

/** @type {(page: Page, text: string) => Promise<void>} leaves the focus in the field */
export async function typeSize(page, text) {
  await page.locator("#size").selectText();
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}
