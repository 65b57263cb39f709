//! Checking a list of answers: which are solutions, which repeat, and how many there are.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use crate::board::{Board, Solution};
use crate::notation::Placement;

/// What [`Audit::check`] makes of a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A solution that was not seen before.
    New,
    /// A solution that was seen before.
    Repeat {
        /// The placement that gave it first, counted from 0.
        of: usize,
    },
    /// Not a solution: [`Placement::faults`] says why.
    Faulty,
}

/// Each solution's columns, and the placement that gave it first.
type Solutions = HashMap<Box<[u32]>, usize>;

/// The distinct solutions of each board among the placements so far.
#[derive(Debug, Default)]
pub struct Audit {
    /// In the order of their first placements.
    boards: Vec<(Arc<Board>, Solutions)>,
    index_of: HashMap<Arc<Board>, usize>,
    checked: usize,
}

impl Audit {
    /// Checks the next placement.
    pub fn check(&mut self, placement: &Placement) -> Finding {
        let (board, ordinal) = (&placement.board, self.checked);
        self.checked += 1;
        let index = match self.boards.last() {
            Some((last, _)) if last == board => self.boards.len() - 1,
            _ => *self.index_of.entry(board.clone()).or_insert_with(|| {
                self.boards.push((board.clone(), HashMap::new()));
                self.boards.len() - 1
            }),
        };
        let Some(solution) = by_rows(placement).filter(|columns| board.is_solved_by(columns))
        else {
            return Finding::Faulty;
        };
        match self.boards[index].1.entry(solution.into_vec().into()) {
            Entry::Occupied(first) => Finding::Repeat { of: *first.get() },
            Entry::Vacant(entry) => {
                entry.insert(ordinal);
                Finding::New
            }
        }
    }

    /// Whether that solution of the board was seen.
    pub fn has(&self, board: &Board, solution: &Solution) -> bool {
        let columns = Vec::from_iter(solution.columns());
        self.index_of
            .get(board)
            .is_some_and(|&index| self.boards[index].1.contains_key(&columns[..]))
    }

    /// Each board, and how many distinct solutions of it were seen.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (&Board, usize)> {
        self.boards.iter().map(|(board, solutions)| (&**board, solutions.len()))
    }
}

/// Each row's column, if there are as many queens as rows. An empty row gets one off the board.
fn by_rows(placement: &Placement) -> Option<Solution> {
    let size = placement.board.size() as usize;
    let mut columns = (placement.queens.len() == size).then(|| vec![u32::MAX; size])?;
    for queen in &placement.queens {
        *columns.get_mut(queen.row as usize)? = queen.column;
    }
    Some(Solution::unchecked(columns))
}
