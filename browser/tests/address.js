import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickSquare,
  eventually,
  exported,
  hashOf,
  isAt,
  open,
  queensOn,
  reads,
  textOf,
  visit,
} from "../driver.js";

test("a bookmark brings back the position and the step", async (t) => {
  const page = await open(t, "#n=11&block=1.1&falling=9");
  await clickSquare(page, 6, 6);
  await page.click("text=By columns");
  for (const solution of [1, 2, 3]) {
    await page.keyboard.press("n");
    await reads(page, "sentence", `Solution ${solution},`);
  }
  const step = await page.inputValue("#scrubber");
  await isAt(page, `#n=11&place=6.6&block=1.1&falling=9&by=columns&step=${step}`);
  const bookmarked = await open(t, await hashOf(page));
  await reads(bookmarked, "sentence", await textOf(page, "sentence"));
  assert.equal(await queensOn(bookmarked), await queensOn(page));
});

test("the address follows the step while it plays", async (t) => {
  const page = await open(t, "#n=12");
  await page.uncheck("#pause");
  await page.fill("#speed", "7");
  await page.click("#play");
  const shownStep = async () => Number(await page.inputValue("#scrubber"));
  const addressStep = async () => Number((await hashOf(page)).match(/step=(\d+)/)?.[1]);
  for (let round = 0; round < 3; round++) {
    const step = await shownStep();
    await eventually(async () => assert.ok((await addressStep()) > step));
  }
  assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  await visit(page, "#n=5&step=3");
  await reads(page, "progress", "Step 3 of");
  await isAt(page, "#n=5&step=3");
});

test("squares may be written as on the command line", async (t) => {
  const page = await open(t, "#n=4");
  for (const [given, kept] of [
    ["#place=b4,D5&block=1:1", "#n=8&place=5.2,4.4&block=1.1"],
    ["#n=9&place=5:2 a1&place=2.9", "#n=9&place=5.2,9.1,2.9"],
    ["#n=8&base=0&place=b4,0:0", "#n=8&base=0&place=4.1,0.0"],
    ["#n=27&place=aa27&rising=53", "#n=27&place=1.27&rising=53"],
  ]) {
    await visit(page, given);
    await isAt(page, kept);
    assert.equal(await textOf(page, "problems"), "");
  }
});

test("each fault in an address is explained, as text, and the rest is kept", async (t) => {
  const page = await open(t, "#n=4");
  for (const [given, kept, ...named] of [
    ["#n=6&place=b4,i9,4.4&step=2", "#n=6&place=3.2,4.4&step=2", "“i9” is left out"],
    ["#place=<b>1</b>.1,a0,1.2.3,5.2", "#n=8&place=5.2", "“<b>1</b>.1”", "“a0”", "“1.2.3”"],
    ["#n=5&plaec=b4&block=a1", "#n=5&block=5.1", "no field “plaec”"],
    ["#n=7&by=colums&step=-1", "#n=7", "rows or columns", "“-1”"],
    ["#n=101&base=2&falling=16,15", "#n=8&falling=15", "0 to 100", "0 or 1", "1 to 15"],
    ["#n=5&n=6", "#n=5", "one value"],
  ]) {
    await visit(page, given);
    await isAt(page, kept);
    const problems = await page.locator("#problems li").allInnerTexts();
    assert.equal(problems.length, named.length, String(problems));
    for (const [index, words] of named.entries())
      assert.ok(problems[index].includes(words), problems[index]);
  }
  await page.click("#dismiss");
  assert.equal(await page.isVisible("#problem-notice"), false);
});

test("an exported file takes only the step from its address", async (t) => {
  const page = await open(t, `${exported(t, "4")}#n=5&step=31`);
  await reads(page, "outcome", "The recording ends at the first solution.");
  assert.equal(await textOf(page, "problems"), "The address has no field “n”. It takes step.");
});

test("a reload keeps the theme and the speed, in an exported file too", async (t) => {
  for (const address of ["#n=4", exported(t, "4")]) {
    const page = await open(t, address);
    const isDark = () => page.evaluate(() => document.documentElement.matches(".dark"));
    const wasDark = await isDark();
    await page.click("#theme");
    await page.fill("#speed", "5");
    await page.reload();
    await reads(page, "speed-name", "15/s");
    assert.equal(await isDark(), !wasDark);
    await page.keyboard.press("+");
    await page.reload();
    await reads(page, "speed-name", "30/s");
  }
});
