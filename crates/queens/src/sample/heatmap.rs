//! A picture of how often each square holds a queen.

use std::io::{self, BufWriter, Write};

use crate::board::Solution;

/// A larger board is drawn in so many cells a side, each for a block of squares.
const MOST_CELLS: u32 = 200;
const PIXELS: u32 = 600;
/// The colours of the scale, from never to most often.
const COLOURS: [[f64; 3]; 4] =
    [[252.0, 250.0, 242.0], [246.0, 190.0, 96.0], [200.0, 66.0, 62.0], [42.0, 14.0, 72.0]];

/// Counts of the queens on each square.
#[derive(Clone, Debug)]
pub struct Heatmap {
    size: u32,
    /// How many squares a cell is wide, and how many cells the board is.
    block: u32,
    side: u32,
    queens: Vec<u64>,
    solutions: u64,
}

impl Heatmap {
    /// For a board of that size.
    pub fn new(size: u32) -> Self {
        let block = size.div_ceil(MOST_CELLS).max(1);
        let side = size.div_ceil(block);
        Self { size, block, side, queens: vec![0; (side * side) as usize], solutions: 0 }
    }

    /// Counts a solution's queens.
    ///
    /// # Panics
    ///
    /// If it is of another size.
    pub fn add(&mut self, solution: &Solution) {
        assert_eq!(solution.size(), self.size, "the solution is for another size of board");
        for queen in solution.squares() {
            self.queens
                [(queen.row / self.block * self.side + queen.column / self.block) as usize] += 1;
        }
        self.solutions += 1;
    }

    /// Writes it as SVG, with a scale.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let Self { size, block, side, solutions, .. } = *self;
        let width = |cell: u32| block.min(size - cell * block);
        let share = |(cell, &queens): (u32, &u64)| {
            queens as f64
                / (solutions.max(1) * u64::from(width(cell / side) * width(cell % side))) as f64
        };
        let shares = Vec::from_iter((0..).zip(&self.queens).map(share));
        let most = shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let (mut out, height) = (BufWriter::new(out), PIXELS + 70);
        let title =
            format!("How often a square holds a queen, in {solutions} samples of size {size}");
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PIXELS}" height="{height}" role="img" font-family="sans-serif" font-size="14">"#
        )?;
        writeln!(out, r#"<title>{title}</title><rect width="100%" height="100%" fill="white"/>"#)?;
        writeln!(
            out,
            r#"<svg width="{PIXELS}" height="{PIXELS}" viewBox="0 0 {size} {size}" shape-rendering="crispEdges">"#
        )?;
        for (cell, share) in (0..).zip(shares) {
            let (x, y, fill) = (cell % side * block, cell / side * block, colour(share / most));
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{block}" height="{block}" fill="{fill}"/>"#
            )?;
        }
        write!(out, r#"</svg><linearGradient id="scale">"#)?;
        for stop in (0..COLOURS.len()).map(|at| at as f64 / (COLOURS.len() - 1) as f64) {
            write!(out, r#"<stop offset="{stop:.3}" stop-color="{}"/>"#, colour(stop))?;
        }
        writeln!(
            out,
            r#"</linearGradient><rect y="{}" width="{PIXELS}" height="14" fill="url(#scale)"/>"#,
            PIXELS + 10
        )?;
        let decimals = (-most.log10()).clamp(0.0, 9.0) as usize + 1;
        for (part, anchor) in [(0, "start"), (1, "middle"), (2, "end")] {
            let (x, y, percent) = (part * PIXELS / 2, PIXELS + 40, 50.0 * most * f64::from(part));
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{percent:.decimals$}%</text>"#
            )?;
        }
        writeln!(
            out,
            r#"<text x="{}" y="{}" text-anchor="middle">{title}</text></svg>"#,
            PIXELS / 2,
            PIXELS + 62
        )?;
        out.flush()
    }
}

/// The colour at that place on the scale, from 0 to 1.
fn colour(place: f64) -> String {
    let along = place * (COLOURS.len() - 1) as f64;
    let first = (along as usize).min(COLOURS.len() - 2);
    let mix = |at: usize| {
        (COLOURS[first][at]
            + (along - first as f64) * (COLOURS[first + 1][at] - COLOURS[first][at]))
            .round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}
