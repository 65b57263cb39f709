// Keeps the browser's address in step with the page.

/** Browsers refuse changes of address that come much faster than one in this many milliseconds. */
const ADDRESS_INTERVAL = 125;

export class Bookmark {
  #current;
  /** The hash as the page last saw it. Any other is the user's, and is about to be followed. */
  #seen = location.hash;
  #writtenAt = -Infinity;
  #timer = 0;

  /**
   * @param {() => string} current the hash that describes the page now
   * @param {() => void} follow makes the page show what the address says
   */
  constructor(current, follow) {
    this.#current = current;
    addEventListener("hashchange", () => {
      this.#seen = location.hash;
      follow();
    });
    // The page loses the focus when someone goes to copy the address.
    addEventListener("blur", () => this.#write());
  }

  /** Brings the address up to date, as soon as the browser allows. */
  update() {
    const delay = this.#writtenAt + ADDRESS_INTERVAL - performance.now();
    this.#timer ||= setTimeout(() => this.#write(), Math.max(0, delay));
  }

  /** @param {string} hash a new entry of the history, so that Back returns to the present one */
  push(hash) {
    this.#write();
    history.pushState(null, "", hash);
    this.#seen = location.hash;
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const hash = this.#current();
    if (location.hash !== this.#seen || location.hash === hash) return;
    history.replaceState(null, "", hash);
    [this.#seen, this.#writtenAt] = [location.hash, performance.now()];
  }
}
