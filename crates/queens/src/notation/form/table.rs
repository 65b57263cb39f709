//! Tables with a heading: a square a line under `row,column`, or a placement a line under `,0,1,2,3`.

use super::columns::{Lists, push_columns};
use super::context::{Context, Found, Purpose};
use super::picture::ruler_length;
use super::sheet::each_record;
use super::squares::{Pairs, cartesian};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Gap, Passage, is_rule};
use crate::notation::read::token::{DELIMITERS, Kind, kind, number, offset, split_line, tokens};
use crate::notation::read::words::{
    COLUMN_WORDS, Gist, ROW_WORDS, Topic, is_one_of, mentions, words,
};

/// Words for a column that only numbers or names the lines.
const INDEX_WORDS: [&str; 10] =
    ["no", "nr", "number", "index", "id", "name", "student", "solution", "answer", "queen"];

/// The length of the table that starts the text, if its first line is a heading in words.
pub fn length(text: &str) -> Option<usize> {
    let (heading, body) = split_line(text);
    let is_pairs = !heading.contains(char::is_numeric)
        && mentions(heading, &ROW_WORDS)
        && mentions(heading, &COLUMN_WORDS)
        && (tokens(heading).count() <= 3
            || heading.contains(DELIMITERS) && !heading.contains(", "));
    let is_ruler = || {
        let length = ruler_length(heading).filter(|_| heading.contains(DELIMITERS));
        let is_index =
            |word: &str| is_one_of(word, &INDEX_WORDS) && !body.trim_start().starts_with(word);
        length
            .is_some_and(|length| words(heading).count() >= length || words(heading).all(is_index))
    };
    (is_pairs || is_ruler()).then_some(())?;
    let has_words = |line: &str| tokens(line).any(|token| kind(token) == Kind::Word);
    let delimiters = |line: &str| line.matches(DELIMITERS).count();
    let belongs = |line: &&str| {
        !has_words(line)
            || delimiters(line) == delimiters(heading)
                && !line.contains([':', '='])
                && delimiters(line) > 0
                && line.contains(char::is_numeric)
    };
    let last =
        body.lines().take_while(belongs).filter(|line| tokens(line).next().is_some()).last()?;
    Some(offset(text, last) + last.len())
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let Some(first) = passages.first() else { return Ok(Vec::new()) };
    let (line, body) = split_line(first.text.trim_start_matches('\n'));
    let is_pairs = !line.contains(char::is_numeric) && mentions(line, &ROW_WORDS);
    let is_ruler = || tokens(line).take(3).eq(["0", "1"]) || ruler_length(line).is_some();
    if passages.len() > 1
        || tokens(body).next().is_none()
        || line.contains(['[', '('])
        || !is_pairs && !is_ruler()
    {
        return Err(Decline::no_board(line));
    }
    let mut lines: Vec<(&str, Vec<&str>)> = Vec::new();
    each_record(first.text, |line, cells| {
        if !is_rule(line) && cells.iter().any(|cell| !cell.is_empty()) {
            lines.push((line, cells.to_vec()));
        }
        Ok(())
    })?;
    let ((_, heading), body) = lines.split_first().ok_or_else(|| Decline::no_board(line))?;
    // With spaces for delimiters, the heading has no cell over pandas' index.
    let indent =
        body.first().map_or(0, |(_, cells)| cells.len().saturating_sub(heading.len()).min(1));
    let heading = [&vec![&line[..0]; indent][..], heading].concat();
    let find = |names: &[&str]| heading.iter().position(|name| mentions(name, names));
    let numbered = || {
        heading
            .iter()
            .enumerate()
            .filter(|(_, name)| name.contains(char::is_numeric) || name.len() == 1 && **name != "#")
            .map(|(at, _)| at)
    };
    let wanted = match (find(&ROW_WORDS), find(&COLUMN_WORDS)) {
        (Some(row), Some(column)) if is_pairs && row != column => vec![row, column],
        _ => numbered().collect(),
    };
    let is_bare = !line.contains(char::is_alphabetic);
    if body.is_empty()
        || wanted.len() < 2
        || is_bare && wanted[0] == 0
        || is_pairs && wanted.len() != 2
    {
        return Err(Decline::no_board(line));
    } else if context.purpose == Purpose::Board && mentions(line, &["y"]) {
        return Err(cartesian(line));
    }
    for (at, name) in heading.iter().enumerate() {
        let is_known = |word| {
            is_one_of(word, &INDEX_WORDS)
                || match wanted.contains(&at) {
                    true => {
                        !is_pairs
                            || Gist::of(word).topic() != Some(Topic::Unknown)
                            || [&ROW_WORDS[..], &COLUMN_WORDS]
                                .iter()
                                .any(|names| is_one_of(word, names))
                    }
                    false => {
                        Gist::of(word).has(Topic::Remark) && !is_one_of(word, &["type", "status"])
                    }
                }
        };
        if !words(name).all(is_known) {
            return Err(
                Decline::expected("a heading for rows, for columns or for a name", name).at_end()
            );
        }
    }
    let cell = |(line, cells): &(&'a str, Vec<&'a str>), at: usize| {
        let stray = cells.iter().enumerate().find(|&(at, cell)| {
            !cell.is_empty() && (at >= heading.len() || heading[at].is_empty() && at > wanted[0])
        });
        stray.map_or(Ok(()), |(_, cell)| {
            Err(Decline::expected("no cell without a heading", cell))
        })?;
        Ok(cells.get(at).copied().unwrap_or(&line[line.len()..]))
    };
    if let [row, column] = wanted[..] {
        let (mut pairs, name) =
            (Pairs::default(), find(&["solution", "answer", "name", "student"]));
        for (index, line) in body.iter().enumerate() {
            let whole = |at| {
                cell(line, at).and_then(|cell| {
                    number(cell).ok_or_else(|| Decline::expected("a whole number", cell).at_end())
                })
            };
            let is_new = name
                .is_some_and(|name| index > 0 && body[index - 1].1.get(name) != line.1.get(name));
            pairs.numbers.push([whole(row)?, whole(column)?]);
            pairs.places.push((line.0, if is_new { Gap::Name } else { Gap::None }));
        }
        return pairs.placements(context);
    }
    let mut lists = Lists::default();
    for line in body {
        for &at in &wanted {
            let (cell, count) = (cell(line, at)?, lists.numbers.len());
            push_columns(cell, &mut lists.numbers)?;
            if lists.numbers.len() != count + 1 {
                return Err(Decline::expected("a column's number", cell));
            }
        }
        lists.ends.push((line.0, lists.numbers.len()));
    }
    lists.placements(context)
}
