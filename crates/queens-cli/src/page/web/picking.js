// Choosing a square of the board, with a pointer or with the keys.

import { drawCursor } from "./board.js";
import { find, releaseFocus, write } from "./dom.js";
import { fullName } from "./story.js";
/** @import { Search, Square } from "./model.js" */

/** @type {Record<string, Square | undefined>} */
const CURSOR_MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * Reports the squares that are clicked, or chosen with the arrow keys and Enter.
 * @param {() => Search} current
 * @param {(square: Square, secondary: boolean) => void} onPick
 */
export function listenToBoard(current, onPick) {
  const board = find("board", SVGSVGElement);
  /** @type {Square} */
  let cursor = [0, 0];
  /** @param {Square} move */
  const moveCursor = ([down, right]) => {
    const { size } = current();
    const clamp = (/** @type {number} */ index) => Math.max(0, Math.min(index, size - 1));
    cursor = [clamp(cursor[0] + down), clamp(cursor[1] + right)];
    drawCursor(cursor);
    write("cursor-name", fullName(current(), ...cursor));
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    event.preventDefault();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      board.getScreenCTM()?.inverse(),
    );
    if (Math.min(x, y) < 0 || Math.max(x, y) >= current().size) return;
    onPick([Math.floor(y), Math.floor(x)], event.shiftKey || event.type === "contextmenu");
  };
  board.tabIndex = 0;
  board.addEventListener("click", click);
  board.addEventListener("contextmenu", click);
  // A click takes no focus, so the arrow keys go on stepping. A size being typed takes effect.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    releaseFocus();
  });
  board.addEventListener("focus", () => moveCursor([0, 0]));
  board.addEventListener("keydown", (event) => {
    const move = CURSOR_MOVES[event.key];
    if ((!move && event.key !== "Enter") || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    // The board may have shrunk under the cursor, so even Enter moves it first.
    moveCursor(move ?? [0, 0]);
    if (move || current().size === 0) return;
    onPick(cursor, event.shiftKey);
    drawCursor(cursor);
  });
}
