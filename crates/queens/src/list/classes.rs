//! Picking one solution from each symmetry class.

use std::cmp::Ordering;

use crate::board::{Board, Symmetry};

/// The classes of a board's solutions under the symmetries that its constraints have.
#[derive(Clone, Debug)]
pub struct Classes {
    symmetries: Vec<Symmetry>,
    /// The row of each column's queen in the latest solution.
    rows: Vec<u32>,
}

impl Classes {
    /// The classes of this board.
    pub fn new(board: &Board) -> Self {
        Self { symmetries: board.symmetries(), rows: vec![0; board.size() as usize] }
    }

    /// The size of a solution's class, if it is the class's lexicographically least member.
    pub fn size_if_least(&mut self, columns: &[u32]) -> Option<u32> {
        (0..).zip(columns).for_each(|(row, &column)| self.rows[column as usize] = row);
        let mut unchanged = 1;
        for symmetry in &self.symmetries[1..] {
            match symmetry.compare(columns, &self.rows) {
                Ordering::Less => return None,
                Ordering::Equal => unchanged += 1,
                Ordering::Greater => {}
            }
        }
        Some(self.symmetries.len() as u32 / unchanged)
    }

    /// Whether the board has no symmetry, so that each class has one member.
    pub(super) fn are_single(&self) -> bool {
        self.symmetries.len() == 1
    }

    /// Whether no solution that starts so, and no later one, is the least of its class.
    pub(super) fn end_before(&self, prefix: &[u32]) -> bool {
        let past_middle = |&column: &u32| 2 * column as usize >= self.rows.len();
        self.symmetries.contains(&Symmetry::Mirror) && prefix.first().is_some_and(past_middle)
    }
}
