// The current step in words, its line of the algorithm, and the counters.

import { chessName } from "./chess.js";
import { counted, digits, part, write } from "./dom.js";
import { ATTACKED, BACKTRACK, BLOCKED, EXCLUDED, LINE_NAMES, PLACE, SOLUTION } from "./model.js";
import { holds, isSolved, oriented } from "./model.js";
import { FARTHEST_STEP } from "./tape.js";
/** @import { Frame, Search, Step } from "./model.js" */
/** @import { Player } from "./player.js" */

/** @param {Search} search */
const lineWord = (search) => (search.byColumns ? "column" : "row");

/** @type {(search: Search, row: number, column: number) => string} */
export const squareName = ({ base }, row, column) => `(${row + base},${column + base})`;

/** @type {typeof squareName} with the chess name too, for those who place queens by hand */
export const fullName = (search, row, column) =>
  `${chessName([row, column], search.size)} ${squareName(search, row, column)}`;

/**
 * Why a square was turned down.
 * @param {Search} search
 * @param {Step} rejection
 * @param {typeof squareName} name
 */
export function objection(search, [kind, row, column, line, byRow, byColumn], name) {
  const square = name(search, row, column);
  if (kind === BLOCKED) return `${square} is blocked.`;
  if (kind === EXCLUDED) return `${square} is on an excluded ${LINE_NAMES[line]}.`;
  const attacker = name(search, byRow, byColumn);
  return `${square} is attacked by the queen on ${attacker}, along the ${LINE_NAMES[line]}.`;
}

/**
 * What there is to say before the first step.
 * @param {Search} search
 * @param {Step[] | null} conflicts
 * @returns {[kind: string, sentence: string]}
 */
function opening(search, conflicts) {
  if (isSolved(search, conflicts))
    return ["solved", `Solved: ${counted(search.size, "queen")}, and none attacks another.`];
  if (conflicts?.length)
    return ["conflict", `${counted(conflicts.length, "conflict")} among the placed queens.`];
  const line = lineWord(search);
  return ["start", `Press play, and the search fills the board ${line} by ${line}.`];
}

/**
 * @param {Search} search
 * @param {Frame} frame one with a step
 * @returns {[kind: string, sentence: string]}
 */
function tell(search, { history, counters, path, isPreview }) {
  const [step, line] = [history[history.length - 1], lineWord(search)];
  const [kind, row, column] = step;
  const square = squareName(search, row, column);
  if (kind === PLACE) {
    const isGiven = holds(search.placed, [row, column]);
    return [
      "place",
      isGiven ? `${square} holds a given queen.` : `${square} is safe, so a queen goes there.`,
    ];
  }
  if (kind === SOLUTION) {
    const queens = path.map((at, index) => oriented(search, index, at)).sort((a, b) => a[0] - b[0]);
    const columns = queens.map((queen) => queen[1] + search.base).join(" ");
    const name = isPreview ? "From the gallery" : `Solution ${digits(counters.solutions)}`;
    return ["solution", `${name}, as each row’s column: ${columns}.`];
  }
  if (kind !== BACKTRACK) return ["reject", objection(search, step, squareName)];
  const next = path.length + 1;
  if (next === search.size) return ["backtrack", `Take back ${square} to look for more solutions.`];
  const isBarren =
    history.findLast((other, at) => other[0] < ATTACKED && at < history.length - 1)?.[0] === PLACE;
  const reason = isBarren ? "Dead end: no safe square" : "Nothing is left to try";
  return ["backtrack", `${reason} in ${line} ${next + search.base}. Take back ${square}.`];
}

/**
 * Whether the search is over and with what result, wherever the player can go no further.
 * @param {Player} player
 */
function outcome({ frame: { last, path, counters, step }, preview, isAtFrontier }) {
  if (preview) return "";
  const found = counters.solutions ? counted(counters.solutions, "solution") : "no solution";
  if (last && path.length > 0) return "The recording ends at the first solution.";
  if (last) return `The search is over: ${found}.`;
  const unfinished = `The search is not over: ${found} so far.`;
  if (step >= FARTHEST_STEP) return `${unfinished} The page follows it no further.`;
  return isAtFrontier ? `${unfinished} Go to the end again to look further.` : "";
}

/**
 * @param {Player} player
 * @param {Step[] | null} conflicts null until they are known
 */
export function showStory(player, conflicts) {
  const { search, shown: frame } = player;
  const hasBegun = frame.history.length > 0;
  const [kind, sentence] = hasBegun ? tell(search, frame) : opening(search, conflicts);
  const badge = frame.last ? "finished" : kind;
  part("story").dataset.kind = badge;
  write("kind", badge);
  write("outcome", outcome(player));
  write("sentence", sentence);
  part("conflicts").hidden = kind !== "conflict";
  for (const line of part("algorithm").children) {
    line.ariaCurrent = line.getAttribute("data-kind") === kind ? "step" : null;
  }
  for (const word of document.querySelectorAll(".line")) word.textContent = lineWord(search);
  const { placed, rejected, backtracks, solutions } = frame.counters;
  const figures = {
    tried: placed + rejected,
    rejected,
    placed,
    backtracks,
    nodes: placed + 1,
    solutions,
  };
  for (const [id, count] of Object.entries(figures))
    write(id, frame.isPreview ? "–" : digits(count));
}
