// Where the steps come from: the server, or the recording in an exported file.

import { part } from "./dom.js";
/** @import { Mark, Recording, Search, Square, Step } from "./model.js" */

/**
 * @typedef {object} Source
 * @property {Search} search
 * @property {(from: Mark, signal: AbortSignal) => Promise<Mark[]>} marks some of the next marks,
 *   counted from `from`
 * @property {(index: number, from: Mark) => Promise<Step[]>} page the steps up to the next mark
 * @property {() => Promise<Step[]>} conflicts why some placed queens cannot stay
 */

/** How many milliseconds pass between attempts to reach a server that has stopped. */
const RETRY_DELAY = 500;

/** @type {Promise<void> | null} */
let outage = null;

/** Says that the server is gone, until it answers again. */
async function awaitServer() {
  part("offline").hidden = false;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
  while (!(await fetch("/", { method: "HEAD" }).catch(() => null)));
  part("offline").hidden = true;
  outage = null;
}

/** @implements {Source} */
export class Server {
  #signal;

  /**
   * @param {Search} search
   * @param {AbortSignal} signal cancels every question, in the server too
   */
  constructor(search, signal) {
    this.search = search;
    this.#signal = signal;
  }

  /** @type {Source["marks"]} */
  marks = ({ path }, signal) =>
    this.#ask("marks", { path }, AbortSignal.any([signal, this.#signal]));

  /** @type {Source["page"]} */
  page = (_, { path }) => this.#ask("steps", { path });

  /** @type {Source["conflicts"]} */
  conflicts = () => this.#ask("conflicts");

  /** @type {() => Promise<{count: string, exact: boolean, estimate?: string}>} */
  completions = () => this.#ask("completions");

  /** @type {(skip: number) => Promise<{classes: number[][][], end: "more" | "complete" | "late"}>} */
  gallery = (skip) => this.#ask("gallery", { skip });

  /** @type {() => Promise<Square[] | null>} the queens of a new puzzle, if the size has any */
  puzzle = () => this.#ask("puzzle");

  /**
   * A question outlasts a restart of the server, which remembers nothing between questions.
   * @param {string} topic
   * @param {object} [details]
   * @param {AbortSignal} [signal]
   */
  async #ask(topic, details, signal = this.#signal) {
    // A board's JSON form calls its size n.
    const { size: n, ...constraints } = this.search;
    const body = JSON.stringify({ search: { n, ...constraints }, ...details });
    const send = () => fetch(`/api/${topic}`, { method: "POST", body, signal }).catch(() => null);
    let response;
    while (!(response = await send())) {
      signal.throwIfAborted();
      await (outage ??= awaitServer());
    }
    if (!response.ok) throw new Error(`The program says: ${await response.text()}`);
    const answer = await response.json();
    signal.throwIfAborted();
    return answer;
  }
}

/**
 * The recording in an exported file. A served page has none.
 * @returns {Recording | null}
 */
export function readRecording() {
  const recording = JSON.parse(part("recording").textContent ?? "null");
  if (!recording) return null;
  const { n: size, ...constraints } = recording.search;
  return { ...recording, search: { size, ...constraints } };
}

/**
 * @param {Recording} recording
 * @returns {Source}
 */
export function replay({ search, marks, pages, conflicts }) {
  return {
    search,
    marks: async () => marks,
    page: async (index) => pages[index],
    conflicts: async () => conflicts,
  };
}
