//! What words say about the data beside them. This is the reader's whole vocabulary.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What a name, or a sentence, is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Queens in any form: a board, or an answer.
    Queens,
    /// One more queen of the same placement.
    Queen,
    /// A list of the squares of queens that must stay.
    Placed,
    Blocked,
    Diagonals,
    /// Plainly no part of a board: an author, a time.
    Remark,
    Unknown,
}

/// What one word does in a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// It adds nothing.
    Filler,
    About(Topic),
    /// It takes something away, so what it names is no queen.
    Negative,
    Variant(&'static str),
}

pub const REGIONS: &str = "coloured regions";
pub const OBLONG: &str = "a board that is not square";
const PIECES: &str = "other pieces";

const VOCABULARY: [(Sense, &str); 12] = [
    (
        Sense::Filler,
        "a an the my our i we it this these there here of for at on in is are be and with as to \
         has have one two three already put placing stand stands go goes let letting int param \
         const square squares cell cells list n size best final",
    ),
    (Sense::About(Topic::Queen), "queen"),
    (
        Sense::About(Topic::Queens),
        "q x qs queens solution solutions sol answer answers ans output result results board \
         boards chessboard boardsize grid matrix fen columns cols position positions placement \
         arrangement configuration assignment permutation state puzzle witnesses call value json dzn",
    ),
    (Sense::About(Topic::Placed), "init initial place placed preplaced pre fixed given givens"),
    (Sense::About(Topic::Blocked), "block blocks blocked forbidden holes"),
    (Sense::About(Topic::Diagonals), "diags diagonals"),
    (
        Sense::About(Topic::Remark),
        "name title author student teacher id class course homework exercise question problem task \
         page sheet comment comments note notes remark remarks hint description tags source url file input \
         version language schema license licence difficulty level date created updated exported \
         generated year time timestamp elapsed runtime duration seconds ms memory nodes steps \
         number moves attacks attacking population iterations generation generations fitness cost score energy restarts backtracks \
         failures conflicts branches calls models total count found stats statistics meta metadata \
         seed solver method algorithm status verdict reason message solved success valid type \
         sections dtype threads jan january feb february mar march apr april may jun june jul july \
         aug august sep september oct october nov november dec december",
    ),
    (
        Sense::Negative,
        "hole wall walls obstacle obstacles mines closed banned barred forbid exclude excluded \
         avoid unavailable illegal disallowed prohibited removed",
    ),
    (
        Sense::Variant("a board that wraps around"),
        "torus toroidal modular wrap wraps wraparound cylinder cylindrical",
    ),
    (Sense::Variant("superqueens"), "superqueen superqueens amazon amazons"),
    (Sense::Variant(REGIONS), "region regions colours colors"),
    (Sense::Variant(PIECES), "rook rooks knights bishops pawns"),
];

fn sense(word: &str) -> Sense {
    static SENSES: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
        let entries = |(sense, words): (Sense, &'static str)| {
            words.split(' ').zip([sense].into_iter().cycle())
        };
        VOCABULARY.into_iter().flat_map(entries).collect()
    });
    // With a capital, these are people.
    if ["knight", "bishop", "king", "kings", "pawn"].contains(&word) {
        return Sense::Variant(PIECES);
    }
    SENSES.get(&*word.to_ascii_lowercase()).copied().unwrap_or(Sense::About(Topic::Unknown))
}

/// The words of a text, with `blockedCells` and `blocked_cells` as two.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let after_capitals = text.trim_start_matches(char::is_uppercase);
        let rest =
            after_capitals.trim_start_matches(|c: char| c.is_alphabetic() && !c.is_uppercase());
        let word = &text[..text.len() - rest.len()];
        text = rest;
        (!word.is_empty()).then_some(word)
    })
}

pub fn is_one_of(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

pub fn mentions(text: &str, choices: &[&str]) -> bool {
    words(text).any(|word| is_one_of(word, choices))
}

pub const ROW_WORDS: [&str; 3] = ["row", "r", "y"];
pub const COLUMN_WORDS: [&str; 4] = ["column", "col", "c", "x"];

pub fn is_row_or_column(word: &str) -> bool {
    is_one_of(word, &ROW_WORDS) || is_one_of(word, &COLUMN_WORDS)
}

/// Whether the word may stand inside a list of squares: `queen 1 is at row 1 and column 2`.
pub fn joins_squares(word: &str) -> bool {
    let others = ["queen", "q", "and", "at", "in", "on", "is", "placed", "position", "square", "a"];
    is_row_or_column(word) || is_one_of(word, &others)
}

/// What the words of a name or a sentence come to.
#[derive(Clone, Copy, Default)]
pub struct Gist<'a> {
    topics: u8,
    /// A word that takes something away.
    pub negative: Option<&'a str>,
    /// A word for another puzzle, and what that puzzle is.
    pub variant: Option<(&'a str, &'static str)>,
}

impl<'a> Gist<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::default().and(text)
    }

    /// With the words of more text.
    pub fn and(mut self, text: &'a str) -> Self {
        for word in words(text) {
            let sense = sense(word);
            match sense {
                Sense::Filler => continue,
                Sense::Negative | Sense::About(Topic::Blocked) => self.negative = Some(word),
                Sense::Variant(name) => self.variant = Some((word, name)),
                Sense::About(_) => {}
            }
            let topic = if let Sense::About(topic) = sense { topic } else { Topic::Unknown };
            self.topics |= 1 << topic as u8;
        }
        self
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics >> topic as u8 & 1 == 1
    }

    /// Whether it speaks of single queens or of constraints at all.
    pub fn is_about_squares(&self) -> bool {
        self.negative.is_some()
            || [Topic::Queen, Topic::Placed, Topic::Diagonals].iter().any(|&topic| self.has(topic))
    }

    /// What data under this name is. One word that is not known leaves that unknown, since
    /// `blocked rows` are not blocked squares. With no word that matters, there is no topic.
    pub fn topic(&self) -> Option<Topic> {
        use Topic::{Blocked, Diagonals, Placed, Queen, Queens, Remark, Unknown};
        let is_mixed =
            self.has(Blocked) && [Queen, Placed, Diagonals, Remark].iter().any(|&t| self.has(t));
        let order = [Unknown, Blocked, Diagonals, Queen, Placed, Queens, Remark];
        if is_mixed { Some(Unknown) } else { order.into_iter().find(|&topic| self.has(topic)) }
    }
}

/// Whether the words say that there is no solution.
pub fn denies_solutions(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let verdicts = ["unsat", "unsatisfiable", "inconsistent", "infeasible", "unsolvable"];
    let phrases = ["no solution", "no valid solution", "solution does not exist", "solution: none"];
    let is_curt = words(&text).nth(3).is_none();
    let is_said = mentions(&text, &verdicts)
        || phrases.iter().any(|phrase| text.contains(phrase))
        || is_curt && (text.contains("impossible") || text.contains("not possible"));
    // clingo prints how much of its time went on "Unsat".
    is_said && !mentions(&text, &["time"])
}

/// Whether the words could say that the squares beside them hold no queen. `No. 3` does not.
pub fn negates(text: &str) -> bool {
    mentions(text, &["not", "never", "cannot", "empty", "free", "except", "without"])
        || mentions(text, &["no"]) && !text.contains(char::is_numeric)
}

/// Whether the words could put a rule on a part of the board, beyond the rules of every board.
pub fn restricts(text: &str) -> bool {
    let parts = ["corner", "corners", "edge", "edges", "border", "centre", "center", "main"];
    let lines = ["row", "rows", "column", "rank", "diagonal"];
    let is_usual = mentions(text, &["same", "share", "each", "every", "per", "other", "another"]);
    let names_part = mentions(text, &parts) || mentions(text, &lines) && !is_usual;
    names_part
        && (Gist::of(text).is_about_squares() || negates(text) || mentions(text, &["must", "only"]))
}
