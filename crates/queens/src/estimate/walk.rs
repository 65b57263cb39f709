//! One partly filled board, with weights that say about how often each square is in its solutions.
//!
//! A child starts from its parent's weights, and then one round of fitting is enough. Poor weights
//! widen the error, but never bias the estimate. All sums go in a fixed order, so that a seed gives
//! the same estimate on any machine.

use crate::board::Square;
use crate::solve::OpenSquares;

/// Factors stay within this range, so that no open square's weight, or its square, leaves a float's.
pub(super) const FACTORS: (f32, f32) = (1e-5, 1e5);

/// Rows count among the empty ones. What a square's place in a row means is the walk's own affair.
pub(super) trait Walk: Sized + Send + Sync {
    /// The queens that are being chosen for a step.
    type Draft;

    fn rows(&self) -> usize;

    /// About how much memory it takes.
    fn bytes(&self) -> usize;

    /// One round of fitting. `None` if some row or column has no square.
    fn fit(&mut self, scratch: &mut Vec<f32>) -> Option<Outlook>;

    fn draft(&self) -> Self::Draft;

    /// Lists the weights of a row's squares, which are 0 where the draft's queens attack.
    fn weigh(&self, draft: &Self::Draft, row: usize, weights: &mut Vec<f32>);

    /// Adds a queen to the draft, and gives her square.
    fn place(&self, draft: &mut Self::Draft, row: usize, place: usize) -> Square;

    /// The walk with the draft's queens, unless it plainly has no solution.
    fn after(&self, draft: Self::Draft) -> Option<Self>;

    fn open_squares(&self) -> OpenSquares;
}

/// What a round of fitting shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The logarithm of about how many solutions the walk has.
    pub ln_promise: f64,
    /// The row whose weight lies on the fewest squares.
    pub tightest_row: usize,
}

/// Within about a thousandth, and 0 for 0. A float's bits are nearly its logarithm.
#[inline(always)]
pub(super) fn rough_log2(value: f32) -> f32 {
    let exponent = ((value.to_bits() >> 23) as i32 - 127) as f32;
    let above = f32::from_bits(value.to_bits() & 0x7f_ffff | 1_f32.to_bits()) - 1.0;
    if value > 0.0 {
        exponent + above + above * (1.0 - above) * (0.4229 - 0.1592 * above)
    } else {
        0.0
    }
}
