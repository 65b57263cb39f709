// Random access to a trace of any length. It keeps every mark, but only a few pages of steps.

import { BACKTRACK, FIRST_FRAME, PLACE, SOLUTION, START, along, stepsTo } from "./model.js";
/** @import { Frame, Mark, Path, Search, Step } from "./model.js" */
/** @import { Source } from "./source.js" */

/** The marks of this many steps take tens of megabytes on the largest board. */
export const FARTHEST_STEP = 1e9;
const PAGES_KEPT = 24;

/** @typedef {(point: Mark) => boolean} Goal false up to some step of the trace, then true */

export class Tape {
  #source;
  #onGrowth;
  #marks = [START];
  /** @type {Map<number, Step[]>} */
  #pages = new Map();
  /** @type {Promise<void> | null} */
  #growing = null;

  /**
   * @param {Source} source
   * @param {() => void} onGrowth called when more of the trace is known
   */
  constructor(source, onGrowth) {
    this.#source = source;
    this.#onGrowth = onGrowth;
  }

  /** The farthest mark that is known. */
  get frontier() {
    return this.#marks[this.#marks.length - 1];
  }

  /**
   * Fetches marks until one meets the goal or there are no more. Surveys that run at once take
   * turns to fetch, and the signal cancels only this one's request.
   * @param {Goal} goal
   * @param {AbortSignal} signal
   */
  async survey(goal, signal) {
    while (!goal(this.frontier) && !this.frontier.last && stepsTo(this.frontier) < FARTHEST_STEP) {
      signal.throwIfAborted();
      if (this.#growing) await endOf(this.#growing, signal);
      else await (this.#growing = this.#grow(signal).finally(() => (this.#growing = null)));
    }
  }

  /**
   * The first frame that meets the goal, or else the farthest one.
   * @param {Goal} goal
   * @param {AbortSignal} signal
   * @returns {Promise<Frame>}
   */
  async frame(goal, signal) {
    if (goal(START)) return FIRST_FRAME;
    await this.survey(goal, signal);
    const index = this.#pageOf(goal);
    const [earlier, steps] = await Promise.all([this.#page(index - 1), this.#page(index)]);
    const point = structuredClone(this.#marks[index]);
    let made = 0;
    while (made < steps.length && !goal(point)) advance(point, steps[made++], this.#source.search);
    return {
      ...point,
      step: stepsTo(point),
      last: made === steps.length && this.#marks[index + 1].last,
      since: this.#marks[Math.max(index - 1, 0)],
      history: earlier.concat(steps.slice(0, made)),
    };
  }

  /** @param {Goal} goal */
  #pageOf(goal) {
    let [low, high] = [0, this.#marks.length - 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (goal(this.#marks[middle + 1])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** @param {AbortSignal} signal */
  async #grow(signal) {
    const from = this.frontier;
    for (const mark of await this.#source.marks(from, signal)) {
      const counters = { ...mark.counters };
      for (const name of /** @type {(keyof typeof counters)[]} */ (Object.keys(counters))) {
        counters[name] += from.counters[name];
      }
      this.#marks.push({ ...mark, counters });
    }
    this.#onGrowth();
  }

  /** @param {number} index */
  async #page(index) {
    if (index < 0) return [];
    const steps = this.#pages.get(index) ?? (await this.#source.page(index, this.#marks[index]));
    // A map keeps the order of insertion, so its first key is the one used longest ago.
    this.#pages.delete(index);
    this.#pages.set(index, steps);
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete([...this.#pages.keys()][0]);
    return steps;
  }
}

/**
 * Waits until the work has ended, well or badly, or until the signal is aborted.
 * @param {Promise<void>} work
 * @param {AbortSignal} signal
 */
function endOf(work, signal) {
  return new Promise((resolve) => {
    work.then(resolve, resolve);
    signal.addEventListener("abort", resolve);
  });
}

/**
 * @param {Mark} point
 * @param {Step} step
 * @param {Search} search
 */
function advance({ counters, path }, step, search) {
  if (step[0] === PLACE) {
    counters.placed++;
    path.push(along(search, step));
  } else if (step[0] === BACKTRACK) {
    counters.backtracks++;
    path.pop();
  } else if (step[0] === SOLUTION) {
    counters.solutions++;
  } else {
    counters.rejected++;
  }
}

/** @type {(step: number) => Goal} */
export const atStep = (step) => (point) => stepsTo(point) >= step;

/** @type {(number: number) => Goal} */
export const atSolution = (number) => (point) => point.counters.solutions >= number;

/**
 * The search places its queens in lexicographic order. Among marks, which follow placements, this
 * goal is monotonic; within a page it is first met where the path's last queen is placed.
 * @type {(target: Path) => Goal}
 */
export const atPath = (target) => (point) => {
  const depth = target.findIndex((at, line) => at !== point.path[line]);
  return point.last || depth < 0 || point.path[depth] > target[depth];
};
