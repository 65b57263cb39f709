// The tests of every topic run in one process, so that they share a browser.

import "./tests/playing.js";
import "./tests/tree.js";
import "./tests/solving.js";
import "./tests/address.js";
import "./tests/gallery.js";
import "./tests/screens.js";
