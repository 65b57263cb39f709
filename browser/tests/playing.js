import assert from "node:assert/strict";
import { test } from "node:test";
import { run, serve } from "../harness.js";
import {
  eventually,
  exported,
  isAt,
  isInView,
  open,
  queensOn,
  reads,
  textOf,
  typeSize,
} from "../driver.js";

test("steps to the end and back to the start, as the command's trace does", async (t) => {
  const events = run("trace", "4", "--all", "--format", "jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const page = await open(t, "#n=4");
  const boards = [""];
  for (const [index, { event, row, column, by, line }] of events.entries()) {
    await page.keyboard.press("ArrowRight");
    await reads(page, "progress", `Step ${index + 1} of ${events.length}`);
    assert.equal(await page.getAttribute("#algorithm [aria-current]", "data-kind"), event);
    const sentence = await textOf(page, "sentence");
    assert.ok(!row || sentence.includes(`(${row},${column})`), sentence);
    assert.ok(!by || sentence.includes(`(${by.row},${by.column}), along the ${line}.`), sentence);
    assert.equal(await page.locator("#marks .attack").count(), by ? 1 : 0);
    boards.push(await queensOn(page));
  }
  await reads(page, "outcome", "The search is over: 2 solutions.");
  assert.equal(boards[31], "1.2 2.4 3.1 4.3");
  for (let step = events.length - 1; step >= 0; step--) {
    await page.keyboard.press("ArrowLeft");
    await reads(page, "progress", `Step ${step} of`);
    assert.equal(await queensOn(page), boards[step]);
  }
});

test("plays until a solution, and jumps between solutions", async (t) => {
  const page = await open(t, "#n=8");
  await page.fill("#speed", "12");
  await page.click("#play");
  await reads(page, "sentence", "Solution 1, as each row’s column: 1 5 8 6 3 7 2 4.");
  await reads(page, "tried", "876");
  await page.keyboard.press("n");
  await reads(page, "sentence", "Solution 2,");
  await page.keyboard.press("End");
  await reads(page, "nodes", "2,057");
  await page.keyboard.press("p");
  await reads(page, "sentence", "Solution 92,");
  await page.keyboard.press("p");
  await reads(page, "sentence", "Solution 91,");
});

test("plays and scrubs across the pages of the whole tree for n = 10", async (t) => {
  const page = await open(t, "#n=10");
  await page.uncheck("#pause");
  await page.fill("#speed", "12");
  await page.click("#play");
  await reads(page, "progress", "Step 384,412 of 384,412");
  await reads(page, "nodes", "35,539");
  await page.fill("#scrubber", "200000");
  await reads(page, "progress", "Step 200,000 of");
  const lines = run("trace", "10", "--all", "--format", "jsonl").split("\n", 200_000);
  await reads(page, "solutions", String(lines.filter((line) => line.includes("solution")).length));
  const { row, column } = JSON.parse(lines.at(-1));
  assert.ok((await textOf(page, "sentence")).includes(`(${row},${column})`));
});

test("a hopeless jump for n = 50 can be stopped or abandoned", async (t) => {
  const page = await open(t, "#n=50");
  await page.keyboard.press("n");
  await reads(page, "progress", "Searching");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  await reads(page, "progress", "Step 1 of");
  await page.keyboard.press("n");
  await reads(page, "progress", "Searching");
  await typeSize(page, "6");
  await page.keyboard.press("Enter");
  await reads(page, "completions", "4 solutions");
  await reads(page, "progress", "Step 0 of 1,050");
  assert.equal(await textOf(page, "problems"), "");
});

test("Esc and Pause cancel the request of a long jump", async (t) => {
  const page = await open(t, "#n=50");
  await page.keyboard.press("End");
  await reads(page, "outcome", "The search is not over");
  const resting = await textOf(page, "progress");
  // From here on no answer comes, so a request ends only if it is cancelled.
  await page.evaluate(() => {
    window.inFlight = 0;
    window.fetch = (_, { signal }) =>
      new Promise((_, reject) => {
        window.inFlight++;
        signal.onabort = () => (window.inFlight--, reject(signal.reason));
      });
  });
  for (const stop of [() => page.keyboard.press("Escape"), () => page.click("#play")]) {
    await page.keyboard.press("n");
    await reads(page, "progress", "Searching");
    assert.equal(await page.evaluate("inFlight"), 1);
    await stop();
    assert.equal(await page.evaluate("inFlight"), 0);
    await reads(page, "progress", resting);
  }
  await page.keyboard.press("Home");
  await reads(page, "progress", "Step 0 of");
});

test("says whether the search of a large board is over, and with what result", async (t) => {
  const queens = run("solve", "40", "--format", "chess").trim().split(" ");
  const page = await open(t, `#n=40&place=${queens.slice(0, -1)}`);
  await page.keyboard.press("End");
  await reads(page, "kind", "finished");
  assert.equal(await textOf(page, "outcome"), "The search is over: 1 solution.");
  await page.keyboard.press("ArrowLeft");
  await reads(page, "kind", "backtrack");
  assert.equal(await textOf(page, "outcome"), "");

  await typeSize(page, "30");
  await page.keyboard.press("Enter");
  for (const millions of [12, 24]) {
    await page.keyboard.press("End");
    await reads(page, "progress", `Step ${millions},`);
    await reads(page, "outcome", "The search is not over: no solution so far.");
  }
});

test("the exported file plays on its own", async (t) => {
  const page = await open(t, exported(t, "9", "--all", "--by-columns"));
  await page.click("#end");
  await reads(page, "solutions", "352");
  await page.click("#previous");
  await reads(page, "sentence", "Solution 352,");
  await isAt(page, `#step=${await page.inputValue("#scrubber")}`);
  await page.reload();
  await reads(page, "sentence", "Solution 352,");
  assert.equal(await page.isVisible("#size"), false);
});

test("a stopped server is reported in view, and the page carries on once it is back", async (t) => {
  let server = await serve();
  t.after(() => server.stop());
  const page = await open(t, `${server.url.origin}/#n=6`, {
    viewport: { width: 360, height: 640 },
  });
  await reads(page, "completions", "4 solutions");
  await server.stop();
  await page.click("#to-gallery");
  await eventually(async () => assert.ok(await isInView(page, "#offline")));
  assert.equal(await isInView(page, "header"), false);
  server = await serve(server.url.port);
  await reads(page, "gallery-note", "4 solutions in 1 class.");
  assert.equal(await page.isVisible("#offline"), false);
});
