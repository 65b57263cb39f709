//! The lists of placements that a colour's table is filled from, on any device.
//!
//! One quarter's placements are [sliced] into bit planes, 512 to a layer, and the other's
//! are [swept] over the layers. Testing every pair would waste nearly all the steps, so the
//! placements of a layer are [chosen](prices) to have some diagonals in common, and a sieve can
//! drop whatever attacks those.

mod cache;
mod climb;
pub(crate) mod fields;
mod mirror;
mod pattern;
mod pieces;
mod placer;
mod prices;
mod quarter;
mod sliced;
mod squares;
mod swept;
mod tree;
mod visited;

pub(crate) use cache::{Cache, Key};
pub(crate) use mirror::{MIRRORED_AT_ONCE, Mirror};
use pattern::Pattern;
pub(crate) use pieces::{Piece, Quarters};
use placer::first_diagonals;
pub(crate) use quarter::Quarter;
pub(crate) use sliced::{LANE_BITS, LANES, LAYER_BITS, Layer, Layout, Plane, Sliced, Slicer};
pub(crate) use squares::Squares;
pub(crate) use swept::{MAX_SETS, Swept, Window};
pub(crate) use visited::Visited;

/// About how many bytes a placement takes in a sliced list, and in a swept one.
pub(crate) const LIST_BYTES: [f64; 2] = [11.0, 9.0];
