import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, isInView, open, queensOn, reads, textOf } from "../driver.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page) => Promise<number>} which picture has the focus */
const focusedTile = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("#classes button")].indexOf(document.activeElement),
  );

test("the gallery groups the solutions, and leads to each", async (t) => {
  for (const order of ["rows", "columns"]) {
    const page = await open(t, `#n=10&by=${order}`);
    await page.click("#to-gallery");
    await reads(page, "gallery-note", "724 solutions in 92 classes.");
    const tile = page.locator("#classes button").nth(13);
    const columns = await tile.getAttribute("aria-label");
    await tile.click();
    await reads(page, "sentence", "Solution ");
    assert.ok((await textOf(page, "sentence")).endsWith(`: ${columns}.`));
  }
});

test("a solution far into the search for n = 16 is shown without searching for it", async (t) => {
  const page = await open(t, "#n=16");
  await page.click("#to-gallery");
  const tile = page.locator("#classes button").nth(7);
  const columns = await tile.getAttribute("aria-label");
  await tile.click();
  await reads(page, "sentence", `From the gallery, as each row’s column: ${columns}.`);
  await reads(page, "progress", "Not within the first 12,");
  const queens = columns.split(" ").map((column, row) => `${row + 1}.${column}`);
  assert.equal(await queensOn(page), queens.join(" "));
  assert.ok(await isInView(page, "#board"));
  await page.keyboard.press("ArrowRight");
  await reads(page, "progress", "Step 1 of 12,");
  assert.equal(await queensOn(page), "1.1");
});

test("where counting stops early, the figure covers the gallery", async (t) => {
  for (const size of [22, 100]) {
    const page = await open(t, `#n=${size}`);
    await page.click("#to-gallery");
    await page.locator("#classes button").first().waitFor();
    await page.locator("#completions", { hasText: /^(About|At least)/ }).waitFor();
    const text = await textOf(page, "completions");
    const figure = text.match(/^(?:About|At least) (.+) solutions$/)[1];
    const solutions = Number(figure.replaceAll(",", "").replace(" × 10^", "e"));
    assert.ok(solutions >= (await page.locator("#classes button").count()), text);
    assert.ok(size > 22 || text.startsWith("At least") || Math.abs(solutions / 2.69e12 - 1) < 0.3);
    await page.close();
  }
});

test("the focus stays in view through the gallery, and in place at Show more", async (t) => {
  const page = await open(t, "#n=11", { viewport: { width: 390, height: 500 } });
  await page.press("#to-gallery", "Enter");
  await reads(page, "gallery-note", "The first");
  for (let tile = 0; tile < 30; tile++) {
    await page.keyboard.press("Tab");
    assert.equal(await focusedTile(page), tile);
    await eventually(async () => assert.ok(await isInView(page, ":focus"), `picture ${tile}`));
  }
  await page.keyboard.press("Enter");
  await reads(page, "kind", "solution");
  assert.ok(await isInView(page, ":focus"));
  await page.keyboard.press("Enter");
  assert.equal(await focusedTile(page), 29);
  assert.ok(await isInView(page, ":focus"));

  while (await page.isVisible("#more")) {
    const firstNew = await page.locator("#classes button").count();
    await page.press("#more", "Enter");
    await eventually(async () => assert.equal(await focusedTile(page), firstNew));
    assert.ok(await isInView(page, ":focus"));
  }
  await reads(page, "gallery-note", "2,680 solutions in 341 classes.");
});
