//! Trying every form on a record's queens, and keeping the one meaning that is left.

use strum::VariantArray;

use super::context::{Context, Found, Purpose, Reading};
use super::{Form, ends};
use crate::notation::Naming;
use crate::notation::read::error::{Decline, Parsed, Problem, Reach};
use crate::notation::read::rows::{Gap, Passage};
use crate::notation::read::token::{is_run, number, offset, tokens};

/// Reads the queens of a record, in the one form that accounts for all of them.
pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
    let trial = Trial::of(passages, context);
    if !trial.readings.is_empty() || context.purpose == Purpose::Board {
        return trial.verdict();
    }
    let Some((tally, above)) = ends::last_number(passages) else {
        return in_parts(passages, context).unwrap_or_else(|| trial.verdict());
    };
    let reading = Trial::of(&above, context).verdict();
    let reading = reading.or_else(|decline| in_parts(&above, context).unwrap_or(Err(decline)))?;
    match is_run(tally) && reading.found.iter().any(|found| found.size as usize == tally.len()) {
        true => Err(Decline::saying(
            tally,
            "this may be an answer or a count; put spaces in it, or % before it",
        )),
        false => Ok(reading),
    }
}

/// Reads answers that are each in a form of their own, under names or as a list beside its drawing.
fn in_parts<'a>(passages: &[Passage<'a>], context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let named = Vec::from_iter(passages.chunk_by(|_, next| next.gap != Gap::Name));
    let parts: Vec<Reading> = if named.len() > 1 {
        match named.into_iter().map(|answer| read(answer, context)).collect() {
            Ok(parts) => parts,
            Err(decline) => return Some(Err(decline)),
        }
    } else {
        let pieces = Vec::from_iter(passages.iter().flat_map(|&passage| split_lists(passage)));
        let piece = |piece| Trial::of(&[piece], context).verdict().ok();
        let parts: Vec<_> =
            (pieces.len() > 1).then(|| pieces.into_iter().map(piece).collect::<Option<_>>())??;
        // The pieces of one broken answer might be read too, but not as boards of one size.
        let size = parts[0].found[0].size;
        let are_alike = parts.iter().flat_map(|part| &part.found).all(|found| found.size == size);
        (size > 3 && are_alike).then_some(parts)?
    };
    // Beside real answers, a lone square is a broken one and no solution of the 1 x 1 board.
    let all = || parts.iter().flat_map(|part| &part.found);
    if let Some(lone) =
        all().find(|found| found.size == 1).filter(|_| all().any(|found| found.size > 1))
    {
        return Some(Err(Decline::expected("a placement", lone.at)));
    }
    let (mut found, mut last_form) = (Vec::<Found>::new(), None);
    for Reading { form, found: next, .. } in parts {
        // A program may print a solution and then draw it, which is one answer and no repeat.
        let is_echo = last_form.is_some_and(|last| last != form)
            && found.last().is_some_and(|last| last.meaning() == next[0].meaning());
        last_form = Some(form).filter(|_| !is_echo);
        found.extend(next.into_iter().skip(usize::from(is_echo)));
    }
    Some(Ok(Reading::of(Form::Columns, found)))
}

/// Cuts a passage around each line that is a list of columns or squares, and so no row of a drawing.
fn split_lists(passage: Passage<'_>) -> Vec<Passage<'_>> {
    let is_list = |line: &str| {
        let is_whole = passage.is_inline || line.ends_with([']', ')']);
        is_whole && line.contains(|c| ('2'..='9').contains(&c)) && !line.contains(['Q', '_'])
    };
    let lines = Vec::from_iter(passage.text.lines().filter(|line| !line.trim().is_empty()));
    let piece = |lines: &[&str]| {
        let last = lines[lines.len() - 1];
        let text =
            &passage.text[offset(passage.text, lines[0])..offset(passage.text, last) + last.len()];
        Passage { text, ..passage }
    };
    lines.chunk_by(|above, below| is_list(above) == is_list(below)).map(piece).collect()
}

/// The readings of a text so far, and the form that got furthest without one.
struct Trial<'a> {
    readings: Vec<Reading<'a>>,
    furthest: Decline<'a>,
}

impl<'a> Trial<'a> {
    /// Tries the text as it stands, and then without a number on top.
    fn of(passages: &[Passage<'a>], context: Context) -> Self {
        let mut trial = Self::run(passages, context, |_| true);
        let Some((top, below)) = ends::top_number(passages) else { return trial };
        let is_alone = below.iter().all(|passage| tokens(passage.text).next().is_none());
        let is_board = context.purpose == Purpose::Board;
        if is_alone && is_board && context.size.is_none_or(|size| Some(size) == number(top)) {
            return Self::of_size(top, context);
        } else if trial.readings.iter().any(Reading::is_full) {
            return trial;
        }
        match context.stating(top) {
            Ok(context) => trial.add(Self::run(&below, context, Reading::bears_out_size)),
            Err(decline) if is_board && trial.furthest.reach != Reach::End => {
                trial.furthest = decline
            }
            Err(_) => {}
        }
        if trial.readings.is_empty() && !is_board {
            let is_count = |reading: &Reading| Some(reading.found.len() as u32) == number(top);
            trial.add(Self::run(&below, context, is_count));
        }
        trial
    }

    /// The empty board of that size.
    fn of_size(token: &'a str, context: Context) -> Self {
        match context.stating(token) {
            Ok(Context { size, .. }) => {
                let empty =
                    Found::new(token, size.expect("it was stated"), Vec::new(), Naming::Chess);
                Self {
                    readings: vec![Reading::of(Form::Columns, vec![empty])],
                    furthest: Decline::no_board(token),
                }
            }
            Err(furthest) => Self { readings: Vec::new(), furthest },
        }
    }

    fn run(
        passages: &[Passage<'a>],
        context: Context,
        fits: impl Fn(&Reading<'a>) -> bool,
    ) -> Self {
        let mut trial =
            Self { readings: Vec::new(), furthest: Decline::no_board(passages[0].text) };
        for &form in
            Form::VARIANTS.iter().filter(|&&form| context.form.is_none_or(|only| only == form))
        {
            match form.read(passages, context) {
                Ok(reading) if !reading.found.is_empty() && fits(&reading) => {
                    // The other forms could only decline, and may take long over it.
                    if reading.is_conclusive() {
                        trial.readings = vec![reading];
                        break;
                    }
                    trial.readings.push(reading)
                }
                Err(decline) if decline.reach > trial.furthest.reach => trial.furthest = decline,
                _ => {}
            }
        }
        trial
    }

    fn add(&mut self, other: Self) {
        self.readings.extend(other.readings);
        if other.furthest.reach >= self.furthest.reach && other.furthest.reach != Reach::Nowhere {
            self.furthest = other.furthest;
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
