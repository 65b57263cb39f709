// What the program sends; wire.rs is the other half. Rows and columns count from 0.

/** @typedef {[row: number, column: number]} Square */
/**
 * @typedef {object} Search
 * @property {number} size
 * @property {Square[]} placed
 * @property {Square[]} blocked
 * @property {number[]} rising excluded diagonals, by row + column
 * @property {number[]} falling excluded diagonals, by row - column + size - 1
 * @property {boolean} byColumns
 * @property {number} base the number shown for the first row and column
 */
/** @typedef {number[]} Step kind, row, column, line, attacker's row, attacker's column */
/** @typedef {number[]} Path where the queen of each filled row (or column) stands along it */
/** @typedef {{placed: number, rejected: number, backtracks: number, solutions: number}} Counters */
/** @typedef {{counters: Counters, path: Path, last: boolean}} Mark */
/** @typedef {{search: Search, conflicts: Step[], marks: Mark[], pages: Step[][]}} Recording */
/**
 * The search as it stands after some number of steps.
 * @typedef {object} Frame
 * @property {number} step how many steps were made
 * @property {Counters} counters
 * @property {Path} path
 * @property {boolean} last whether the trace ends here
 * @property {Mark} since where `history` begins
 * @property {Step[]} history the latest steps, this one last
 * @property {boolean} [isPreview] a solution shown ahead of the search, with no step or counters
 */

export const PLACE = 0;
export const BACKTRACK = 1;
export const SOLUTION = 2;
export const ATTACKED = 3;
export const BLOCKED = 4;
export const EXCLUDED = 5;

export const LINE_NAMES = ["row", "column", "rising diagonal", "falling diagonal"];
export const MAX_SIZE = 100;

/** @type {Mark} */
export const START = {
  counters: { placed: 0, rejected: 0, backtracks: 0, solutions: 0 },
  path: [],
  last: false,
};

/** @type {Frame} */
export const FIRST_FRAME = { ...START, step: 0, since: START, history: [] };

/** @param {{counters: Counters}} point */
export function stepsTo({ counters }) {
  return counters.placed + counters.rejected + counters.backtracks + counters.solutions;
}

/**
 * Turns (line, place along it) into (row, column), and back.
 * @param {Search} search
 * @param {number} first
 * @param {number} second
 * @returns {Square}
 */
export function oriented(search, first, second) {
  return search.byColumns ? [second, first] : [first, second];
}

/**
 * Where the step's square lies along the line being filled.
 * @param {Search} search
 * @param {Step} step
 */
export function along(search, step) {
  return step[search.byColumns ? 1 : 2];
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function holds(squares, [row, column]) {
  return squares.some((other) => other[0] === row && other[1] === column);
}

/**
 * Whether the placed queens are a whole solution.
 * @param {Search} search
 * @param {Step[] | null} conflicts null until they are known
 */
export function isSolved({ size, placed }, conflicts) {
  return conflicts?.length === 0 && size > 0 && placed.length === size;
}

/** @param {Search} search */
export function isPlain({ placed, blocked, rising, falling }) {
  return [placed, blocked, rising, falling].every((constraints) => constraints.length === 0);
}
