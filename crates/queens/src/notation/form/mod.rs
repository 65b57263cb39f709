//! The forms that queens are written in. Each reads all that it is given, or declines.

pub(super) mod columns;
mod context;
pub(super) mod csplib;
mod fen;
pub(super) mod grid;
pub(super) mod json;
mod margins;
pub(super) mod pgn;
pub(super) mod picture;
pub(super) mod sat;
mod sheet;
pub(crate) mod signs;
pub(super) mod squares;
pub(super) mod svg;
pub(super) mod table;

pub(super) use context::{Context, Found, Purpose, Reading};
use strum::VariantArray;

use super::Naming;
use super::read::error::{Decline, Parsed, Problem, Reach};
use super::read::rows::{Gap, Passage, is_rule};
use super::read::token::{Token, is_run, number, only_token, split_line, tokens};

/// A way to write down where queens stand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// Each row's column: `2 4 1 3`.
    Columns,
    /// Chess names, or pairs of row and column.
    Squares,
    /// Either of those under a heading, such as `row,column`.
    Table,
    /// A drawing: `.Q..`.
    Grid,
    /// A drawing in the cells of a spreadsheet: `,Q,,`.
    Sheet,
    /// Forsyth-Edwards notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
}

impl Form {
    fn read<'a>(self, passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
        let found = match self {
            Self::Columns => columns::read(passages, context)?,
            Self::Squares => squares::read(passages, context)?,
            Self::Table => table::read(passages, context)?,
            Self::Grid => return grid::read(passages, context),
            Self::Sheet => return sheet::read(passages, context),
            Self::Fen => fen::read(passages, context)?,
        };
        let mut reading = Reading::of(self, found);
        if context.purpose == Purpose::Board {
            reading.skipped.extend(
                passages
                    .iter()
                    .flat_map(|passage| passage.text.lines())
                    .filter(|line| is_rule(line) && !line.contains("- ")),
            );
        }
        Ok(reading)
    }
}

/// Reads the queens of a record, in the one form that accounts for all of them.
pub(super) fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
    let mut trial = Trial { readings: Vec::new(), furthest: Decline::no_board(passages[0].text) };
    let top = top_number(passages);
    if let Some((size, below)) = &top
        && context.purpose == Purpose::Board
        && below.iter().all(|passage| tokens(passage.text).next().is_none())
        && (context.size.is_none() || context.size == number(size))
    {
        let context = context.stating(size)?;
        let size =
            Found::new(size, context.size.expect("it was stated"), Vec::new(), Naming::Chess);
        return Ok(Reading::of(Form::Columns, vec![size]));
    }
    trial.run(passages, context, |_| true);
    if let Some((top, below)) = top.filter(|_| !trial.readings.iter().any(Reading::is_full)) {
        // The number on top may be the size, or in a list of answers their count.
        match context.stating(top) {
            Ok(context) => trial.run(&below, context, |reading| reading.bears_out_size()),
            Err(decline) if matches!(trial.furthest.reach, Reach::End) => drop(decline),
            Err(decline) if context.purpose == Purpose::Board => trial.furthest = decline,
            Err(_) => {}
        }
        if trial.readings.is_empty() && context.purpose == Purpose::Check {
            trial.run(&below, context, |reading| Some(reading.found.len() as u32) == number(top));
        }
    }
    if trial.readings.is_empty() && context.purpose == Purpose::Check {
        if let Some(above) = without_tally(passages) {
            return read(&above, context);
        }
        // Answers under names of their own may each be in a form of their own.
        let answers = passages.chunk_by(|_, next| next.gap != Gap::Name);
        if answers.clone().nth(1).is_some() {
            let each: Parsed<Vec<_>> = answers.map(|answer| read(answer, context)).collect();
            return Ok(Reading::of(
                Form::Columns,
                each?.into_iter().flat_map(|reading| reading.found).collect(),
            ));
        }
    }
    trial.verdict()
}

/// The readings of a text so far, and the form that got furthest without one.
struct Trial<'a> {
    readings: Vec<Reading<'a>>,
    furthest: Decline<'a>,
}

impl<'a> Trial<'a> {
    fn run(&mut self, passages: &[Passage<'a>], context: Context, fits: impl Fn(&Reading) -> bool) {
        for &form in Form::VARIANTS
            .iter()
            .filter(|&&form| context.options.form.is_none_or(|only| only == form))
        {
            match form.read(passages, context) {
                Ok(reading) => self.readings.extend(
                    Some(reading).filter(|reading| !reading.found.is_empty() && fits(reading)),
                ),
                Err(decline) if decline.reach > self.furthest.reach => self.furthest = decline,
                Err(_) => {}
            }
        }
    }

    fn verdict(mut self) -> Parsed<'a, Reading<'a>> {
        // Numbers do not fill every row and column by chance.
        if self.readings.len() > 1 && self.readings.iter().any(Reading::is_full) {
            self.readings.retain(Reading::is_full);
        }
        let mut readings = self.readings.into_iter();
        let first = readings.next().ok_or(self.furthest)?;
        let Some(other) = readings.find(|other| !other.means_the_same_as(&first)) else {
            return Ok(first);
        };
        let (one, two) = (&first.found[0], &other.found[0]);
        let problem = match one.size == two.size || first.form != other.form {
            true => Problem::TwoForms(first.form, other.form),
            false => Problem::TwoSizes(two.size, one.size),
        };
        Err(Decline::new(one.at, problem))
    }
}

/// A number on a line of its own above the rest, or `8 8` above a drawing, and that rest.
fn top_number<'a>(passages: &[Passage<'a>]) -> Option<(&'a str, Vec<Passage<'a>>)> {
    let (index, top) = passages
        .iter()
        .enumerate()
        .find_map(|(index, passage)| Some((index, Token::first_in(passage.text)?)))?;
    let is_cell = number(top.text).is_some_and(|value| value < 2)
        && passages[index].text.contains([',', ';', '\t']);
    let starts_line = top.before.rsplit('\n').next()?.trim_matches([' ', '"']).is_empty();
    // Any number will do here, so that a bad size is refused as a size.
    let is_numeric = top.text.parse::<f64>().is_ok()
        && top.text.contains(char::is_numeric)
        && (top.text == "0" || !top.text.starts_with('0'));
    let is_twice = |next: Token| {
        next.text == top.text
            && next.next().is_none()
            && number(top.text) > Some(2)
            && tokens(split_line(next.after.trim_start()).0).count() != 2
            && !next.after.trim().is_empty()
    };
    (is_numeric && starts_line && !is_cell && top.next().is_none_or(is_twice)).then_some(())?;
    let below = Passage { text: split_line(top.after).1, gap: Gap::Name };
    Some((top.text, [&[below], &passages[index + 1..]].concat()))
}

/// The passages without a last line that is only a number, which programs print as their count.
fn without_tally<'a>(passages: &[Passage<'a>]) -> Option<Vec<Passage<'a>>> {
    let (last, earlier) = passages.split_last()?;
    let (above, line) = last.text.trim_end().rsplit_once('\n').unwrap_or(("", last.text));
    let line_above = above
        .trim_end()
        .rsplit('\n')
        .next()
        .filter(|line| !line.is_empty())
        .or(earlier.last().map(|passage| passage.text))?;
    let could_be_data = |tally: &str| {
        is_run(tally)
            && tally.len()
                == tokens(line_above)
                    .count()
                    .max(line_above.trim().len() * usize::from(only_token(line_above).is_some()))
    };
    let is_stack =
        only_token(line_above).is_some_and(|token| number(token).is_some() && token.len() < 4);
    only_token(line)
        .filter(|&tally| tally.parse::<u64>().is_ok() && !could_be_data(tally) && !is_stack)?;
    Some([earlier, &[Passage { text: above, ..*last }]].concat())
}
