//! What all the solutions of a board have in common.

use crate::board::Square;

/// The queens that are placed or forced, and the rows that they leave empty.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// Each row's column. Those of the empty rows are the latest solution's.
    pub columns: Vec<u32>,
    pub empty_rows: Vec<u32>,
}

impl Frame {
    pub fn new(queens: &[Square], empty_rows: &[u32]) -> Self {
        let mut columns = vec![0; queens.len() + empty_rows.len()];
        queens.iter().for_each(|queen| columns[queen.row as usize] = queen.column);
        Self { columns, empty_rows: empty_rows.to_vec() }
    }

    /// Sets the columns of some empty rows, from that one on.
    #[inline]
    pub fn fill(&mut self, first: usize, columns: &[u32]) -> &[u32] {
        for (&row, &column) in self.empty_rows[first..].iter().zip(columns) {
            self.columns[row as usize] = column;
        }
        &self.columns
    }
}
