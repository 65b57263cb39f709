// The board, as SVG whose unit is one square. No text of the user's goes into its markup.

import { FILES } from "./chess.js";
import { field, find } from "./dom.js";
import { ATTACKED, BACKTRACK, PLACE, SOLUTION, holds, isSolved, oriented } from "./model.js";
/** @import { Frame, Search, Square, Step } from "./model.js" */

/** @type {(shape: string, square: number[], look?: string) => string} */
const piece = (shape, [row, column], look = shape) =>
  `<use href="#${shape}" class="${look}" x="${column}" y="${row}"/>`;

/** @type {(from: number[], to: number[], look: string) => string} */
const ray = (from, to, look) =>
  `<path class="${look}" d="M${from[1] + 0.5} ${from[0] + 0.5}L${to[1] + 0.5} ${to[0] + 0.5}"/>`;

/** @type {(id: string, markup: string[]) => void} */
const fill = (id, markup) => void (find(id, SVGElement).innerHTML = markup.join(""));

/** @param {number} size */
const chequers = (size) => `<rect width="${size}" height="${size}" fill="url(#chequers)"/>`;

/**
 * A small picture of a solution.
 * @param {number[]} columns
 */
export function thumbnail(columns) {
  const dots = columns.map((column, row) => `M${column + 0.5} ${row + 0.5}h0`).join("");
  const size = columns.length;
  return `<svg viewBox="0 0 ${size} ${size}" aria-hidden="true">${chequers(size)}<path class="dots" d="${dots}"/></svg>`;
}

/**
 * Draws what stays the same during a search.
 * @param {Search} search
 */
export function drawGround({ size, base, blocked, rising, falling }) {
  const margin = Math.max(size, 1) / 18;
  const side = size + 2 * margin;
  const board = find("board", SVGElement);
  board.setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  board.style.setProperty("--weight", String(Math.max(1, size / 12)));
  const rows = [...Array(size).keys()];
  const excluded = [
    ...rising.flatMap((number) => rows.map((row) => [row, number - row])),
    ...falling.flatMap((number) => rows.map((row) => [row, row + size - 1 - number])),
  ].filter(([, column]) => column >= 0 && column < size);
  fill("ground", [
    chequers(size),
    `<g font-size="${margin * 0.62}">${edgeLabels(size, base, margin).join("")}</g>`,
    ...excluded.map((square) => piece("hatch", square)),
    ...blocked.map((square) => piece("wall", square)),
  ]);
  fill("verdict", []);
  fill("cursor", []);
}

/**
 * Column and row numbers along the top and the left; chess files and ranks along the other sides.
 * @param {number} size
 * @param {number} base
 * @param {number} margin
 */
function edgeLabels(size, base, margin) {
  const stride = size <= 20 ? 1 : size <= 60 ? 5 : 10;
  const [before, after] = [-margin / 2, size + margin / 2];
  // A shift centres the text. Chromium rounds its baselines to whole units, which here are squares.
  /** @type {(look: string, x: number, y: number, text: string | number) => string} */
  const label = (look, x, y, text) =>
    `<text class="${look}" x="${x}" y="${y}" dy="0.35em">${text}</text>`;
  /** @param {number} first the number of index 0 */
  const labelled = (first) =>
    [...Array(size).keys()].filter((index) => (index + first) % stride === 0);
  return [
    ...labelled(base).flatMap((index) => [
      label("number", index + 0.5, before, index + base),
      label("number", before, index + 0.5, index + base),
    ]),
    ...labelled(1).flatMap((index) => [
      label("file", index + 0.5, after, FILES[index]),
      label("rank", after, size - index - 0.5, index + 1),
    ]),
  ];
}

/**
 * Marks each conflict among the placed queens or, if they solve the board, each queen.
 * @param {Search} search
 * @param {Step[]} conflicts
 */
export function drawVerdict(search, conflicts) {
  const solving = isSolved(search, conflicts) ? search.placed : [];
  fill("verdict", [...conflicts.flatMap(rejection), ...solving.map(approval)]);
}

/** @param {number[]} square */
const approval = (square) => piece("outline", square, "outline good");

/** @param {Step} step */
function rejection([kind, row, column, , byRow, byColumn]) {
  const outline = piece("outline", [row, column], "outline bad");
  if (kind !== ATTACKED) return [outline];
  return [
    outline,
    ray([byRow, byColumn], [row, column], "attack"),
    piece("ring", [byRow, byColumn]),
  ];
}

/**
 * @param {Search} search
 * @param {Frame} frame
 */
export function drawFrame(search, { path, history }) {
  const step = history.at(-1);
  const standing = path.map((at, line) => oriented(search, line, at));
  const found = standing.filter((queen) => !holds(search.placed, queen));
  const queens = [...search.placed, ...found];
  fill("marks", [
    ...(field("shade").checked ? shading(search.size, queens) : []),
    ...(step ? stepMarks(search, step, standing) : []),
  ]);
  fill("queens", [
    ...search.placed.map((queen) => piece("given", queen, "crown given")),
    ...found.map((queen) => piece("crown", queen)),
  ]);
}

/**
 * The square of this step, and a cross on each that its line has tried before.
 * @param {Search} search
 * @param {Step} step
 * @param {Square[]} standing
 */
function stepMarks(search, step, standing) {
  const [kind, row, column] = step;
  if (kind === SOLUTION) return standing.map(approval);
  const [line, at] = oriented(search, row, column);
  /** @type {(line: number, count: number) => string[]} */
  const crosses = (line, count) =>
    search.placed.some((queen) => oriented(search, ...queen)[0] === line)
      ? []
      : Array.from({ length: count }, (_, at) => piece("cross", oriented(search, line, at)));
  const tried = crosses(line, at);
  if (kind === PLACE) return [...tried, approval([row, column])];
  if (kind !== BACKTRACK)
    return [...tried, ...rejection(step), piece("cross", [row, column], "cross bad")];
  const exhausted = line + 1 < search.size ? crosses(line + 1, search.size) : [];
  return [
    ...tried,
    ...exhausted,
    piece("outline", [row, column], "outline back"),
    piece("crown", [row, column], "ghost"),
  ];
}

/**
 * The lines along which the queens attack, out to the edges.
 * @param {number} size
 * @param {Square[]} queens
 */
function shading(size, queens) {
  const far = size - 1;
  return queens.flatMap(([row, column]) => {
    const [upLeft, downRight] = [Math.min(row, column), far - Math.max(row, column)];
    const [upRight, downLeft] = [Math.min(row, far - column), Math.min(far - row, column)];
    return [
      ray([row, 0], [row, far], "reach"),
      ray([0, column], [far, column], "reach"),
      ray([row - upLeft, column - upLeft], [row + downRight, column + downRight], "reach"),
      ray([row - upRight, column + upRight], [row + downLeft, column - downLeft], "reach"),
    ];
  });
}

/** @param {Square} square the one that the arrow keys have chosen */
export function drawCursor(square) {
  fill("cursor", [piece("outline", square)]);
}
