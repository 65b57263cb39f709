import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../harness.js";
import { eventually, exported, isInView, open, reads } from "../driver.js";

/** @import { Page } from "playwright-core" */

const PHONES = [
  [320, 568],
  [360, 640],
  [390, 844],
  [844, 390],
  [568, 320],
];

/**
 * Runs the check at each size, from the top of the page.
 * @param {Page} page
 * @param {number[][]} sizes
 * @param {(size: string) => Promise<void>} check
 */
async function atSizes(page, sizes, check) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await eventually(async () => assert.equal(await page.evaluate("innerWidth"), width));
    await page.evaluate(() => scrollTo(0, 0));
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, `${overflow} px too wide at ${width} x ${height}`);
    await check(`${width} x ${height}`);
  }
}

/** The controls on show that are under 44 px either way. A label is the target of its box. */
function smallTargets() {
  const controls = document.querySelectorAll("button, summary, label, [type=range]");
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 43.9;
  return [...controls]
    .filter((control) => isSmall(control.getBoundingClientRect()))
    .map((control) => control.id || control.textContent);
}

/** Whether the sentence runs out of its box, or is cut off by one around it. */
function isSentenceClipped() {
  const text = new Range();
  text.selectNodeContents(document.getElementById("sentence"));
  const { bottom, right } = text.getBoundingClientRect();
  return ["#sentence", "#story", ".player"].some((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return bottom > box.bottom + 1 || right > box.right + 1;
  });
}

test("a phone shows the board, the buttons and the sentence together", async (t) => {
  for (const address of ["#n=8&step=978", `${exported(t, "8")}#step=978`]) {
    const page = await open(t, address);
    await reads(page, "sentence", "(8,1) is attacked");
    await atSizes(page, PHONES, async (size) => {
      for (const part of ["#board", ".transport", "#sentence"])
        assert.ok(await isInView(page, part), `${part} at ${size}`);
      assert.deepEqual(await page.evaluate(smallTargets), [], size);
    });
  }
});

test("the gallery and a message suit a finger too", async (t) => {
  const page = await open(t, "#n=11&typo");
  await page.click("#to-gallery");
  await reads(page, "gallery-note", "The first");
  await atSizes(page, PHONES, async (size) => {
    assert.ok(await isInView(page, "#problem-notice"), size);
    assert.deepEqual(await page.evaluate(smallTargets), [], size);
  });
});

test("a long sentence is whole on a phone, and does not move the buttons", async (t) => {
  const queens = run("solve", "100", "--format", "chess").trim().split(" ");
  const page = await open(t, `#n=100&place=${queens}&step=101`);
  await reads(page, "sentence", "Solution 1,");
  await atSizes(page, PHONES, async (size) => {
    assert.equal(await page.evaluate(isSentenceClipped), false, size);
    assert.ok(await isInView(page, ".transport"), size);
  });
});

test("on a tablet or a projector, the player is in view without scrolling", async (t) => {
  const page = await open(t, "#n=12&step=3000000");
  await reads(page, "progress", "Step 3,000,000");
  const sizes = [
    [768, 1024],
    [1024, 768],
    [1280, 720],
    [1920, 1080],
  ];
  await atSizes(page, sizes, async (size) => assert.ok(await isInView(page, ".player"), size));
});
