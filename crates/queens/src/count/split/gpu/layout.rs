//! What the host and the kernels agree on. The constants and structs have twins in `cuda/common.cuh`.

use cudarc::driver::DeviceRepr;

use crate::count::split::lists::{MAX_SETS, Quarter};

pub(super) const WARP: usize = 32;
pub(super) const COUNT_THREADS: u32 = 512;
pub(super) const JOIN_THREADS: u32 = 256;
/// A tile of a table, with a spare cell in each row.
pub(super) const JOIN_SHARED_BYTES: usize = WARP * (WARP + 1) * size_of::<u32>();
/// The 64-bit words of a layer.
pub(super) const LAYER_LEN: usize = 656;
pub(super) const NO_DIAGONAL: u8 = 64;
/// No swept list has a column set of this number, so a word that has it is dropped.
pub(super) const NO_SET: u8 = u8::MAX;
/// The results start with the low and high halves of each unit's value, and the sum of its cells.
pub(super) const SUMS_PER_UNIT: usize = 3;

const SCRATCH_BYTES: usize = 26_368;
/// Two planes, side by side.
const ENTRIES_BYTES: usize = 128;

/// A sliced list, a swept list, and the piece of a table that their pairs go to. Offsets count the
/// elements of a buffer, and no buffer has 2³¹ of them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Pairing {
    pub first_layer: u32,
    pub first_word: u32,
    pub first_cell: u32,
    pub layers: u32,
    /// The swept list's groups of [`WARP`] words.
    pub groups: u32,
    /// The cells in a row of the table.
    pub stride: u32,
    /// The swept quarter's rows, and its columns. There is at least one column.
    pub rows: u32,
    pub columns: u32,
    /// How many pairs of rows have an entry for each pair of squares: all or none.
    pub pairs: u32,
    /// 1 if the layers are loose, and 0 if they have lanes.
    pub loose: u32,
    /// Where in the results the table's pairs are totalled.
    pub total: u32,
    /// A bit for each of the swept list's column sets that counts.
    pub kept: [u32; MAX_SETS / WARP],
    /// For each bit in the top half of a swept word, the sliced list's diagonal that it stands for.
    pub diagonal_of_bit: [u8; WARP],
    /// For each swept row and half column, the sliced list's diagonals that cross there.
    pub diagonals: [[[u8; 2]; 16]; Quarter::MAX_ROWS],
}

impl Pairing {
    /// For a swept quarter of this size, with pairs of squares if the kernel has them for it.
    pub fn of(rows: u32, columns: u32) -> Self {
        let pairs = Some(rows.div_ceil(2)).filter(|pairs| (2..=4).contains(pairs)).unwrap_or(0);
        Self { rows, columns, pairs, ..Self::default() }
    }

    /// The shared memory that a block needs: 38 KiB at most, without pairs.
    pub fn shared_bytes(&self) -> usize {
        let entries = match self.pairs {
            0 => self.rows.div_ceil(2).max(1) * self.columns,
            pairs => pairs.div_ceil(2) * self.columns.pow(2),
        };
        SCRATCH_BYTES + entries as usize * ENTRIES_BYTES
    }
}

/// A unit's two tables and its weights.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Join {
    /// By colour, the first cell.
    pub tables: [u32; 2],
    /// The weights of the rows come first, and then the columns' choices between them.
    pub first_weight: u32,
    /// The size of black's table, in multiples of [`WARP`].
    pub rows: u32,
    pub columns: u32,
}

const _: () = assert!(size_of::<Pairing>() == 492 && size_of::<Join>() == 20);

// SAFETY: plain integers without padding, laid out as in the kernel.
#[allow(unsafe_code)]
unsafe impl DeviceRepr for Pairing {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl DeviceRepr for Join {}
