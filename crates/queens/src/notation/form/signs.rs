//! What the signs of a drawing mean.

use std::str::FromStr;

use super::context::{Context, Purpose};
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::token::{line_tokens, number};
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
        let entries = line_tokens(line).filter_map(|token| {
            let after = line_tokens(token.after)
                .find(|word| !is_one_of(word.text, &["is", "marks", "means", "a", "an"]))?;
            let is_said = token.is_assigned() || token.next()?.text != after.text;
            let sign =
                sign_of(token.text).filter(|_| is_said && token.text.chars().nth(1).is_none())?;
            Some((sign, after.text.trim_end_matches(['s', '.']).parse().ok()?))
        });
        let entries =
            Vec::from_iter(entries.take(12).filter(|&(sign, _)| !('2'..='9').contains(&sign)));
        let is_legend = !entries.is_empty()
            && !line.contains(['2', '3', '4', '5', '6', '7', '8', '9'])
            && !mentions(line, &["at", "on", "row"]);
        is_legend.then(|| {
            entries.into_iter().fold(self, |signs, (sign, meaning)| signs.with(sign, meaning))
        })
    }
}

/// The one spelling of a sign that has several.
pub fn plain(sign: char) -> char {
    match sign {
        '\r' | '\u{2028}' => '\n',
        '♕' | '♛' | '👑' => 'Q',
        '·' | '∙' | '⋅' | '□' | '▢' | '◻' | '☐' | '⬜' => '.',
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
fn usual_meaning(sign: char) -> Option<Meaning> {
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
        _ if is_one_of(cell, &["false"]) => Some('0'),
        _ => number(cell)
            .filter(|&value| {
                value < 2 && cell.trim_start_matches('-').get(1..2) == Some(".")
                    || cell.contains(['e', 'E'])
            })
            .and_then(|value| char::from_digit(value, 2)),
    }
}

/// Where a sign stands in a picture.
#[derive(Clone, Copy, Default)]
pub struct Tally<'a> {
    /// On the light and on the dark squares.
    counts: [usize; 2],
    /// In how many rows, and the first and the latest of them.
    rows: usize,
    first: &'a str,
    counted: usize,
}

impl Tally<'_> {
    pub fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }
}

/// Adds a row, with that number on its board, to the tallies.
pub fn tally<'a>(cells: &[u8], row: usize, at: &'a str, tallies: &mut [Tally<'a>; 256]) {
    for (column, &cell) in cells.iter().enumerate() {
        tallies[usize::from(cell)].counts[(row + column) % 2] += 1;
    }
    for &cell in cells.iter().filter(|&&cell| cell != b'.' && cell != b'0' || cells.len() == 1) {
        let tally = &mut tallies[usize::from(cell)];
        if tally.counted != tally.count() {
            let sign = at.find(char::from(cell)).filter(|_| cell.is_ascii());
            tally.first = if tally.rows == 0 { &at[sign.unwrap_or(0)..] } else { tally.first };
            (tally.rows, tally.counted) = (tally.rows + 1, tally.count());
        }
    }
}

/// The meaning of each sign on some boards of one size, if only one reading makes sense.
pub fn meanings<'a>(
    seen: &[(char, Tally<'a>)],
    size: usize,
    boards: usize,
    context: Context,
) -> Parsed<'a, Vec<Meaning>> {
    use Meaning::{Blocked, Free, Queen};
    let is_check = context.purpose == Purpose::Check;
    let given = |sign: char| context.signs.of(sign).or((sign == ' ').then_some(Free));
    let is_strange = |sign: char| given(sign).is_none() && !is_usual_sign(sign);
    let unclear = |&(sign, tally): &(char, Tally<'a>)| {
        Decline::new(
            tally.first,
            if sign == '*' { Problem::NeedsStar } else { Problem::NeedsSigns(sign) },
        )
    };
    let mut meanings =
        Vec::from_iter(seen.iter().map(|&(sign, _)| given(sign).or(usual_meaning(sign))));
    let has = |meanings: &[Option<Meaning>], meaning| meanings.contains(&Some(meaning));
    if let Some(strange) =
        seen.iter().find(|(sign, _)| is_strange(*sign) && (size < 4 || seen.len() > 4))
    {
        return Err(unclear(strange));
    }
    // Answers, and drawings in signs of their own, use x and # for anything.
    if is_check || !has(&meanings, Free) && seen.iter().any(|(sign, _)| is_strange(*sign)) {
        let doubted = seen
            .iter()
            .zip(&mut meanings)
            .filter(|((sign, _), meaning)| **meaning == Some(Blocked) && given(*sign).is_none());
        doubted.for_each(|(_, meaning)| *meaning = None);
    }
    let is_colour = |colour: usize, at: &usize| {
        seen[*at].1.counts[1 - colour] == 0
            && 3 * seen[*at].1.count() > size * size * boards - size * boards
            && meanings[*at].is_none_or(|meaning| meaning == Free)
    };
    if let [Some(light), Some(dark)] =
        [0, 1].map(|colour| (0..seen.len()).find(|at| size > 3 && is_colour(colour, at)))
    {
        (meanings[light], meanings[dark]) = (Some(Free), Some(Free));
    }
    let open = |meanings: &[Option<Meaning>]| {
        Vec::from_iter((0..seen.len()).filter(|&at| meanings[at].is_none()))
    };
    if !has(&meanings, Queen) {
        let (mut candidates, whole) = (open(&meanings), size * boards);
        candidates.retain(|&at| match is_check {
            true => {
                seen[at].1.count() <= 2 * whole && 2 * seen[at].1.count() < whole * size
                    || size == 1
            }
            false => seen[at].1.count() == seen[at].1.rows,
        });
        if is_check && candidates.iter().any(|&at| seen[at].1.count() == whole) {
            candidates.retain(|&at| seen[at].1.count() == whole);
        }
        match candidates[..] {
            [] => {}
            [only]
                if is_check
                    || has(&meanings, Blocked)
                        && seen[only].1.count() > 1
                        && seen[only].0 != '*' =>
            {
                meanings[only] = Some(Queen)
            }
            [first, ..] => return Err(unclear(&seen[first])),
        }
    }
    if !has(&meanings, Free) {
        let mut open = open(&meanings);
        open.retain(|&at| is_check || usual_meaning(seen[at].0).is_none());
        let queens: usize = seen
            .iter()
            .zip(&meanings)
            .filter(|(_, meaning)| **meaning == Some(Queen))
            .map(|(sign, _)| sign.1.count())
            .sum();
        let blocks = seen
            .iter()
            .find(|(sign, _)| given(*sign).is_none() && usual_meaning(*sign) == Some(Blocked));
        match (&open[..], blocks) {
            ([], Some(blocks)) if (1..size).contains(&queens) && size > 3 => {
                return Err(unclear(blocks));
            }
            ([first, _, ..], _)
                if !is_check
                    || open
                        .iter()
                        .any(|&at| seen[at].1.count() < size && is_strange(seen[at].0)) =>
            {
                return Err(unclear(&seen[*first]));
            }
            _ => open.into_iter().for_each(|at| meanings[at] = Some(Free)),
        }
    }
    // A matrix of open squares has more ones than any board has queens.
    let ones = seen.iter().find(|(sign, tally)| {
        *sign == '1' && given('1').is_none() && tally.count() > size && !is_check
    });
    // One strange sign is a slip, and a chess piece is another puzzle.
    let is_alone = open(&meanings).len() == 1 && !has(&meanings, Blocked);
    let is_slip = |(sign, tally): &&(char, Tally)| {
        is_strange(*sign) && (tally.count() == 1 || !is_alone || "KRNP♔♚♖♜♗♝♘♞♙♟".contains(*sign))
    };
    match ones.or_else(|| open(&meanings).into_iter().map(|at| &seen[at]).find(is_slip)) {
        Some(sign) => Err(unclear(sign)),
        None => Ok(meanings.into_iter().map(|meaning| meaning.unwrap_or(Blocked)).collect()),
    }
}
