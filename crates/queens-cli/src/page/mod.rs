//! The browser page that plays a trace, and the server behind it.
//!
//! The page holds no solver. It gets the library's steps in pages of about 20,000, each of which
//! begins at a *mark*: the queens standing there, which is all that the search needs to resume.
//! So the server remembers nothing, every request is short, and an exported file is the same page
//! with its marks and steps written in.

pub mod api;
pub mod recording;
pub mod server;
pub mod wire;

use queens::Square;
use queens::notation::chess;
use serde_json::json;

/// The largest board that the page draws.
pub const MAX_SIZE: u32 = 100;

/// The script's modules, each after those that it imports. They share one scope in the page.
const MODULES: &[&str] = &[
    include_str!("web/model.js"),
    include_str!("web/dom.js"),
    include_str!("web/notices.js"),
    include_str!("web/chess.js"),
    include_str!("web/address.js"),
    include_str!("web/bookmark.js"),
    include_str!("web/source.js"),
    include_str!("web/tape.js"),
    include_str!("web/player.js"),
    include_str!("web/story.js"),
    include_str!("web/board.js"),
    include_str!("web/canvas.js"),
    include_str!("web/tree.js"),
    include_str!("web/completions.js"),
    include_str!("web/gallery.js"),
    include_str!("web/settings.js"),
    include_str!("web/controls.js"),
    include_str!("web/picking.js"),
    include_str!("web/editing.js"),
    include_str!("web/main.js"),
];

const STYLE: &str = concat!(
    include_str!("web/theme.css"),
    include_str!("web/layout.css"),
    include_str!("web/screens.css"),
);

/// The page as one file. `recording` is JSON, and `null` makes the page ask the server.
fn document(recording: &str) -> String {
    // The modules become one, so their one-line imports of each other go.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    include_str!("web/index.html")
        .replace("/* style */", STYLE)
        .replace("/* files */", &json!(file_names()).to_string())
        .replace("/* script */", &script)
        .replace("/* recording */", recording)
}

/// The chess names of the columns, so that the page names squares as the command does.
fn file_names() -> Vec<String> {
    let name = |column| chess::name(Square::new(0, column), MAX_SIZE).replace(char::is_numeric, "");
    (0..MAX_SIZE).map(name).collect()
}
