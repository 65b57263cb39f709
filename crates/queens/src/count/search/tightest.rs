//! Counting by the solver's exhaustive search, whose cost follows the open squares and not the board.
//!
//! A unit is a *start*: a few queens, such that each solution has those of exactly one start. A
//! checkpoint lists its starts, so the way that they are chosen is free to change.

use std::collections::BTreeSet;

use crate::board::{Board, Square, Symmetry};
use crate::count::CountError;
use crate::monitor::{Monitor, Stopped, Threads};
use crate::random::Random;
use crate::simd::Instructions;
use crate::solve::{Branch, Findings, Reduced, Searcher, unless_unsolvable};

/// Nanoseconds for a node, on the scale of the other methods' costs.
const NODE_COST: f64 = 6.0;
/// A thousand years.
const HOPELESS_COST: f64 = 3e19;
const UNIT_COST: f64 = 2e6;
const MOST_UNITS: usize = 1 << 14;
/// A board with more open squares is not searched.
const MOST_SQUARES: usize = 1 << 20;

pub(crate) type Start = Vec<Square>;

#[derive(Debug)]
pub(crate) struct Tightest {
    /// The placed and the forced queens, and what they leave. `None` if there is no solution.
    root: Option<(Vec<Square>, Branch)>,
    /// The expected nanoseconds for the whole search.
    pub cost: f64,
    pub starts: Vec<Start>,
}

impl Tightest {
    /// A search with no starts yet. It refuses a board that has solutions, but is past all hope.
    pub fn new(board: &Board, threads: Threads, monitor: &Monitor) -> Result<Self, CountError> {
        let unsolvable = Self { root: None, cost: 0.0, starts: Vec::new() };
        let Some(reduced) = unless_unsolvable(Reduced::proved(board, monitor))? else {
            return Ok(unsolvable);
        };
        if let Some(root) = reduced.open_squares(MOST_SQUARES, monitor)?.map(Branch::root) {
            let cost = NODE_COST
                * root.estimate_nodes(HOPELESS_COST / NODE_COST, &mut Random::new(0), monitor)?;
            if cost < HOPELESS_COST || board.size() <= crate::count::MAX_EMPTY_SIZE {
                return Ok(Self { root: Some((reduced.queens, root)), cost, ..unsolvable });
            }
        }
        match reduced.is_solvable(threads, monitor)? {
            true => Err(CountError::Hopeless { empty_rows: reduced.residual.len() as u32 }),
            false => Ok(unsolvable),
        }
    }

    /// Cuts the search into units.
    pub fn choose_starts(&mut self, monitor: &Monitor) -> Result<(), Stopped> {
        if let Some((_, root)) = &self.root {
            self.starts =
                root.starts(((self.cost / UNIT_COST) as usize).min(MOST_UNITS), monitor)?;
        }
        Ok(())
    }

    /// What is left with these queens on the board, unless that plainly has no solution.
    fn branch<'a>(&self, queens: impl IntoIterator<Item = &'a Square>) -> Option<Branch> {
        let (placed, root) = self.root.as_ref()?;
        root.after_squares(queens.into_iter().filter(|queen| placed.binary_search(queen).is_err()))
    }

    /// The number of solutions that have a start's queens.
    pub fn count(
        &self,
        start: usize,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<u128, Stopped> {
        let mut findings = Findings::default();
        if let Some(branch) = self.branch(&self.starts[start]) {
            searcher.search(branch, &mut findings, monitor)?;
        }
        Ok(findings.count)
    }

    /// The number of solutions that a rotation of the board leaves unchanged. They are about the
    /// square root of them all, so a slow search will do.
    pub fn count_unchanged(&self, rotation: Symmetry, monitor: &Monitor) -> Result<u128, Stopped> {
        let Some((placed, root)) = &self.root else { return Ok(0) };
        let orbit = |queen| rotation.orbit(queen, root.open.board_size);
        let images = BTreeSet::from_iter(placed.iter().copied().flat_map(orbit));
        let (mut pending, mut count) = (Vec::from_iter(self.branch(&images)), 0);
        while let Some(mut branch) = pending.pop() {
            monitor.check()?;
            count += u128::from(branch.open.rows() == 0);
            for queen in branch.split() {
                pending.extend(
                    branch.after_squares(&Vec::from_iter(orbit(branch.open.square(queen)))),
                );
            }
        }
        Ok(count)
    }

    /// About how many nanoseconds a start takes on this machine, from a moment of its search.
    pub fn time(
        &self,
        start: usize,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<f64, Stopped> {
        let Some(branch) = self.branch(&self.starts[start]) else { return Ok(0.0) };
        let moment = monitor.part().with_time_limit(std::time::Duration::from_millis(50));
        let began = std::time::Instant::now();
        let outcome = Searcher::new(simd).search(branch.clone(), &mut Findings::default(), &moment);
        let took = began.elapsed().as_nanos() as f64;
        let Err(Stopped) = outcome else { return Ok(took) };
        let nodes = branch.estimate_nodes(f64::MAX, &mut Random::new(start as u64), monitor)?;
        Ok(took * (nodes / moment.nodes().max(1) as f64).max(1.0))
    }
}
