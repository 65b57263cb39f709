// Changing the search: its size, its order, and the queens and blocks on its board.

import { wholeNumber } from "./address.js";
import { chosen, field, part } from "./dom.js";
import { MAX_SIZE, holds, isPlain } from "./model.js";
import { report, showProblems } from "./notices.js";
import { listenToBoard } from "./picking.js";
/** @import { Search, Square } from "./model.js" */

const NO_CONSTRAINTS = { placed: [], blocked: [], rising: [], falling: [] };

/** @param {Search} search */
export function showEditing(search) {
  field("size").valueAsNumber = search.size;
  field(search.byColumns ? "by-columns" : "by-rows").checked = true;
  part("smaller").ariaDisabled = String(search.size <= 1);
  part("larger").ariaDisabled = String(search.size >= MAX_SIZE);
  part("clear").ariaDisabled = String(isPlain(search));
}

/**
 * @param {() => Search} current
 * @param {(change: Partial<Search>) => void} edit
 * @param {() => Promise<Square[] | null>} askForPuzzle
 */
export function listenToEditing(current, edit, askForPuzzle) {
  /**
   * Starts an empty board of that size, and says whether there is such a size.
   * @param {string | number} wish
   */
  const resize = (wish) => {
    const size = wholeNumber(String(wish), 1, MAX_SIZE);
    if (size === undefined)
      showProblems([
        `The size must be a whole number from 1 to ${MAX_SIZE}. The board is as it was.`,
      ]);
    else if (size !== current().size) edit({ size, ...NO_CONSTRAINTS });
    showEditing(current());
    return size !== undefined;
  };

  /** @param {Square[] | null} placed */
  const setPuzzle = (placed) => {
    if (placed) edit({ ...NO_CONSTRAINTS, placed });
    else showProblems(["A board of this size has no solution, and so no puzzle."]);
  };

  listenToBoard(current, (square, withOtherTool) => edit(marked(current(), square, withOtherTool)));
  field("size").onchange = () => resize(field("size").value);
  // This runs before the player hears the key, so Space plays the board whose size was typed.
  field("size").onkeydown = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (resize(field("size").value)) field("size").blur();
    else event.stopPropagation();
  };
  part("smaller").onclick = () => resize(current().size - 1);
  part("larger").onclick = () => resize(current().size + 1);
  part("order").onchange = () => edit({ byColumns: field("by-columns").checked });
  part("clear").onclick = () => isPlain(current()) || edit(NO_CONSTRAINTS);
  part("puzzle").onclick = () => askForPuzzle().then(setPuzzle).catch(report);
}

/**
 * Puts a queen or a block on the square, or removes the one that is there.
 * @param {Search} search
 * @param {Square} square
 * @param {boolean} withOtherTool
 * @returns {Partial<Search>}
 */
function marked({ placed, blocked }, square, withOtherTool) {
  /** @param {Square[]} squares */
  const without = (squares) => squares.filter((other) => !holds([square], other));
  if (holds(placed, square) || holds(blocked, square))
    return { placed: without(placed), blocked: without(blocked) };
  const isQueen = (chosen("tool") === "queen") !== withOtherTool;
  return isQueen ? { placed: [...placed, square] } : { blocked: [...blocked, square] };
}
