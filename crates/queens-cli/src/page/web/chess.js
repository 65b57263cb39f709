// Chess names of squares: a1 is at the bottom left.

import { part } from "./dom.js";
/** @import { Square } from "./model.js" */

/** @type {string[]} the name of each column, which the program writes into the page */
export const FILES = JSON.parse(part("files").textContent ?? "[]");

/** @type {(square: Square, size: number) => string} */
export const chessName = ([row, column], size) => `${FILES[column]}${size - row}`;

/**
 * The square with that name, in either letter case, if it is on the board.
 * @param {string} name
 * @param {number} size
 * @returns {Square | undefined}
 */
export function chessSquare(name, size) {
  const [, file, rank] = name.toLowerCase().match(/^([a-z]+)([1-9]\d*)$/) ?? [];
  const [row, column] = [size - Number(rank), FILES.indexOf(file)];
  return row >= 0 && column >= 0 && column < size ? [row, column] : undefined;
}
