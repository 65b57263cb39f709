// Every solution as a small picture, grouped by symmetry, and fetched in batches.

import { thumbnail } from "./board.js";
import { counted, digits, find, part, write } from "./dom.js";
import { report } from "./notices.js";
/** @import { Completions } from "./completions.js" */
/** @import { Path } from "./model.js" */
/** @import { Server } from "./source.js" */

/**
 * Empties the gallery, which then fills itself while it is open.
 * @param {Server} server
 * @param {Completions} completions is told how many solutions the gallery has
 * @param {(path: Path) => void} onPick
 */
export function resetGallery(server, completions, onPick) {
  const [gallery, more] = [find("gallery", HTMLDetailsElement), part("more")];
  const list = part("classes");
  let [solutions, isAsked] = [0, false];
  /** Where a return to the gallery puts the focus. */
  let entrance = part("gallery-title");

  /** @param {number[]} columns */
  const tile = (columns) => {
    const { base, byColumns } = server.search;
    const button = document.createElement("button");
    button.innerHTML = thumbnail(columns);
    button.title = button.ariaLabel = columns.map((column) => column + base).join(" ");
    // Firefox would leave a picture that Tab reaches half off the screen.
    button.onfocus = () =>
      button.matches(":focus-visible") && button.scrollIntoView({ block: "nearest" });
    button.onclick = () => {
      entrance = button;
      onPick(byColumns ? columns.map((_, column) => columns.indexOf(column)) : columns);
    };
    return button;
  };

  /** @param {number[][]} members */
  const addClass = (members) => {
    const [item, title] = [document.createElement("li"), document.createElement("h3")];
    title.textContent = `Class ${digits(list.childElementCount + 1)} · ${counted(members.length, "solution")}`;
    item.append(title, ...members.map(tile));
    list.append(item);
  };

  const extend = async () => {
    isAsked = true;
    more.ariaDisabled = "true";
    const { classes, end } = await server.gallery(list.childElementCount);
    const firstNew = solutions;
    classes.forEach(addClass);
    solutions += classes.flat().length;
    completions.learn(BigInt(solutions), end === "complete");
    write("gallery-note", galleryNote(solutions, list.childElementCount, end));
    // The button has moved down, or is about to go. The first new picture has taken its place.
    if (more.matches(":focus"))
      list.querySelectorAll("button")[Math.min(firstNew, solutions - 1)].focus();
    more.hidden = end !== "more";
    more.ariaDisabled = "false";
  };

  list.replaceChildren();
  write("gallery-note", "Looking for solutions…");
  more.hidden = true;
  more.onclick = () => more.ariaDisabled === "true" || extend().catch(report);
  part("to-gallery").onclick = () => {
    gallery.open = true;
    entrance.focus({ preventScroll: true });
    entrance.scrollIntoView();
  };
  const fillOnce = () => gallery.open && !isAsked && extend().catch(report);
  gallery.ontoggle = fillOnce;
  fillOnce();
}

/**
 * @param {number} solutions
 * @param {number} classes
 * @param {"more" | "complete" | "late"} end why the latest batch ended
 */
function galleryNote(solutions, classes, end) {
  const tally = `${counted(solutions, "solution")} in ${digits(classes)} ${classes === 1 ? "class" : "classes"}`;
  const hint =
    "Those of a class are rotations and reflections of each other. Choose one to see it on the board.";
  return {
    complete: solutions ? `${tally}. ${hint}` : "This board has no solution.",
    more: `The first ${tally}. ${hint}`,
    late: `${tally} found in the time allowed. The command “queens list --unique” can search longer.`,
  }[end];
}
