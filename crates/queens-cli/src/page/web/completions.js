// The number of solutions under the board. The count and the gallery both inform it, so they agree.

import { counted, part, write } from "./dom.js";
import { isPlain } from "./model.js";
/** @import { Search } from "./model.js" */

export class Completions {
  #noun;
  #count = 0n;
  #isExact = false;

  /** @param {Search} search */
  constructor(search) {
    this.#noun = isPlain(search) ? "solution" : "completion";
    write("completions", `Counting ${this.#noun}s…`);
  }

  /**
   * @param {bigint} count there are at least this many
   * @param {boolean} isExact whether there are no more
   */
  learn(count, isExact) {
    if (count > this.#count) this.#count = count;
    this.#isExact ||= isExact;
    const figure = counted(this.#count, this.#noun);
    const exact = this.#count ? figure : `No ${this.#noun}`;
    const inexact = this.#count ? `At least ${figure}` : "Too hard to count here";
    write("completions", this.#isExact ? exact : inexact);
    part("to-gallery").title = this.#isExact
      ? "Show them in the gallery"
      : "The page counts for a few seconds; “queens count” goes on to the end";
  }
}
