//! Words that were passed over, and that are harmless only beside some boards.
//!
//! "Blocked queens" is a title above a drawing with blocked squares, and a lost constraint above one
//! without. So the outline notes such words, and they are judged once the board is known.

use super::error::{Decline, Parsed};
use super::sentence::Phrase;
use super::token::{Kind, Token, is_run, kind};
use super::words::{Gist, Topic, is_one_of, mentions, negates, restricts, words};
use crate::board::Board;
use crate::notation::form::{Found, Purpose};

/// The first doubt of each kind.
#[derive(Default)]
pub struct Doubts<'a> {
    /// An unknown name that has data. It is harmless if the data is a whole placement.
    unknown_name: Option<&'a str>,
    /// The line above, and the first such over data, that could say that squares are not queens.
    heading: Option<&'a str>,
    unclear_heading: Option<&'a str>,
    /// A word for a constraint, in a remark. It is harmless if the board has some.
    constraint_word: Option<&'a str>,
    /// Where a comment has such a word. It may be meant as a heading, as in `# blocked`.
    comment: Option<&'a str>,
    /// A remark that puts a rule on a part of the board.
    rule: Option<&'a str>,
    /// An unknown name with a value that is no data. Beside other named values it may be a
    /// constraint, and beside named answers a wrong one.
    stranger: Option<&'a str>,
    pub has_named_size: bool,
    pub has_named_answers: bool,
    /// By their length, digits under an unknown name: a count, unless that is the board's size.
    tallies: [Option<&'a str>; 10],
    /// A heading such as `Solution 2:`, whose data has not come yet.
    awaited: Option<&'a str>,
}

impl<'a> Doubts<'a> {
    pub fn note_comment(&mut self, comment: &str, at: &'a str) {
        self.comment = self.comment.or_else(|| Gist::of(comment).negative.and(Some(at)));
    }

    pub fn note_constraint_word(&mut self, word: Option<&'a str>) {
        self.constraint_word = self.constraint_word.or(word);
    }

    pub fn note_tally(&mut self, digits: &'a str) {
        self.tallies[digits.len()] = Some(digits);
    }

    /// Notes a known name, which explains the data under it.
    pub fn note_name(&mut self) {
        self.heading = None;
    }

    pub fn note_unclear_heading(&mut self, line: &'a str) {
        self.heading = Some(line);
    }

    /// Notes data, or a verdict in its place.
    pub fn note_data(&mut self) {
        self.unclear_heading = self.unclear_heading.or(self.heading.take());
        self.awaited = None;
    }

    /// Notes data under a name that is not known. For `verify`, that may be whose answer it is.
    pub fn note_unknown_name(&mut self, phrase: &Phrase<'a>, purpose: Purpose) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, .. } = phrase;
        if gist.negative.is_some() || purpose == Purpose::Board && negates(lead) {
            return Err(unknown_name(lead));
        } else if purpose == Purpose::Board || lead.contains('=') {
            self.note_unknown_key(lead);
        } else {
            self.has_named_answers |= lead.contains(':') && !gist.has(Topic::Queens);
        }
        Ok(())
    }

    pub fn note_unknown_key(&mut self, name: &'a str) {
        self.unknown_name = self.unknown_name.or(Some(name));
    }

    /// Notes words that lead to no data on their line.
    pub fn note_remark(&mut self, phrase: &Phrase<'a>, starts_line: bool, is_on_top: bool) {
        let &Phrase { lead, gist, .. } = phrase;
        if starts_line && gist.has(Topic::Unknown) {
            let is_title = is_on_top && !lead.trim_end().ends_with(':');
            let is_plain = is_title || gist.has(Topic::Queens) || gist.has(Topic::Remark);
            self.heading = (!is_plain || gist.negative.is_some() || negates(lead)).then_some(lead);
        }
        self.note_constraint_word(gist.negative.filter(|_| !mentions(lead, &["none"])));
        self.rule = self.rule.or_else(|| restricts(lead).then(|| lead.trim_start()));
    }

    /// Notes the words above an answer. It refuses `Solution 3:` if `Solution 2:` got none.
    pub fn note_heading(&mut self, lead: &'a str) -> Parsed<'a, ()> {
        let Some((name, _)) = lead.split_once(':') else { return Ok(()) };
        let is_answer = |word| is_one_of(word, &["solution", "answer"]);
        if words(name).next().is_some_and(is_answer) && name.trim_end().ends_with(char::is_numeric)
        {
            self.expect_answered()?;
            self.awaited = Some(lead);
        }
        Ok(())
    }

    pub fn expect_answered(&self) -> Parsed<'a, ()> {
        self.awaited.map_or(Ok(()), |lead| Err(no_answer(lead)))
    }

    /// Notes a name whose value is no data. It is refused at once if it is plainly no remark.
    pub fn note_stranger(
        &mut self,
        name: Token<'a>,
        gist: Gist,
        purpose: Purpose,
        is_on_top: bool,
    ) -> Parsed<'a, ()> {
        let Some(value) = name.next().filter(|value| !is_one_of(value.text, &["none"])) else {
            return Ok(());
        };
        let is_program =
            value.before.contains('=') || name.after.starts_with(['"', '\'']) || value.text == "be";
        let is_switch = is_one_of(value.text, &["true", "false", "yes", "no", "on", "off"])
            && value.next().is_none();
        let is_amount = purpose == Purpose::Board && kind(value.text) == Kind::Number;
        let is_refused = match gist.topic() {
            Some(Topic::Blocked | Topic::Diagonals) => true,
            _ if gist.has(Topic::Remark) => false,
            Some(Topic::Queens) => is_amount && mentions(name.text, &["columns", "cols", "queens"]),
            Some(Topic::Unknown) => {
                let is_title = is_on_top
                    && purpose == Purpose::Board
                    && !name.text.starts_with(char::is_lowercase);
                self.stranger = self.stranger.or((!is_title).then_some(name.text));
                is_program || is_switch || is_amount
            }
            Some(_) => is_program || is_switch || is_amount,
            None => false,
        };
        if is_refused { Err(unknown_name(name.text)) } else { Ok(()) }
    }

    /// Refuses some queens and their board, if a word that was passed over may have changed them.
    pub fn judge(&self, found: &Found, board: &Board, purpose: Purpose) -> Parsed<'a, ()> {
        let is_partial = !found.queens.is_empty() && found.queens.len() != found.size as usize;
        if purpose == Purpose::Check {
            let tally = self.tallies.get(found.size as usize).copied().flatten();
            let lost = self.stranger.filter(|_| self.has_named_answers).or(tally);
            let unknown = self.unknown_name.filter(|_| is_partial).map(unknown_name);
            return unknown.or(lost.map(no_answer)).map_or(Ok(()), Err);
        }
        let is_free = board.blocked().is_empty() && board.excluded().is_empty();
        let unknown = (self.unknown_name.filter(|_| is_partial || found.is_listed))
            .or(self.stranger.filter(|_| self.has_named_size));
        if let Some(name) = unknown {
            Err(unknown_name(name))
        } else if let Some(line) = self.unclear_heading.filter(|_| is_partial && found.is_listed) {
            let message = "it is not clear what the squares under this line are; put queens: or blocked: before them";
            Err(Decline::saying(line.trim_start(), message))
        } else if let Some(words) = self.rule.or(self.constraint_word.filter(|_| is_free)) {
            let message = "this line may be a constraint; list its squares after blocked:, or start it with % to skip it";
            Err(Decline::saying(words, message))
        } else if let Some(at) = self.comment.filter(|_| is_free && is_partial && found.is_listed) {
            let message = "a comment does not block squares; list them after blocked:, and queens after placed:";
            Err(Decline::saying(at, message))
        } else {
            Ok(())
        }
    }
}

pub fn unknown_name(at: &str) -> Decline<'_> {
    let at = at.trim_start_matches([' ', '\t', ',', ';', '{']);
    Decline::expected(
        "one of the names n, queens, solution, placed, blocked and diags, with its value",
        at,
    )
}

fn no_answer(at: &str) -> Decline<'_> {
    let message = "this line may be an answer, but no placement can be read in it; start it with % to skip it";
    Decline::saying(at.trim_start(), message)
}

/// Whether the text is digits that could be an answer, but only a wrong one.
pub fn may_be_tally(text: &str) -> bool {
    is_run(text) && text.char_indices().any(|(at, digit)| text[..at].contains(digit))
}
