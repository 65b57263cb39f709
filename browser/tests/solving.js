import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../harness.js";
import {
  clickSquare,
  eventually,
  hashOf,
  isAt,
  isInView,
  open,
  queensOn,
  reads,
  textOf,
  typeSize,
  visit,
} from "../driver.js";

test("places queens, blocks squares, shows conflicts, and undoes with Back", async (t) => {
  const page = await open(t, "#n=8");
  await reads(page, "completions", "92 solutions");
  await clickSquare(page, 5, 2);
  await clickSquare(page, 4, 4);
  await reads(page, "completions", "2 completions");
  await clickSquare(page, 1, 2);
  await reads(page, "sentence", "1 conflict among");
  await reads(page, "completions", "No completion");
  await page.goBack();
  await reads(page, "completions", "2 completions");
  await page.keyboard.press("n");
  await reads(page, "kind", "solution");
  assert.equal(await queensOn(page), "5.2 4.4 1.5 2.1 3.8 6.7 7.3 8.6");
  await clickSquare(page, 2, 1, { button: "right" });
  await reads(page, "completions", "1 completion");
  await page.click("#clear");
  await reads(page, "completions", "92 solutions");
});

test("makes a puzzle with one completion, or says that there is none", async (t) => {
  const page = await open(t, "#n=10&block=1.1");
  await page.click("#puzzle");
  await reads(page, "completions", "1 completion");
  await eventually(async () => assert.match(await hashOf(page), /^#n=10&place=[\d.,]+$/));
  await visit(page, "#n=3");
  await reads(page, "heading", "3 queens");
  await page.click("#puzzle");
  await reads(page, "problems", "A board of this size has no solution");
});

test("the board works by keyboard", async (t) => {
  const page = await open(t, "#n=4");
  await page.focus("#board");
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "Shift+Enter"])
    await page.keyboard.press(key);
  await isAt(page, "#n=4&place=1.2&block=2.2");
  await reads(page, "completions", "1 completion");
});

test("says that a board is solved, but only when it is", async (t) => {
  const page = await open(t, "#n=8&place=1.1,2.5,3.8,4.6,5.3,6.7,7.2,7.2");
  await reads(page, "completions", "1 completion");
  assert.equal(await textOf(page, "kind"), "start");
  await clickSquare(page, 8, 5);
  await reads(page, "kind", "conflict");
  await clickSquare(page, 8, 5);
  await clickSquare(page, 8, 4);
  await reads(page, "sentence", "Solved: 8 queens, and none attacks another.");
  assert.equal(await page.locator("#verdict .good").count(), 8);
});

test("explains every conflict, and the board stays put", async (t) => {
  const page = await open(t, "#n=8&block=h1");
  const boardBox = () => page.locator("#board").boundingBox();
  const before = await boardBox();
  await visit(page, "#n=8&block=h1&place=a1,b2,b7,h1");
  await reads(page, "sentence", "5 conflicts");
  assert.deepEqual(await page.locator("#conflicts li").allTextContents(), [
    "h1 (8,8) is blocked.",
    "b2 (7,2) is attacked by the queen on b7 (2,2), along the column.",
    "a1 (8,1) is attacked by the queen on b2 (7,2), along the rising diagonal.",
    "h1 (8,8) is attacked by the queen on a1 (8,1), along the row.",
    "h1 (8,8) is attacked by the queen on b7 (2,2), along the falling diagonal.",
  ]);
  assert.ok(await isInView(page, "#conflicts li:last-child"));
  assert.deepEqual(await boardBox(), before);
  await page.keyboard.press("ArrowRight");
  await eventually(async () => assert.ok(await page.isVisible("#tree")));
});

test("the files and ranks cross at the square that the command means", async (t) => {
  const page = await open(t, "#n=8");
  for (const [size, file, rank] of [
    [8, "b", "4"],
    [30, "ad", "25"],
  ]) {
    await visit(page, `#n=${size}`);
    await reads(page, "heading", `${size} queens`);
    /** @type {(kind: string, text: string) => Promise<{x: number, y: number}>} */
    const centre = async (kind, text) => {
      const { x, y, width, height } = await page
        .locator(`#board .${kind}:text-is("${text}")`)
        .boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await page.mouse.click((await centre("file", file)).x, (await centre("rank", rank)).y);
    const solution = run("solve", `${size}`, "--place", file + rank, "--format", "columns");
    const row = size + 1 - Number(rank);
    await isAt(page, `#n=${size}&place=${row}.${solution.trim().split(" ")[row - 1]}`);
  }
});

test("a size that is no size is explained, and the position kept", async (t) => {
  const page = await open(t, "#n=8&place=5.2");
  for (const [text, key] of [
    ["0", "Enter"],
    ["8.5", "Tab"],
    ["500", "Space"],
    ["", "Enter"],
  ]) {
    await typeSize(page, text);
    await page.keyboard.press(key);
    await reads(page, "problems", "The size must be a whole number from 1 to 100.");
    assert.ok(await isInView(page, "#problems"));
    assert.equal(await page.inputValue("#size"), "8");
    assert.equal(await hashOf(page), "#n=8&place=5.2");
    assert.equal(await queensOn(page), "5.2");
    await page.keyboard.press("Escape");
    assert.equal(await page.isVisible("#problem-notice"), false);
  }
});

test("a size that was just typed is the one that plays, or takes a queen", async (t) => {
  const page = await open(t, "#n=8");
  await page.fill("#speed", "12");
  await typeSize(page, "5");
  await page.keyboard.press("Space");
  await reads(page, "sentence", "Solution 1, as each row’s column: 1 3 5 2 4.");
  await typeSize(page, "6");
  await clickSquare(page, 1, 1);
  await isAt(page, "#n=6&place=1.1");
});

test("a click counts though the piece under the pointer is drawn again meanwhile", async (t) => {
  const page = await open(t, "#n=8&step=1");
  await reads(page, "progress", "Step 1 of");
  const { x, y, width, height } = await page.locator("#queens .crown").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.keyboard.press("ArrowRight");
  await reads(page, "progress", "Step 2 of");
  await page.mouse.up();
  await isAt(page, "#n=8&place=1.1");
});
