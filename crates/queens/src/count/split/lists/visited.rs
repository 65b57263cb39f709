//! The column sets that a unit visits, kept for the many units after it that visit the same.

use super::Mirror;
use crate::count::split::{Colour, Column, Parity, Unit};

#[derive(Default)]
pub(crate) struct Visited {
    columns: [Vec<Column>; 2],
    /// For each colour's table, once it is needed.
    mirrors: [Option<Mirror>; 2],
    level_and_rank: Option<(u32, u32)>,
}

impl Visited {
    /// By parity, the column sets that the unit visits.
    pub fn by(&mut self, unit: &Unit) -> &[Vec<Column>; 2] {
        let level_and_rank = Some((unit.level.queens, unit.rank));
        if self.level_and_rank != level_and_rank {
            let columns =
                [Parity::Even, Parity::Odd].map(|parity| unit.visited(parity).copied().collect());
            *self = Self { columns, mirrors: Default::default(), level_and_rank };
        }
        &self.columns
    }

    /// The sets of a table's rows, which have that parity, those of its columns, and its mirror.
    pub(super) fn with_mirror(
        &mut self,
        unit: &Unit,
        colour: Colour,
        rows: Parity,
    ) -> ([&[Column]; 2], &Mirror) {
        self.by(unit);
        let Self { columns, mirrors, .. } = self;
        let mirror = mirrors[colour as usize]
            .get_or_insert_with(|| Mirror::new(unit.level.size, colour, rows, columns));
        ([&columns[rows as usize], &columns[rows.other() as usize]], mirror)
    }
}
