//! Which rows and cells of a picture belong to its boards.
//!
//! A line of dashes may be a row or a rule, and an empty cell may be a free square or a margin.
//! Either is dropped only where what is left can be boards in just one way.

use std::ops::Range;

use super::context::Context;
use super::picture::{EMPTY, Rank};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::token::offset;

/// Square boards of one size, end to end: each row's text, and its cells, of which some may be missing.
pub struct Fit<'a> {
    pub size: usize,
    pub boards: Vec<(&'a str, Range<usize>)>,
}

pub fn fit<'a>(
    mut ranks: Vec<Rank<'a>>,
    cells: &[u8],
    context: Context,
    skipped: &mut Vec<&'a str>,
) -> Parsed<'a, Fit<'a>> {
    if let Some(fit) = folded(&ranks) {
        return Ok(fit);
    }
    drop_rules(&mut ranks, cells, skipped);
    let Frame { left, size, rows } = frame(&ranks, cells, context)?;
    let mut boards = Vec::new();
    for (index, rank) in ranks.iter().enumerate() {
        let is_used = || !filled(rank, cells).is_empty();
        let start = rank.cells.start + left;
        match rows.as_ref().map_or_else(is_used, |rows| rows.contains(&index)) {
            true => boards.push((rank.at, start..rank.cells.end.min(start + size))),
            false => skipped.push(rank.at),
        }
    }
    // Smaller boards than 3 x 3 do not come in lists, but pairs and columns of numbers do.
    match size == 0 || size < 3 && boards.len() > size {
        true => Err(not_square(ranks[0].at, size, boards.len())),
        false => Ok(Fit { size, boards }),
    }
}

/// A whole board that is written on one line.
fn folded<'a>(ranks: &[Rank<'a>]) -> Option<Fit<'a>> {
    let [rank] = ranks else { return None };
    let size = Some(rank.cells.len().isqrt())
        .filter(|&size| size > 3 && size * size == rank.cells.len())?;
    let rows = rank.cells.clone().step_by(size).map(|start| (rank.at, start..start + size));
    Some(Fit { size, boards: rows.collect() })
}

/// The columns from a row's first sign to its last.
fn filled(rank: &Rank, cells: &[u8]) -> Range<usize> {
    let (row, is_sign) = (&cells[rank.cells.clone()], |&cell: &u8| cell != EMPTY);
    let ends = row.iter().position(is_sign).zip(row.iter().rposition(is_sign));
    ends.map_or(0..0, |(first, last)| first..last + 1)
}

/// Where the boards lie among the cells.
struct Frame {
    left: usize,
    size: usize,
    /// The rows of the one board. Without them, the boards have every row that has a sign.
    rows: Option<Range<usize>>,
}

fn frame<'a>(ranks: &[Rank<'a>], cells: &[u8], context: Context) -> Parsed<'a, Frame> {
    let used = || {
        ranks
            .iter()
            .map(|rank| (rank, filled(rank, cells)))
            .filter(|(_, filled)| !filled.is_empty())
    };
    let left = used().map(|(_, filled)| filled.start).min().unwrap_or(0);
    let is_solid = |(rank, filled): (&Rank, Range<usize>)| {
        filled.start == left && !cells[rank.cells.clone()][filled].contains(&EMPTY)
    };
    let has_free_sign = || cells.iter().any(|cell| b"._-0".contains(cell));
    if !cells.contains(&EMPTY) || used().all(is_solid) && has_free_sign() {
        return Ok(Frame { left, size: written_size(ranks, cells)?, rows: None });
    }
    let right = used().map(|(_, filled)| filled.end).max().unwrap_or(0);
    let width =
        used().map(|(rank, _)| rank.cells.len()).max().unwrap_or(ranks[0].cells.len()).max(1);
    let (height, used_height) = (ranks.len(), used().count());
    let size = context.size.map_or(width, |size| size as usize).max(right);
    if height == size {
        Ok(Frame { left: 0, size, rows: Some(0..size) })
    } else if used_height > 0 && used_height % width == 0 {
        Ok(Frame { left: 0, size: width, rows: None })
    } else if used_height == right - left && used_height > 3 {
        Ok(Frame { left, size: used_height, rows: None })
    } else {
        let is_used = Vec::from_iter(ranks.iter().map(|rank| !filled(rank, cells).is_empty()));
        let top = only_window(&is_used, size, context.has_top).ok_or_else(|| {
            let message = format!(
                "expected {size} rows for this board of {size} columns, found {height}; as an empty cell \
                 may be a square or a margin, write . for the free squares"
            );
            Decline::saying(ranks[0].at, message)
        })?;
        Ok(Frame { left: 0, size, rows: Some(top..top + size) })
    }
}

/// Drops the rules, but for those that the boards need as rows.
fn drop_rules<'a>(ranks: &mut Vec<Rank<'a>>, cells: &[u8], skipped: &mut Vec<&'a str>) {
    let Some(first) = ranks.iter().find(|rank| !rank.is_rule) else { return };
    let (width, length) = (|rank: &Rank| filled(rank, cells).len(), first.cells.len());
    let size = if cells.contains(&EMPTY) { length } else { width(first) };
    let fits = |rank: &Rank| !rank.is_rule || rank.cells.len() == length || width(rank) == size;
    let rows = ranks.iter().filter(|rank| !rank.is_rule).count();
    let is_one_board = ranks.iter().filter(|rank| fits(rank)).count() == size;
    let is_empty_board =
        |run: &[Rank]| run[0].is_rule && run.len() >= size.max(3) && run.iter().all(fits);
    let has_empty_board =
        ranks.chunk_by(|above, below| above.is_rule == below.is_rule).any(is_empty_board);
    let are_spare =
        !is_one_board && !has_empty_board && rows.is_multiple_of(size) && !cells.contains(&EMPTY);
    let dropped = ranks.extract_if(.., |rank| rank.is_rule && (are_spare || !fits(rank)));
    skipped.extend(dropped.map(|rank| rank.at));
}

/// The size of boards whose every square is written, if all their rows are there.
fn written_size<'a>(ranks: &[Rank<'a>], cells: &[u8]) -> Parsed<'a, usize> {
    let width = |rank: &Rank| filled(rank, cells).len();
    let rows = Vec::from_iter(ranks.iter().filter(|rank| width(rank) > 0));
    let size = rows.first().map_or(0, |rank| width(rank));
    if let Some(odd) = rows.iter().find(|rank| width(rank) != size) {
        let message = format!("expected a row of {size} squares, found one of {}", width(odd));
        return Err(Decline::saying(odd.at, message));
    } else if rows.len().is_multiple_of(size) {
        return Ok(size);
    }
    // Blank lines show which board lacks a row, or has one too many.
    let gap = |above: &Rank, below: &Rank| offset(above.at, below.at) - above.at.len();
    let least = rows.windows(2).map(|pair| gap(pair[0], pair[1])).min();
    let mut groups = rows.chunk_by(|above, below| Some(gap(above, below)) == least);
    let odd = groups.find(|group| !group.len().is_multiple_of(size)).unwrap_or(&rows);
    Err(not_square(odd[0].at, size, odd.len()))
}

/// The top of the one run of `size` rows that leaves out only empty ones, if there is just one.
fn only_window(is_used: &[bool], size: usize, has_top: bool) -> Option<usize> {
    let last_top = is_used.len().checked_sub(size)?;
    let (Some(first), Some(last)) =
        (is_used.iter().position(|&used| used), is_used.iter().rposition(|&used| used))
    else {
        return has_top.then_some(0);
    };
    let top = (last + 1).saturating_sub(size);
    // An empty row among the others could be the extra one too, unless a title explains it.
    let is_explained = has_top && top == last_top || !is_used[first..last].contains(&false);
    (top == first.min(last_top) && is_explained).then_some(top)
}

fn not_square(at: &str, width: usize, height: usize) -> Decline<'_> {
    Decline::saying(
        at,
        format_args!("expected {width} rows for this board of {width} columns, found {height}"),
    )
}
