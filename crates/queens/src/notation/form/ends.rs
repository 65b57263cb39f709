//! A lone number above the queens or below them, which is a size or a count of answers.

use crate::notation::read::rows::{Gap, Passage};
use crate::notation::read::token::{Token, is_run, number, only_token, split_line, tokens};

/// A number on a line of its own above the rest, or `8 8` above a drawing, and that rest.
pub fn top_number<'a>(passages: &[Passage<'a>]) -> Option<(&'a str, Vec<Passage<'a>>)> {
    let first_token =
        |(index, passage): (usize, &Passage<'a>)| Some((index, Token::first_in(passage.text)?));
    let (index, top) = passages.iter().enumerate().find_map(first_token)?;
    let (line_end, below) = split_line(top.after);
    let is_cell = number(top.text).is_some_and(|value| value < 2)
        && passages[index].text.contains([',', ';', '\t']);
    let starts_line = top.before.rsplit('\n').next()?.trim_matches([' ', '"']).is_empty();
    // Any number will do here, so that a bad size is refused as a size.
    let is_numeric = top.text.parse::<f64>().is_ok() && top.text.contains(char::is_numeric);
    let is_padded = top.text != "0" && top.text.starts_with('0');
    let is_answer = passages[index].is_inline && is_run(top.text);
    let is_twice = || {
        let is_above_pairs = tokens(split_line(below.trim_start()).0).take(3).count() == 2;
        only_token(line_end) == Some(top.text)
            && number(top.text) > Some(2)
            && !is_above_pairs
            && !below.trim().is_empty()
    };
    let is_top = is_numeric
        && starts_line
        && !is_padded
        && !is_cell
        && !is_answer
        && (top.next().is_none() || is_twice());
    is_top.then(|| (top.text, [&[Passage::new(below, Gap::Name)], &passages[index + 1..]].concat()))
}

/// A last line that is only a number, which programs print as their count, and all above it.
pub fn last_number<'a>(passages: &[Passage<'a>]) -> Option<(&'a str, Vec<Passage<'a>>)> {
    let (last, earlier) = passages.split_last()?;
    let (above, line) = last.text.trim_end().rsplit_once('\n').unwrap_or(("", last.text));
    let tally = only_token(line).filter(|tally| {
        tally.parse::<u64>().is_ok() && !last.is_inline && !line.contains(['[', '('])
    })?;
    let line_above =
        above.trim_end().lines().next_back().or(earlier.last().map(|passage| passage.text))?;
    // Under another number, it may be one more of a stack, or digits with one too few or too many.
    let digits = only_token(line_above).filter(|token| number(token).is_some());
    let could_be_data =
        digits.is_some_and(|digits| digits.len() < 4 || digits.len() < tally.len() + 2);
    (!could_be_data).then(|| (tally, [earlier, &[Passage { text: above, ..*last }]].concat()))
}
