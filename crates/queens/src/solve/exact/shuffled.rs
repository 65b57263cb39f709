//! The walker alone, on squares in a random order. It meets the same solution first on any machine.

use super::layout::{LINE_BITS, Layout, Shape};
use super::walker::Walker;
use crate::board::from_centre;
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::simd::Instructions;
use crate::solve::Halt;
use crate::solve::complete::{Engine, Turn};
use crate::solve::residual::Residual;
use crate::solve::squares::OpenSquares;

/// How many nodes are expanded together, which decides the order of the search.
const BATCH: usize = 8;

pub(in crate::solve) struct Shuffled {
    simd: Instructions,
    layout: Layout,
    walker: Walker,
    /// The steps so far, and those that building the layout is worth.
    steps: u64,
    setup_steps: u64,
}

impl Shuffled {
    /// Whether a residual fits, if its rows and columns have so many open squares each.
    pub fn fits(widths: impl Iterator<Item = u32> + Clone) -> bool {
        Shape::fitting(widths).is_some()
    }

    /// For a residual with at least one row. `None` if it does not fit.
    pub fn new(
        residual: &Residual,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        if 2 * residual.len() > 1 << LINE_BITS {
            return Ok(None);
        }
        let open = OpenSquares::of(residual, usize::MAX, monitor)?.expect("there is no limit");
        let centrality =
            |line: u32| (from_centre(open.numbers[line as usize], open.board_size), line);
        let (mut squares, mut preferred) =
            (open.squares.clone(), Vec::from_iter(0..2 * open.rows() as u16));
        squares.sort_unstable_by_key(|&[row, column, ..]| (centrality(row), centrality(column)));
        preferred.sort_unstable_by_key(|&line| centrality(line.into()));
        random.shuffle(&mut squares, monitor)?;
        random.shuffle(&mut preferred, monitor)?;
        let widths = open.widths();
        Ok(Shape::fitting(widths.iter().copied()).map(|shape| {
            let (mut layout, mut walker) = (Layout::default(), Walker::new(BATCH));
            layout.build(shape, &open, &widths, &squares);
            walker.start(&layout, &preferred, &widths);
            Self {
                simd: Instructions::new(),
                layout,
                walker,
                steps: 0,
                setup_steps: shape.cost(squares.len()) as u64,
            }
        }))
    }

    pub fn cost(&self) -> u64 {
        self.steps + self.setup_steps
    }
}

impl Engine for Shuffled {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        // Each part is rounded up to whole stints, and where the turn ends can decide a seed's solution.
        let opening = (1_u64 << 16).saturating_sub(self.steps).min(turn.budget);
        for part in [opening, turn.budget - opening] {
            let pause_at = self.steps.saturating_add(part);
            while self.steps < pause_at && !self.walker.is_finished() {
                turn.monitor.check()?;
                let steps = self.walker.walk(self.simd, &self.layout, 1);
                turn.monitor.add_nodes(steps);
                self.steps += steps;
                if let Some(record) = self.walker.records.get(..self.layout.shape.record_bytes) {
                    return Ok(Some(self.layout.columns(record).collect()));
                }
            }
        }
        if self.walker.is_finished() { Err(Halt::NoSolution(None)) } else { Ok(None) }
    }
}
