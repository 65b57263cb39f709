// The state in the address, such as #n=8&place=5.2,4.4&by=columns&step=12.

import { chessSquare } from "./chess.js";
import { MAX_SIZE } from "./model.js";
/** @import { Search, Square } from "./model.js" */

const FIELDS = ["n", "place", "block", "rising", "falling", "by", "base", "step"];

/**
 * The number that the text spells, if it is whole and within the limits.
 * @param {string} text
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(text, least, most) {
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  return number >= least && number <= most ? number : undefined;
}

/**
 * A square as `row.column`, `row:column` or a chess name, if it is on the board.
 * @param {string} text
 * @param {number} size
 * @param {number} base
 * @returns {Square | undefined}
 */
function readSquare(text, size, base) {
  const numbers = text.split(/[.:]/).map((part) => wholeNumber(part, base, base + size - 1));
  if (numbers.length !== 2) return chessSquare(text, size);
  const [row, column] = numbers;
  return row === undefined || column === undefined ? undefined : [row - base, column - base];
}

/** The fields of an address. What cannot be read is left out, and noted in `problems`. */
class Fields {
  /** @type {string[]} */
  problems = [];
  #values;

  /**
   * @param {string} hash
   * @param {string[]} names those that the page takes
   */
  constructor(hash, names) {
    const given = [...new URLSearchParams(hash.slice(1))];
    this.#values = given.filter(([name]) => names.includes(name));
    for (const [name] of given.filter(([name]) => !names.includes(name)))
      this.problems.push(`The address has no field “${name}”. It takes ${names.join(", ")}.`);
  }

  /**
   * The different items of a list, which may be given in several fields of that name.
   * @template T
   * @param {string} name
   * @param {string} expected what an item should be, in words
   * @param {(text: string) => T | undefined} read
   * @returns {T[]}
   */
  all(name, expected, read) {
    const lists = this.#values.filter(([other]) => other === name).map(([, list]) => list);
    /** @type {Map<string, T>} */
    const items = new Map();
    for (const text of lists.flatMap((list) => list.split(/[,\s]/)).filter(Boolean)) {
      const item = read(text);
      if (item !== undefined) items.set(String(item), item);
      else this.#leaveOut(name, expected, text);
    }
    return [...items.values()];
  }

  /**
   * The value of a field that has only one.
   * @template T
   * @param {string} name
   * @param {string} expected
   * @param {(text: string) => T | undefined} read
   */
  one(name, expected, read) {
    const [text, ...others] = this.#values.filter(([other]) => other === name).map(([, v]) => v);
    for (const other of others) this.#leaveOut(name, "one value", other);
    const value = text === undefined ? undefined : read(text);
    if (text !== undefined && value === undefined) this.#leaveOut(name, expected, text);
    return value;
  }

  /** @type {(name: string, expected: string, text: string) => void} */
  #leaveOut = (name, expected, text) =>
    void this.problems.push(
      `In the address, “${name}” takes ${expected}, so “${text}” is left out.`,
    );
}

/**
 * Reads as much of the address as makes sense, and says what is wrong with the rest.
 * @param {string} hash
 * @param {Search} [recorded] the search of an exported file, whose address holds only the step
 * @returns {{search: Search, step: number, problems: string[]}}
 */
export function readAddress(hash, recorded) {
  const fields = new Fields(hash, recorded ? ["step"] : FIELDS);
  const search = recorded ?? readSearch(fields);
  const step = fields.one("step", "a whole number", (text) => wholeNumber(text, 0, Infinity)) ?? 0;
  return { search, step, problems: fields.problems };
}

/**
 * @param {Fields} fields
 * @returns {Search}
 */
function readSearch(fields) {
  const sizes = `a whole number from 0 to ${MAX_SIZE}`;
  const size = fields.one("n", sizes, (text) => wholeNumber(text, 0, MAX_SIZE)) ?? 8;
  const base = fields.one("base", "0 or 1", (text) => wholeNumber(text, 0, 1)) ?? 1;
  const order = fields.one("by", "rows or columns", (text) => text.match(/^(rows|columns)$/)?.[0]);
  const onBoard = `squares of the ${size} x ${size} board, as chess names or row:column`;
  /** @param {string} name */
  const squares = (name) => fields.all(name, onBoard, (text) => readSquare(text, size, base));
  const most = base + 2 * size - 2;
  /** @param {string} name */
  const diagonals = (name) =>
    fields
      .all(name, `whole numbers from ${base} to ${most}`, (text) => wholeNumber(text, base, most))
      .map((number) => number - base);
  return {
    size,
    base,
    placed: squares("place"),
    blocked: squares("block"),
    rising: diagonals("rising"),
    falling: diagonals("falling"),
    byColumns: order === "columns",
  };
}

/**
 * @param {Search | null} search null where the page has only one
 * @param {number} step
 */
export function addressOf(search, step) {
  if (!search) return `#step=${step}`;
  /** @param {number} index */
  const shown = (index) => index + search.base;
  /** @param {Square[]} squares */
  const list = (squares) => squares.map((square) => square.map(shown).join(".")).join();
  const fields = Object.entries({
    n: String(search.size),
    base: search.base === 0 && "0",
    place: list(search.placed),
    block: list(search.blocked),
    rising: search.rising.map(shown).join(),
    falling: search.falling.map(shown).join(),
    by: search.byColumns && "columns",
    step,
  });
  return `#${fields.flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join("&")}`;
}
