// The search tree, on a canvas. Each leaf gets the next slot to the right, so the tree only grows
// rightwards; once it is wider than the canvas, its oldest branches slide off to the left.

import { SHAPES, prepare } from "./canvas.js";
import { chosen, counted, field, write } from "./dom.js";
import { BACKTRACK, PLACE, SOLUTION, along, stepsTo } from "./model.js";
/** @import { Frame, Search } from "./model.js" */

/**
 * @typedef {object} Twig
 * @property {Twig | null} parent
 * @property {number} depth
 * @property {number} at where its square lies along its line
 * @property {number} first the slot of its first leaf
 * @property {number} last the slot of its last leaf; infinite while the search is below it
 * @property {"spent" | "rejected" | "solution"} kind
 * @property {boolean} forked whether it has a child
 */

/**
 * The nodes of the frame's history, parents first, and the slot of the newest leaf.
 * @param {Search} search
 * @param {Frame} frame
 * @param {boolean} withRejected
 */
function grow(search, { since, history }, withRejected) {
  /** @type {Twig} */
  let tip = {
    parent: null,
    depth: 0,
    at: 0,
    first: 0,
    last: Infinity,
    kind: "spent",
    forked: false,
  };
  const twigs = [tip];
  let slot = 0;
  /** @type {(at: number, isRejected?: boolean) => Twig} */
  const sprout = (at, isRejected) => {
    if (tip.forked) slot++;
    tip.forked = true;
    const [last, kind] = isRejected
      ? [slot, /** @type {const} */ ("rejected")]
      : [Infinity, tip.kind];
    twigs.push({ parent: tip, depth: tip.depth + 1, at, first: slot, last, kind, forked: false });
    return twigs[twigs.length - 1];
  };
  for (const at of since.path) tip = sprout(at);
  for (const step of history) {
    if (step[0] === PLACE) {
      tip = sprout(along(search, step));
    } else if (step[0] === BACKTRACK) {
      tip.last = slot;
      tip = tip.parent ?? tip;
    } else if (step[0] === SOLUTION) {
      tip.kind = "solution";
    } else if (withRejected) {
      sprout(along(search, step), true);
    }
  }
  return { twigs, slot };
}

/**
 * @param {Search} search
 * @param {Frame} frame
 */
export function drawTree(search, frame) {
  const { width, height, em, label, paint } = prepare();
  const { twigs, slot } = grow(search, frame, field("with-rejected").checked);
  const [gutter, room] = [2.6 * em, width - 3.4 * em];
  // The zoom is the least width of a slot. For Far it is 0, so that every slot fits.
  const slots = Math.min(slot + 1, Math.max(1, Math.floor(room / (Number(chosen("zoom")) * em))));
  const oldest = slot + 1 - slots;
  const pitch = Math.min(room / slots, 4 * em);
  // The last row leaves room below it for the stars.
  const rise = (height - 3.5 * em) / Math.max(search.size, 1);
  const large = Math.min(0.8 * em, 0.42 * rise);
  const small = Math.min(large, 0.46 * pitch);
  const left = gutter + (room - slots * pitch) / 2;
  /** @param {Twig} twig */
  const x = ({ first, last }) =>
    left + ((Math.max(first, oldest) + Math.min(last, slot)) / 2 - oldest + 0.5) * pitch;
  /** @param {{depth: number}} twig */
  const y = ({ depth }) => 1.1 * em + depth * rise;

  const levels = new Path2D();
  const stride = [1, 2, 5, 10].find((lines) => lines * rise >= 1.1 * em) ?? 20;
  label(search.byColumns ? "col" : "row", em, y({ depth: 0 }), 0.75 * em, "muted");
  for (let depth = stride; depth <= search.size; depth += stride) {
    levels.moveTo(gutter - 0.5 * em, y({ depth }));
    levels.lineTo(width, y({ depth }));
    if (depth * rise >= em)
      label(`${depth - 1 + search.base}`, em, y({ depth }), 0.75 * em, "muted");
  }
  paint(levels, 1, "rule");

  const visible = twigs.filter((twig) => twig.last >= oldest);
  const [refusedEdges, oldEdges, liveEdges] = [new Path2D(), new Path2D(), new Path2D()];
  const [crosses, spent, live, stars] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  for (const twig of visible) {
    const [isLive, isRejected] = [twig.last === Infinity, twig.kind === "rejected"];
    if (twig.parent) {
      const edges = isLive ? liveEdges : isRejected ? refusedEdges : oldEdges;
      edges.moveTo(x(twig.parent), y(twig.parent));
      edges.lineTo(x(twig), y(twig) - (isRejected ? 0.7 * small : 0));
    }
    const radius = isLive ? large : small;
    if (twig.kind === "solution") {
      const reach = Math.min(0.6 * em, Math.max(radius, 0.35 * em));
      SHAPES.star(stars, x(twig), y(twig) + radius + reach + 2, reach);
    }
    if (isLive) SHAPES.disc(live, x(twig), y(twig), radius);
    else if (radius < 1.5) continue;
    else if (isRejected) SHAPES.cross(crosses, x(twig), y(twig), radius);
    else SHAPES.disc(spent, x(twig), y(twig), radius);
  }
  const edgeWidth = Math.min(0.08 * em, pitch / 3);
  // Where crosses are too small to draw, faint edges stand for them and leave the rest legible.
  paint(refusedEdges, Math.max(0.06, edgeWidth), small < 1.5 ? "bad" : "twig");
  paint(oldEdges, Math.max(0.6, edgeWidth), "twig");
  paint(spent, Math.min(0.09 * em, small / 2), "twig", "card");
  paint(crosses, Math.min(0.12 * em, small / 2), "bad");
  /** @type {(isLive: boolean, radius: number, ink: string) => void} */
  const number = (isLive, radius, ink) => {
    if (radius < 0.4 * em) return;
    for (const twig of visible) {
      if (!twig.parent || twig.kind === "rejected" || (twig.last === Infinity) !== isLive) continue;
      label(
        `${twig.at + search.base}`,
        x(twig),
        y(twig),
        (search.size > 9 ? 1.05 : 1.25) * radius,
        ink,
      );
    }
  };
  number(false, small, "muted");
  paint(liveEdges, Math.min(0.2 * em, large / 1.5), "accent");
  paint(live, 1, "accent", "accent");
  number(true, large, "card");
  paint(stars, 1, "star-edge", "star");

  const shown = visible.filter((twig) => twig.kind !== "rejected").length;
  const isWhole = oldest === 0 && stepsTo(frame.since) === 0;
  write("tree-extent", (isWhole ? "" : "latest ") + counted(shown, "node"));
}
