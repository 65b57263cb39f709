//! The numbers and letters around a drawing that name its rows and columns.

use super::picture::{EMPTY, Rank};
use super::signs::is_usual_sign;
use crate::notation::read::rows::Passage;
use crate::notation::read::token::{split_line, tokens};
use crate::notation::read::words::is_one_of;

/// The number that a cell would have as the label of a row or a column: `3`, `c` or `col3`.
pub fn label(cell: &str) -> Option<u32> {
    match *cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => {
            let digits =
                cell.trim_start_matches(|c: char| c.is_alphabetic() || c == '_' || c == ' ');
            digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))
        }
    }
}

/// How many columns the line names, if that is all it does: `a b c d`, `0 1 2 3` or `Row 1,Row 2,Row 3`.
pub fn ruler_length(line: &str) -> Option<usize> {
    let is_word = |token: &str| {
        let is_letter = |c: char| c.is_alphabetic() && !is_usual_sign(c) || c == '.';
        let is_spelt = token.len() > 1
            && token.starts_with(char::is_alphabetic)
            && token.chars().all(is_letter);
        is_spelt || is_one_of(token, &["queen", "index"])
    };
    let cells = tokens(line).skip_while(|&token| token == "#" || token == "..");
    let mut labels = cells.filter(|token| !is_word(token)).map(label);
    let first = labels.next()?.filter(|&first| first < 2)?;
    let length =
        labels.try_fold(1, |length, label| (label? == first + length).then_some(length + 1))?;
    (length > 2).then_some(length as usize)
}

/// A line such as `1 2 3 4` that is a wrong answer, as it has a name, brackets or no drawing beside it.
pub fn false_ruler<'a>(passages: &[Passage<'a>]) -> Option<&'a str> {
    let named = passages
        .iter()
        .filter(|passage| passage.is_inline)
        .map(|passage| split_line(passage.text).0);
    let lines = passages
        .iter()
        .flat_map(|passage| passage.text.lines().take(1).chain(passage.text.lines().next_back()));
    let bracketed = lines.filter(|line| line.starts_with(['[', '(']));
    // Labels are indented to stand under their squares.
    let text = passages.last()?.text.trim_end();
    let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let is_apart = above.is_empty() || above.ends_with('\n');
    let last = Some(last).filter(|last| is_apart && !last.starts_with([' ', '\t', ',']));
    named
        .chain(bracketed)
        .chain(last)
        .find(|line| ruler_length(line).is_some() && line.contains('2'))
}

/// Drops the cells that number the rows, if they count up or down.
pub fn drop_labels(ranks: &mut [Rank], cells: &[u8]) {
    let is_row =
        |rank: &&Rank| !rank.is_rule && cells[rank.cells.clone()].iter().any(|&cell| cell != EMPTY);
    let rows = || ranks.iter().filter(is_row);
    let [Some(a), Some(b), Some(c)] = *Vec::from_iter(rows().take(3).map(|rank| rank.labels[0]))
    else {
        return;
    };
    if a.abs_diff(b) != 1 || a.abs_diff(c) != 2 || rows().any(|rank| rank.labels[0].is_none()) {
        return;
    }
    let on_both_sides = rows().all(|rank| rank.labels[0] == rank.labels[1]);
    for Rank { labels, cells: row, .. } in ranks {
        if labels[0].is_some() || cells[row.clone()].first() == Some(&EMPTY) {
            *row = row.start + 1..row.end - usize::from(on_both_sides && row.len() > 1);
        }
    }
}
