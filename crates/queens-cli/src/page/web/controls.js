// The player's buttons, sliders and keys.

import { digits, field, part, releaseFocus, write } from "./dom.js";
import { stepsTo } from "./model.js";
import { showProblems } from "./notices.js";
import { changeSpeed, pace } from "./settings.js";
/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function showControls({ frame, preview, wanted, playing, searching, tape }) {
  const known = stepsTo(tape.frontier);
  const place = `Step ${digits(frame.step)} of ${digits(known)}${tape.frontier.last ? "" : "+"}`;
  const resting = preview ? `Not within the first ${digits(known)} steps` : place;
  write("progress", searching ? `Searching: ${digits(known)} steps… Esc or Pause stops` : resting);
  Object.assign(field("scrubber"), { max: known, value: wanted, ariaValueText: place });
  write("speed-name", `${digits(pace().speed)}/s`);
  part("play").ariaLabel = playing ? "Pause" : searching ? "Stop searching" : "Play";
  part("play").classList.toggle("running", playing || searching);
  // Nobody can listen to every step at speed.
  part("story").ariaLive = playing ? "off" : "polite";
  const isAtStart = frame.step === 0 && !preview;
  for (const id of ["start", "previous", "back"]) part(id).ariaDisabled = String(isAtStart);
  for (const id of ["forward", "next", "end"]) part(id).ariaDisabled = String(frame.last);
}

/**
 * @param {() => Player} current
 * @param {() => void} redraw
 */
export function listenToControls(current, redraw) {
  /** @type {Record<string, () => void>} */
  const byKey = {
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    escape: () => {
      current().stop();
      showProblems([]);
    },
  };
  /** @type {[button: string, key: string, action: () => void][]} */
  const buttons = [
    ["start", "home", () => current().goTo(0)],
    ["previous", "p", () => current().previousSolution()],
    ["back", "arrowleft", () => current().goTo(current().wanted - 1)],
    ["play", " ", () => current().toggle()],
    ["forward", "arrowright", () => current().goTo(current().wanted + 1)],
    ["next", "n", () => current().nextSolution()],
    ["end", "end", () => current().goToEnd()],
  ];
  for (const [id, key, action] of buttons) part(id).onclick = byKey[key] = action;
  part("dismiss").onclick = () => showProblems([]);
  field("scrubber").oninput = () => current().goTo(field("scrubber").valueAsNumber);
  document.addEventListener("input", redraw);

  document.addEventListener("keydown", (event) => {
    const action = byKey[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isForFocus(event)) return;
    event.preventDefault();
    action();
    redraw();
  });
  // A control that was used with the mouse gives up the focus, so that the keys go on working.
  document.addEventListener("click", (event) => {
    if (event.detail > 0) setTimeout(() => field("size").matches(":focus") || releaseFocus());
  });
}

/**
 * Whether the focused control has its own use for the key.
 * @param {KeyboardEvent} event
 */
function isForFocus({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, summary, [type=checkbox], [type=radio]");
  return (
    (key !== "Escape" && target.matches("[type=number]")) ||
    (/^(Arrow|Home|End)/.test(key) && target.matches("#speed, [type=radio]"))
  );
}
