import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, open, reads, textOf } from "../driver.js";

test("a solution in the tree has its number, and a star clear of it", async (t) => {
  const page = await open(t, "#n=4");
  // The canvas has no text to read, so note the labels of each drawing as they are written.
  await page.evaluate(() => {
    const pen = document.getElementById("tree").getContext("2d");
    const { clearRect, fillText } = pen;
    pen.clearRect = (...box) => ((window.labels = []), clearRect.apply(pen, box));
    pen.fillText = (text, x, y) => (
      window.labels.push({ text, x, y }),
      fillText.call(pen, text, x, y)
    );
  });
  /** The number on the last row of the tree, and the star's pixels around it and below it. */
  const lastNode = () => {
    const canvas = document.getElementById("tree");
    const { text, x, y } = window.labels.findLast(({ x, y }) => x > 30 && y > 0.85 * canvas.height);
    const gold = (top) => {
      const { data } = canvas.getContext("2d").getImageData(x - 6, top, 12, 12);
      return data.some((red, at) => at % 4 === 0 && red > 220 && data[at + 2] < 60);
    };
    return { text, isCovered: gold(y - 6), hasStar: gold(y + 14) };
  };
  const expected = { text: "3", isCovered: false, hasStar: true };
  await page.click("text=Near");
  for (const [key, kind] of [
    ["n", "solution"],
    ["ArrowRight", "backtrack"],
  ]) {
    await page.keyboard.press(key);
    await reads(page, "kind", kind);
    assert.deepEqual(await page.evaluate(lastNode), expected);
  }
});

test("Far shows the whole tree for n = 8, rejected squares and all, at any width", async (t) => {
  const page = await open(t, "#n=8&step=17868");
  await page.check("#with-rejected");
  await reads(page, "kind", "finished");
  assert.match(await textOf(page, "tree-extent"), /^latest/);
  await page.click("text=Far");
  await reads(page, "tree-extent", "2,057 nodes");
  await page.setViewportSize({ width: 320, height: 568 });
  await eventually(async () => assert.ok(Number(await page.getAttribute("#tree", "width")) < 320));
  await reads(page, "tree-extent", "2,057 nodes");
});
