//! What words say about the data beside them. This is the reader's whole vocabulary.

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
pub enum Sense {
    /// It adds nothing.
    Filler,
    About(Topic),
    /// It takes something away, so what it names is no queen.
    Negative,
    /// It names a part of the board, so its line may be a constraint.
    Place,
    Variant(&'static str),
}

pub const REGIONS: &str = "coloured regions";

pub fn sense(word: &str) -> Sense {
    let mut buffer = [0; 16];
    let lower = buffer.get_mut(..word.len()).map_or(&[][..], |lower| {
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        lower
    });
    Sense::About(match str::from_utf8(lower).unwrap_or_default() {
        "a" | "an" | "the" | "my" | "of" | "for" | "at" | "on" | "in" | "is" | "are" | "be"
        | "and" | "with" | "as" | "to" | "let" | "letting" | "int" | "param" | "const"
        | "square" | "squares" | "cell" | "cells" | "list" | "here" | "put" | "placing" | "n"
        | "size" => return Sense::Filler,
        "queen" => Topic::Queen,
        "q" | "x" | "qs" | "queens" | "solution" | "solutions" | "sol" | "answer" | "answers"
        | "output" | "result" | "results" | "board" | "boards" | "chessboard" | "boardsize"
        | "grid" | "matrix" | "fen" | "columns" | "cols" | "position" | "positions"
        | "placement" | "puzzle" | "witnesses" | "call" | "value" | "json" => Topic::Queens,
        "init" | "initial" | "place" | "placed" | "preplaced" | "pre" | "fixed" | "given"
        | "givens" => Topic::Placed,
        "block" | "blocks" | "blocked" | "forbidden" | "holes" => Topic::Blocked,
        "diags" | "diagonals" => Topic::Diagonals,
        "name" | "title" | "author" | "student" | "id" | "class" | "course" | "homework"
        | "exercise" | "question" | "page" | "sheet" | "comment" | "comments" | "note"
        | "notes" | "description" | "source" | "url" | "file" | "input" | "version"
        | "language" | "schema" | "license" | "licence" | "difficulty" | "level" | "date"
        | "created" | "exported" | "generated" | "year" | "time" | "timestamp" | "elapsed"
        | "runtime" | "seconds" | "ms" | "memory" | "nodes" | "steps" | "iterations"
        | "backtracks" | "failures" | "conflicts" | "branches" | "calls" | "models" | "total"
        | "count" | "found" | "stats" | "statistics" | "meta" | "metadata" | "seed" | "solver"
        | "method" | "algorithm" | "status" | "verdict" | "reason" | "solved" | "valid"
        | "type" | "sections" | "dtype" | "threads" | "jan" | "january" | "feb" | "february"
        | "mar" | "march" | "apr" | "april" | "may" | "jun" | "june" | "jul" | "july" | "aug"
        | "august" | "sep" | "september" | "oct" | "october" | "nov" | "november" | "dec"
        | "december" => Topic::Remark,
        "hole" | "wall" | "walls" | "obstacle" | "obstacles" | "closed" | "banned" | "barred"
        | "forbid" | "exclude" | "excluded" | "avoid" | "unavailable" | "illegal"
        | "disallowed" | "prohibited" | "removed" => return Sense::Negative,
        "corner" | "corners" | "edge" | "edges" | "border" | "centre" | "center" | "main" => {
            return Sense::Place;
        }
        "torus" | "toroidal" | "modular" | "wrap" | "wraps" | "wraparound" | "cylinder"
        | "cylindrical" => {
            return Sense::Variant("a board that wraps around");
        }
        "superqueen" | "superqueens" | "amazon" | "amazons" => {
            return Sense::Variant("superqueens");
        }
        "region" | "regions" | "colours" | "colors" => return Sense::Variant(REGIONS),
        "rooks" | "knights" | "bishops" | "pawns" | "kings" => {
            return Sense::Variant("other pieces");
        }
        _ => Topic::Unknown,
    })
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

/// Whether the word may stand inside a list of squares: `queen 1 is at row 1 and column 2`.
pub fn joins_squares(word: &str) -> bool {
    let others = ["queen", "q", "and", "at", "in", "on", "is", "placed", "position", "square", "a"];
    [&ROW_WORDS[..], &COLUMN_WORDS, &others].iter().any(|choices| is_one_of(word, choices))
}

/// What the words of a name or a sentence come to.
#[derive(Clone, Copy, Default)]
pub struct Gist<'a> {
    topics: u8,
    /// A word that takes something away.
    pub negative: Option<&'a str>,
    /// A word for a part of the board.
    pub place: Option<&'a str>,
    pub variant: Option<(&'a str, &'static str)>,
}

impl<'a> Gist<'a> {
    pub fn of(text: &'a str) -> Self {
        words(text).fold(Self::default(), Self::and)
    }

    pub fn and(mut self, word: &'a str) -> Self {
        let sense = sense(word);
        match sense {
            Sense::Filler | Sense::About(_) => {}
            Sense::Negative => self.negative = Some(word),
            Sense::Place => self.place = Some(word),
            Sense::Variant(name) => self.variant = Some((word, name)),
        }
        match sense {
            Sense::Filler => {}
            Sense::About(topic) => self.topics |= 1 << topic as u8,
            _ => self.topics |= 1 << Topic::Unknown as u8,
        }
        if sense == Sense::About(Topic::Blocked) {
            self.negative = Some(word);
        }
        self
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics >> topic as u8 & 1 == 1
    }

    /// Whether it speaks of queens or of constraints at all.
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
    mentions(&text, &["unsat", "unsatisfiable", "infeasible", "unsolvable"])
        || ["no solution", "no valid solution", "solution does not exist"]
            .iter()
            .any(|phrase| text.contains(phrase))
}
