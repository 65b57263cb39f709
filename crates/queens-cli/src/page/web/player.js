// Moving through a tape: jumps, which replace each other, and timed play.

import { FIRST_FRAME, SOLUTION, START, stepsTo } from "./model.js";
import { report } from "./notices.js";
import { Tape, atPath, atSolution, atStep } from "./tape.js";
/** @import { Frame, Path } from "./model.js" */
/** @import { Source } from "./source.js" */
/** @import { Goal } from "./tape.js" */

/** How far to look for the end unasked, to give the scrubber its length. It covers n = 12. */
const SURVEYED_STEPS = 12e6;
/** A jump that takes longer than this many milliseconds says that it is searching. */
const NOTICEABLE = 250;

export class Player {
  frame = FIRST_FRAME;
  /** @type {Frame | null} a solution to show in place of the frame, until the next move */
  preview = null;
  /** The step that is on its way to the screen, so that quick key presses add up. */
  wanted = 0;
  playing = false;
  searching = false;
  #pace;
  #onChange;
  #jump = new AbortController();
  #moving = Promise.resolve();

  /**
   * @param {Source} source
   * @param {AbortSignal} signal ends the player
   * @param {() => {speed: number, pausesAtSolutions: boolean}} pace speed is in steps a second
   * @param {() => void} onChange
   */
  constructor(source, signal, pace, onChange) {
    this.search = source.search;
    this.#pace = pace;
    this.#onChange = () => signal.aborted || onChange();
    this.tape = new Tape(source, this.#onChange);
    this.tape.survey(atStep(SURVEYED_STEPS), signal).catch(report);
    signal.addEventListener("abort", () => this.stop());
  }

  /** The frame to draw. */
  get shown() {
    return this.preview ?? this.frame;
  }

  /** Whether it rests at the farthest step that is known. */
  get isAtFrontier() {
    return !this.playing && this.frame.step > 0 && this.frame.step === stepsTo(this.tape.frontier);
  }

  /** Pauses, and abandons a jump. */
  stop() {
    this.#jump.abort();
    this.playing = this.searching = false;
    this.wanted = this.frame.step;
    this.#onChange();
  }

  toggle() {
    if (this.playing || this.searching) return this.stop();
    this.#run((signal) => this.#play(signal));
    this.playing = true;
  }

  /** @param {number} step */
  goTo(step) {
    const { frontier } = this.tape;
    const wanted = Math.max(0, frontier.last ? Math.min(step, stepsTo(frontier)) : step);
    this.#run((signal) => this.#show(atStep(wanted), signal));
    this.wanted = wanted;
  }

  /** Goes to the end or, if that is out of sight, as far as is known. From there it looks further. */
  goToEnd() {
    const from = this.isAtFrontier ? this.frame.step : 0;
    this.#run(async (signal) => {
      await this.tape.survey(atStep(from + SURVEYED_STEPS), signal);
      await this.#show(atStep(stepsTo(this.tape.frontier)), signal);
    });
  }

  nextSolution() {
    this.#run((signal) => this.#show(atSolution(this.frame.counters.solutions + 1), signal));
  }

  previousSolution() {
    this.#run(async (signal) => {
      const before = await this.tape.frame(atStep(this.frame.step - 1), signal);
      await this.#show(atSolution(before.counters.solutions), signal);
    });
  }

  /**
   * Goes to the step that finds a solution. Until that step is in sight, which on a large board
   * is never, it shows the solution alone.
   * @param {Path} path
   */
  goToSolution(path) {
    const isPlaced = atPath(path);
    this.#run(async (signal) => {
      await this.tape.survey((point) => isPlaced(point) || atStep(SURVEYED_STEPS)(point), signal);
      if (!isPlaced(this.tape.frontier)) return;
      const placed = await this.tape.frame(isPlaced, signal);
      await this.#show(atStep(placed.step + 1), signal);
    });
    if (isPlaced(this.tape.frontier)) return;
    const since = { ...START, path };
    this.preview = { ...since, step: 0, since, history: [[SOLUTION]], isPreview: true };
  }

  /**
   * Moves run one at a time, and a newer one cancels those before it.
   * @param {(signal: AbortSignal) => Promise<void>} move
   */
  #run(move) {
    this.stop();
    const { signal } = (this.#jump = new AbortController());
    const notice = setTimeout(() => {
      if (signal.aborted || this.playing) return;
      this.searching = true;
      this.#onChange();
    }, NOTICEABLE);
    this.#moving = this.#moving
      .then(() => (signal.aborted ? undefined : move(signal)))
      .catch(report)
      .finally(() => {
        clearTimeout(notice);
        if (!signal.aborted) this.stop();
      });
  }

  /**
   * @param {Goal} goal
   * @param {AbortSignal} signal
   */
  async #show(goal, signal) {
    const wanted = this.wanted;
    const frame = await this.tape.frame(goal, signal);
    // A move that a newer one replaced may still land, which keeps a drag of the scrubber lively.
    // Once the newest move is stopped, none may.
    if (this.#jump.signal.aborted) return;
    this.frame = frame;
    if (!signal.aborted) this.preview = null;
    if (this.wanted === wanted) this.wanted = this.frame.step;
    this.#onChange();
  }

  /** @param {AbortSignal} signal */
  async #play(signal) {
    if (this.frame.last) await this.#show(atStep(0), signal);
    let [owed, then] = [1, performance.now()];
    while (!signal.aborted) {
      const { speed, pausesAtSolutions } = this.#pace();
      const now = performance.now();
      // A hidden tab gets no frames, and should not make up for them on its return.
      owed += (speed * Math.min(now - then, NOTICEABLE)) / 1000;
      then = now;
      if (owed >= 1) {
        const { step, counters } = this.frame;
        const due = atStep(step + Math.floor(owed));
        const solved = atSolution(pausesAtSolutions ? counters.solutions + 1 : Infinity);
        owed %= 1;
        await this.#show((point) => due(point) || solved(point), signal);
        if (this.frame.last || this.frame.step === step || solved(this.frame)) return;
      }
      await new Promise(requestAnimationFrame);
    }
  }
}
