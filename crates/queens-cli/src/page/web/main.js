// Wires the parts together: the address gives a search, and the search gives a player.

import { addressOf, readAddress } from "./address.js";
import { drawFrame, drawGround, drawVerdict } from "./board.js";
import { Bookmark } from "./bookmark.js";
import { Completions } from "./completions.js";
import { listenToControls, showControls } from "./controls.js";
import { counted, field, part, write, writeItems } from "./dom.js";
import { listenToEditing, showEditing } from "./editing.js";
import { resetGallery } from "./gallery.js";
import { report, showProblems } from "./notices.js";
import { Player } from "./player.js";
import { followSpeed, followTheme, pace } from "./settings.js";
import { Server, readRecording, replay } from "./source.js";
import { fullName, objection, showStory } from "./story.js";
import { drawTree } from "./tree.js";
/** @import { Search, Step } from "./model.js" */
/** @import { Source } from "./source.js" */

/** Rejected squares crowd the tree above this size. */
const LARGEST_WITH_REJECTED = 5;

const recording = readRecording();
const bookmark = new Bookmark(
  () => addressOf(recording ? null : player.search, player.wanted),
  followAddress,
);
let session = new AbortController();
/** @type {Player} */
let player;
/** @type {Step[] | null} those among the placed queens, once they are known */
let conflicts = null;
let isDrawDue = false;

function redraw() {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    for (const draw of [drawFrame, drawTree]) draw(player.search, player.shown);
    showStory(player, conflicts);
    showControls(player);
  });
}

function onMove() {
  redraw();
  bookmark.update();
}

/** @param {Search} search */
function begin(search) {
  session.abort();
  session = new AbortController();
  if (search.size !== player?.search.size)
    field("with-rejected").checked = search.size <= LARGEST_WITH_REJECTED;
  const source = recording ? replay(recording) : new Server(search, session.signal);
  player = new Player(source, session.signal, pace, onMove);
  showProblems([]);
  write("heading", (document.title = counted(search.size, "queen")));
  showEditing(search);
  drawGround(search);
  judgePosition(source).catch(report);
  if (source instanceof Server) findSolutions(source).catch(report);
  redraw();
}

/** @param {Source} source */
async function judgePosition({ search, conflicts: ask }) {
  conflicts = null;
  conflicts = await ask();
  drawVerdict(search, conflicts);
  const explanations = conflicts.map((conflict) => objection(search, conflict, fullName));
  writeItems("conflicts", explanations);
  redraw();
}

/** @param {Server} server */
async function findSolutions(server) {
  const completions = new Completions(server.search);
  resetGallery(server, completions, (path) => {
    player.goToSolution(path);
    scrollTo({ top: 0 });
    // The focus comes along, to the link that leads back.
    part("to-gallery").focus({ preventScroll: true });
    part("to-gallery").scrollIntoView({ block: "nearest" });
  });
  const { count, exact, estimate } = await server.completions();
  completions.learn(BigInt(count), exact, estimate);
}

function followAddress() {
  const { search, step, problems } = readAddress(location.hash, recording?.search);
  begin(search);
  player.goTo(step);
  showProblems(problems);
}

/**
 * Starts again from a changed search. The browser's Back button undoes it.
 * @param {Partial<Search>} change
 */
function edit(change) {
  const search = { ...player.search, ...change };
  bookmark.push(addressOf(search, 0));
  begin(search);
}

document.body.classList.toggle("recorded", recording !== null);
followSpeed();
followAddress();
followTheme(redraw);
listenToControls(() => player, redraw);
const askForPuzzle = () => new Server(player.search, session.signal).puzzle();
if (!recording) listenToEditing(() => player.search, edit, askForPuzzle);
new ResizeObserver(redraw).observe(part("tree"));
