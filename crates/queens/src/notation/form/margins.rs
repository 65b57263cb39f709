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
    if let [rank] = &ranks[..]
        && let size = rank.cells.len().isqrt()
        && size > 3
        && size * size == rank.cells.len()
    {
        let rows = rank.cells.clone().step_by(size).map(|start| (rank.at, start..start + size));
        return Ok(Fit { size, boards: rows.collect() });
    }
    let filled = |rank: &Rank| {
        let row = &cells[rank.cells.clone()];
        let is_sign = |&cell: &u8| cell != EMPTY;
        row.iter()
            .position(is_sign)
            .zip(row.iter().rposition(is_sign))
            .map_or(0..0, |(first, last)| first..last + 1)
    };
    drop_rules(&mut ranks, cells, |rank| filled(rank).len(), skipped);
    let used = || ranks.iter().map(filled).filter(|filled| !filled.is_empty());
    let left = used().map(|filled| filled.start).min().unwrap_or(0);
    let right = used().map(|filled| filled.end).max().unwrap_or(0);
    let is_solid = |rank: &Rank| {
        filled(rank).is_empty()
            || filled(rank).start == left
                && !cells[rank.cells.clone()][filled(rank)].contains(&EMPTY)
    };
    let is_written_out = !cells.contains(&EMPTY)
        || ranks.iter().all(is_solid) && cells.iter().any(|cell| b"._-0".contains(cell));
    let (height, used_height) = (ranks.len(), used().count());
    let widths = ranks.iter().filter(|rank| !filled(rank).is_empty()).map(|rank| rank.cells.len());
    let width = widths.max().unwrap_or(ranks[0].cells.len()).max(1);
    let stated = context.size.map(|size| size as usize);
    let (left, size, kept) = if is_written_out {
        (left, written_size(&ranks, filled)?, None)
    } else if height == stated.unwrap_or(width) && right <= height {
        (0, height, Some(0..height))
    } else if used_height > 0 && used_height % width == 0 {
        (0, width, None)
    } else if used_height == right - left && used_height > 3 {
        (left, used_height, None)
    } else {
        let size = stated.unwrap_or(width).max(right);
        let is_used = Vec::from_iter(ranks.iter().map(|rank| !filled(rank).is_empty()));
        let top = only_window(&is_used, size, context.has_top).ok_or_else(|| {
            let message = format!(
                "expected {size} rows for this board of {size} columns, found {height}; as an empty cell \
                 may be a square or a margin, write . for the free squares"
            );
            Decline::saying(ranks[0].at, message)
        })?;
        (0, size, Some(top..top + size))
    };
    let mut boards = Vec::new();
    for (index, rank) in ranks.iter().enumerate() {
        match kept.as_ref().map_or_else(|| !filled(rank).is_empty(), |kept| kept.contains(&index)) {
            true => boards.push((
                rank.at,
                rank.cells.start + left..rank.cells.end.min(rank.cells.start + left + size),
            )),
            false => skipped.push(rank.at),
        }
    }
    // Smaller boards than 3 x 3 do not come in lists, but pairs and columns of numbers do.
    match size == 0 || size < 3 && boards.len() > size {
        true => Err(not_square(ranks[0].at, size, boards.len())),
        false => Ok(Fit { size, boards }),
    }
}

/// Drops the rules, but for those that the boards need as rows.
fn drop_rules<'a>(
    ranks: &mut Vec<Rank<'a>>,
    cells: &[u8],
    width: impl Fn(&Rank) -> usize,
    skipped: &mut Vec<&'a str>,
) {
    let Some(first) = ranks.iter().find(|rank| !rank.is_rule) else { return };
    let (size, length) =
        (if cells.contains(&EMPTY) { first.cells.len() } else { width(first) }, first.cells.len());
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
fn written_size<'a>(
    ranks: &[Rank<'a>],
    filled: impl Fn(&Rank) -> Range<usize>,
) -> Parsed<'a, usize> {
    let rows = Vec::from_iter(ranks.iter().filter(|rank| !filled(rank).is_empty()));
    let size = rows.first().map_or(0, |rank| filled(rank).len());
    if let Some(odd) = rows.iter().find(|rank| filled(rank).len() != size) {
        return Err(Decline::saying(
            odd.at,
            format_args!("expected a row of {size} squares, found one of {}", filled(odd).len()),
        ));
    }
    // A board that lacks a row, or has one too many, would shift all those after it.
    let gap = |above: &Rank, below: &Rank| offset(above.at, below.at) - above.at.len();
    let least = rows.windows(2).map(|pair| gap(pair[0], pair[1])).min();
    let mut groups = rows.chunk_by(|above, below| Some(gap(above, below)) == least);
    match groups
        .find(|group| !group.len().is_multiple_of(size))
        .filter(|_| !rows.len().is_multiple_of(size))
    {
        Some(odd) => Err(not_square(odd[0].at, size, odd.len())),
        None => Ok(size),
    }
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
