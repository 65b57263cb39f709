//! The usual signs of a drawing, and those that an option or a legend gives a meaning.

use std::str::FromStr;

use crate::notation::read::token::{Token, line_tokens, number};
use crate::notation::read::words::{is_one_of, mentions};

/// What a sign says about its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Meaning {
    /// A queen stands there.
    Queen,
    /// A queen may stand there.
    #[strum(serialize = "free", serialize = "empty")]
    Free,
    /// No queen may stand there.
    Blocked,
}

/// What `*` means on a drawn board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Star {
    /// A queen.
    Queen,
    /// A blocked square.
    Blocked,
}

/// Meanings that the user gives to signs. It is parsed from `queen=X,free=O,blocked=*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signs([Option<(char, Meaning)>; 12]);

/// The text does not give signs their meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected up to 8 different signs with their meanings, as in queen=X,free=O,blocked=*")]
pub struct BadSigns;

impl FromStr for Signs {
    type Err = BadSigns;

    fn from_str(text: &str) -> Result<Self, BadSigns> {
        let mut signs = Self::default();
        for entry in text.split(',') {
            let (meaning, listed) =
                entry.split_once('=').filter(|(_, listed)| !listed.is_empty()).ok_or(BadSigns)?;
            let meaning = meaning.trim().parse().map_err(|_| BadSigns)?;
            for sign in listed.chars().filter(|&sign| sign != '\u{fe0f}').map(plain) {
                signs = signs.with(sign, meaning);
                (signs.of(sign) == Some(meaning) && signs.0[8].is_none())
                    .then_some(())
                    .ok_or(BadSigns)?;
            }
        }
        Ok(signs)
    }
}

impl Signs {
    /// The meaning that the sign was given.
    pub fn of(&self, sign: char) -> Option<Meaning> {
        self.0.iter().flatten().find(|entry| entry.0 == sign).map(|entry| entry.1)
    }

    /// A sign keeps the first meaning that it is given.
    fn with(mut self, sign: char, meaning: Meaning) -> Self {
        if self.of(sign).is_none()
            && let Some(slot) = self.0.iter_mut().find(|slot| slot.is_none())
        {
            *slot = Some((sign, meaning));
        }
        self
    }

    pub(crate) fn with_star(self, star: Option<Star>) -> Self {
        star.map_or(self, |star| {
            self.with('*', if star == Star::Queen { Meaning::Queen } else { Meaning::Blocked })
        })
    }

    /// With the meanings in a line such as `X = queen, O = empty`, if it is one.
    pub(crate) fn with_legend(self, line: &str) -> Option<Self> {
        if line.contains(|c| ('2'..='9').contains(&c)) || mentions(line, &["at", "on", "row"]) {
            return None;
        }
        let entry = |token: Token| {
            let sign = sign_of(token.text).filter(|_| token.text.chars().nth(1).is_none())?;
            let is_link = |word: &Token| is_one_of(word.text, &["is", "marks", "means", "a", "an"]);
            let meaning = line_tokens(token.after).take(3).find(|word| !is_link(word))?;
            let is_said = token.is_assigned() || is_link(&token.next()?);
            is_said.then_some((sign, meaning.text.trim_end_matches(['s', '.']).parse().ok()?))
        };
        let mut entries = line_tokens(line).filter_map(entry).peekable();
        entries.peek()?;
        Some(entries.fold(self, |signs, (sign, meaning)| signs.with(sign, meaning)))
    }
}

/// The one spelling of a sign that has several.
pub fn plain(sign: char) -> char {
    match sign {
        '\r' | '\u{2028}' => '\n',
        '♕' | '♛' | '👑' => 'Q',
        '·' | '∙' | '⋅' | '□' | '▢' | '◻' | '☐' | '⬜' | '⭘' => '.',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '×' | '✗' | '✕' | '❌' => 'x',
        '‘' | '’' | '“' | '”' | '„' | '«' | '»' => '\'',
        '│' | '┃' | '║' => '|',
        '→' => ':',
        '─' | '━' | '═' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(sign) - 0xfee0) as u8),
        _ if sign != '\n' && sign.is_whitespace() && sign != '\t' => ' ',
        _ => sign,
    }
}

#[inline]
pub fn is_usual_sign(sign: char) -> bool {
    sign == '*' || usual_meaning(sign).is_some()
}

#[inline]
pub fn usual_meaning(sign: char) -> Option<Meaning> {
    match sign {
        '.' | '_' | '-' | '0' => Some(Meaning::Free),
        'Q' | 'q' | '1' => Some(Meaning::Queen),
        '#' | 'x' | 'X' => Some(Meaning::Blocked),
        _ => None,
    }
}

/// The sign of a cell that is one square: itself, a space if it is empty, and 1 for `1.0` or `True`.
#[inline]
pub fn sign_of(cell: &str) -> Option<char> {
    let mut signs = cell.chars();
    match (signs.next(), signs.as_str()) {
        (sign, "") => Some(sign.unwrap_or(' ')),
        (Some('Q'), index)
            if matches!(index.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']) =>
        {
            Some('Q')
        }
        _ if cell.len() > 32 => None,
        _ if is_one_of(cell, &["true"]) => Some('1'),
        _ if is_one_of(cell, &["false", "none"]) => Some('0'),
        _ => {
            let is_decimal =
                cell.trim_start_matches('-').get(1..2) == Some(".") || cell.contains(['e', 'E']);
            char::from_digit(number(cell).filter(|_| is_decimal)?, 2)
        }
    }
}
