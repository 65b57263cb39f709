// The theme and the speed, which the browser remembers from one visit to the next.

import { field, part } from "./dom.js";

/** In steps a second, one for each notch of the slider. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 5000, 20_000, 100_000];

/**
 * A browser may forbid storage. The settings then last only until a reload.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {string} name */
const recall = (name) => withStorage((storage) => storage.getItem(`queens-${name}`));

/** @type {(name: string, value: string) => void} */
const remember = (name, value) =>
  void withStorage((storage) => storage.setItem(`queens-${name}`, value));

export function pace() {
  return { speed: SPEEDS[field("speed").valueAsNumber], pausesAtSolutions: field("pause").checked };
}

const rememberSpeed = () => remember("speed", String(pace().speed));

/** @param {number} notches */
export function changeSpeed(notches) {
  field("speed").valueAsNumber += notches;
  rememberSpeed();
}

export function followSpeed() {
  field("speed").max = String(SPEEDS.length - 1);
  const notch = SPEEDS.indexOf(Number(recall("speed")));
  if (notch >= 0) field("speed").valueAsNumber = notch;
  field("speed").oninput = rememberSpeed;
}

/**
 * Takes the system's theme, until the user chooses one.
 * @param {() => void} onChange
 */
export function followTheme(onChange) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const { classList } = document.documentElement;
  let choice = recall("theme");
  const apply = () => {
    classList.toggle("dark", choice ? choice === "dark" : prefersDark.matches);
    onChange();
  };
  prefersDark.onchange = apply;
  part("theme").onclick = () => {
    choice = classList.contains("dark") ? "light" : "dark";
    remember("theme", choice);
    apply();
  };
  apply();
}
