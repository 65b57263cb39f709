//! Adding up weights, and drawing by them.

use crate::random::Random;

const BLOCK: usize = 16;

/// The place of one of the weights, drawn by its share of them, and that share. `None` if all are 0.
pub(super) fn draw(
    weights: &[f32],
    sums: &mut Vec<f32>,
    random: &mut Random,
) -> Option<(usize, f64)> {
    sums.clear();
    sums.extend(weights.chunks(BLOCK).map(sum));
    let total = sum(sums);
    let block = random.pick(sums.iter().map(|&sum| sum.into()), total.into())?;
    let within = weights[BLOCK * block..].iter().take(BLOCK).map(|&weight| weight.into());
    let place = BLOCK * block + random.pick(within, sums[block].into())?;
    Some((place, f64::from(weights[place]) / f64::from(total)))
}

/// In an order that need not wait for each addition.
#[inline]
pub(super) fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<4>();
    let mut sums = [0.0; 4];
    chunks
        .iter()
        .for_each(|chunk| sums.iter_mut().zip(chunk).for_each(|(sum, value)| *sum += value));
    rest.iter().fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, value| sum + value)
}

/// From the logarithms of some numbers, that of their sum, and each one's share of it.
pub(super) fn shares(lns: impl Iterator<Item = f64> + Clone) -> (f64, Vec<f64>) {
    let largest = lns.clone().fold(f64::MIN, f64::max);
    let values = Vec::from_iter(lns.map(|ln| libm::exp(ln - largest)));
    let sum: f64 = values.iter().sum();
    (largest + libm::log(sum), values.iter().map(|value| value / sum.max(1.0)).collect())
}
