//! The lists of placements that a colour's table is filled from, on any device.
//!
//! The placements on even rows are [sliced] into bit planes, 512 to a layer, and those on odd rows
//! are [swept] over the layers. Testing every pair would waste nearly all the steps, so the
//! placements of a layer are [chosen](packing) to have some diagonals in common, and a sieve can
//! drop whatever attacks those.

mod cache;
mod packing;
mod pieces;
mod quarter;
mod sliced;
mod squares;
mod swept;

pub(crate) use cache::{Cache, Key};
pub(crate) use pieces::{Piece, Quarters, Visited};
pub(crate) use quarter::Quarter;
pub(crate) use sliced::{LANE_BITS, LANES, LAYER_BITS, Layer, Layout, Plane, Sliced};
pub(crate) use squares::Squares;
pub(crate) use swept::{MAX_SETS, Swept, Window};
