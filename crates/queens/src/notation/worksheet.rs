//! Puzzles on A4 pages, one below the other in one picture, and then their answers.

use std::io::{self, BufWriter, Write};

use super::form::svg;
use crate::board::{Board, Solution};

/// A larger board's squares would be too small to write in.
pub(crate) const MAX_SIZE: u32 = 100;

/// Lengths are in millimetres.
const PAGE: [f64; 2] = [210.0, 297.0];
const MARGIN: f64 = 18.0;
const HEADING: f64 = 18.0;
/// Between two boards. A board's number stands in it.
const GAP: f64 = 9.0;

/// Squares on a page: how many across and down, and their side.
struct Grid {
    across: usize,
    down: usize,
    side: f64,
}

impl Grid {
    fn new(across: usize) -> Self {
        let widest = (PAGE[0] - 2.0 * MARGIN + GAP) / across as f64 - GAP;
        // Two across are a little smaller, so that six fit on a page.
        let side = if across == 2 { widest - 8.0 } else { widest };
        let down = ((PAGE[1] - 2.0 * MARGIN - HEADING + GAP) / (side + GAP)) as usize;
        Self { across, down, side }
    }

    fn pages(&self, boards: usize) -> usize {
        boards.div_ceil(self.across * self.down)
    }
}

pub(crate) fn write(puzzles: &[(Board, Option<Solution>)], out: &mut impl Write) -> io::Result<()> {
    let size = puzzles.first().map_or(0, |(board, _)| board.size());
    let (large, small) = if size <= 12 { (2, 3) } else { (1, 2) };
    let (large, small) = (Grid::new(large), Grid::new(small));
    let answers = puzzles.iter().filter(|(_, solution)| solution.is_some()).count();
    let pages = (large.pages(puzzles.len()) + small.pages(answers)).max(1);
    let ([width, height], out) = ([PAGE[0], PAGE[1] * pages as f64], &mut BufWriter::new(out));
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" font-family="sans-serif"><title>{size} queens</title><style>@page{{size:A4;margin:0}}</style>{}<rect width="{width}" height="{height}" fill="#fff"/>"##,
        svg::SHAPES
    )?;
    let rule = "Fill each board with queens, so that no two share a row, a column or a diagonal.";
    let boards = puzzles.iter().map(|(board, _)| (board, None));
    write_pages(0, [&format!("{size} queens"), rule], &large, boards, out)?;
    let solved =
        puzzles.iter().filter_map(|(board, solution)| Some((board, Some(solution.as_ref()?))));
    write_pages(
        large.pages(puzzles.len()),
        ["Answers", "The queens to find are ringed."],
        &small,
        solved,
        out,
    )?;
    writeln!(out, "{}", svg::TAIL)?;
    out.flush()
}

fn write_pages<'a>(
    first_page: usize,
    [title, subtitle]: [&str; 2],
    &Grid { across, down, side }: &Grid,
    boards: impl Iterator<Item = (&'a Board, Option<&'a Solution>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, (board, solution)) in boards.enumerate() {
        let (top, place) = (
            PAGE[1] * (first_page + index / (across * down)) as f64 + MARGIN,
            index % (across * down),
        );
        if place == 0 {
            let below = top + 6.0;
            writeln!(
                out,
                r#"<text x="{MARGIN}" y="{top}" font-size="7">{title}</text><text x="{MARGIN}" y="{below}" font-size="3.6">{subtitle}</text>"#
            )?;
        }
        let step = (PAGE[0] - 2.0 * MARGIN - side) / (across - 1).max(1) as f64;
        let x = MARGIN + step * (place % across) as f64;
        let y = top + HEADING + (side + GAP) * (place / across) as f64;
        let (number, size) = (index + 1, board.size());
        write!(out, r#"<text x="{x}" y="{}" font-size="4">{number}</text>"#, y - 1.5)?;
        write!(
            out,
            r#"<svg x="{x}" y="{y}" width="{side}" height="{side}" viewBox="0 0 {size} {size}">{}"#,
            svg::ground(size)
        )?;
        svg::write_givens(board, out)?;
        let queens = solution.into_iter().flat_map(Solution::squares);
        for queen in queens.filter(|queen| board.placed().binary_search(queen).is_err()) {
            write!(
                out,
                r##"<circle cx="{}.5" cy="{}.5" r=".46" fill="#fff" stroke="#1d1a26" stroke-width=".05"/>{}"##,
                queen.column,
                queen.row,
                svg::queen(queen)
            )?;
        }
        writeln!(out, "{}", svg::TAIL)?;
    }
    Ok(())
}
