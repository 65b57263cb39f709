//! A drawing in the cells of a spreadsheet, or between bars, where an empty cell is a free square.

use super::Form;
use super::context::{Context, Reading};
use super::picture::Picture;
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Passage, is_rule};
use crate::notation::read::token::{DELIMITERS, split_line, tokens};

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
    let mut picture = Picture::new(passages, context)?;
    let is_frame = |text: &str| !text.contains(DELIMITERS) && is_rule(text);
    for passage in passages.iter().filter(|passage| !is_frame(passage.text)) {
        if head(passage.text).contains(['(', '[', '{']) || delimiter(passage.text).is_none() {
            return Err(Decline::no_board(passage.text));
        }
        each_record(passage.text, |line, cells| picture.add(line, cells, false))?;
    }
    picture.read(Form::Sheet)
}

/// Hands over each line of a sheet with its cells. With no delimiter, spaces part the cells.
pub fn each_record<'a>(
    text: &'a str,
    mut each: impl FnMut(&'a str, &[&'a str]) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    let Some(delimiter) = delimiter(text) else {
        return text.lines().try_for_each(|line| each(line, &Vec::from_iter(tokens(line))));
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut cells, mut start) = (csv::StringRecord::new(), Vec::new(), 0);
    while reader.read_record(&mut record).map_err(|error| Decline::saying(&text[start..], error))? {
        let end = reader.position().byte() as usize;
        let line = split_line(text[start..end].trim_start_matches('\n')).0;
        // The reader copies each cell, so find it again in the line, where an error can point to it.
        let mut rest = line;
        cells.clear();
        for cell in record.iter().map(trimmed) {
            let at = match *cell.as_bytes() {
                [] => Some(0),
                [sign] => rest.bytes().position(|byte| byte == sign),
                _ => rest.find(cell),
            };
            let at = at.ok_or_else(|| Decline::expected("a cell on one line", rest))?;
            cells.push(&rest[at..at + cell.len()]);
            rest = &rest[at + cell.len()..];
        }
        // Bars also stand at both ends of a row.
        let framed = |is_end: bool| usize::from(delimiter == b'|' && is_end && cells.len() > 2);
        let inner = framed(line.trim_start().starts_with('|'))
            ..cells.len() - framed(line.trim_end().ends_with('|'));
        if !line.trim_matches(' ').is_empty() {
            each(line, &cells[inner])?;
        }
        start = end;
    }
    Ok(())
}

#[inline]
fn trimmed(cell: &str) -> &str {
    match cell.as_bytes() {
        [] | [b'('..=b'~'] => cell,
        _ => cell.trim_matches([' ', '\t', '"', '\'']),
    }
}

/// Whichever delimiter is commonest at the start of the text.
fn delimiter(text: &str) -> Option<u8> {
    let counts =
        DELIMITERS.map(|delimiter| (head(text).matches(delimiter).count(), delimiter as u8));
    counts.into_iter().max().filter(|&(count, _)| count > 0).map(|(_, delimiter)| delimiter)
}

fn head(text: &str) -> &str {
    &text[..text.char_indices().nth(4096).map_or(text.len(), |(at, _)| at)]
}
