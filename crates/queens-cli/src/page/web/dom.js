// Small helpers for finding and filling elements.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const field = (id) => find(id, HTMLInputElement);

/**
 * Leaves equal text alone, so that screen readers do not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/**
 * The value of the checked radio button with that name.
 * @param {string} name
 */
export function chosen(name) {
  return document.querySelector(`input[name=${name}]:checked`)?.getAttribute("value");
}

export const digits = new Intl.NumberFormat("en").format;

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${digits(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * Fills a list with an item for each text.
 * @param {string} id
 * @param {string[]} texts
 */
export function writeItems(id, texts) {
  const item = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("li"), { textContent });
  part(id).replaceChildren(...texts.map(item));
}

/** Takes the focus from whatever has it, so that the keys drive the player. */
export function releaseFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
