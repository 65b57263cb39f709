// Messages on what went wrong. They float over the page, so they are in view wherever it is.

import { part, writeItems } from "./dom.js";

/** @param {string[]} problems they replace those on show */
export function showProblems(problems) {
  writeItems("problems", problems);
  part("problem-notice").hidden = problems.length === 0;
}

/**
 * Shows what went wrong, unless the work was only abandoned.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  showProblems([error instanceof Error ? error.message : String(error)]);
}
