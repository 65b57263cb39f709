// The number of solutions under the board. The count and the gallery both inform it, so they agree.

import { counted, part, write } from "./dom.js";
import { isPlain } from "./model.js";
/** @import { Search } from "./model.js" */

export class Completions {
  #noun;
  #count = 0n;
  #isExact = false;
  #estimate = "";

  /** @param {Search} search */
  constructor(search) {
    this.#noun = isPlain(search) ? "solution" : "completion";
    write("completions", `Counting ${this.#noun}s…`);
  }

  /**
   * @param {bigint} count there are at least this many
   * @param {boolean} isExact whether there are no more
   * @param {string} [estimate] about how many there are, such as "2.39e117"
   */
  learn(count, isExact, estimate) {
    this.#estimate = estimate ?? this.#estimate;
    if (count > this.#count) this.#count = count;
    this.#isExact ||= isExact;
    const figure = counted(this.#count, this.#noun);
    const exact = this.#count ? figure : `No ${this.#noun}`;
    const known = this.#count ? `At least ${figure}` : "Too hard to count here";
    const about = `About ${this.#estimate.replace("e", " × 10^")} ${this.#noun}s`;
    const inexact = Number(this.#estimate) > this.#count ? about : known;
    write("completions", this.#isExact ? exact : inexact);
    part("to-gallery").title = this.#isExact
      ? "Show them in the gallery"
      : "The page counts for a few seconds; “queens count” and “queens estimate” go further";
  }
}
