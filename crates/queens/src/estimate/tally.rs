//! The mean of the waves' estimates, and an error that allows for their heavy tail.
//!
//! A rare, heavy wave that has not come yet makes both the mean and the usual error too small. So
//! the error is widened, by more the fewer waves there are that carry the sum.

/// With fewer waves that matter, their spread says little.
const ENOUGH_WAVES: f64 = 25.0;

/// Sums of the waves' estimates and of their squares, in units of the largest so far.
#[derive(Default)]
pub(crate) struct Tally {
    waves: f64,
    ln_unit: f64,
    sum: f64,
    squares: f64,
}

impl Tally {
    pub fn add(&mut self, ln: f64) {
        self.waves += 1.0;
        if ln == f64::NEG_INFINITY {
            return;
        } else if self.sum == 0.0 || ln > self.ln_unit {
            let shrink = libm::exp((self.ln_unit - ln).min(0.0));
            (self.sum, self.squares, self.ln_unit) =
                (self.sum * shrink, self.squares * shrink * shrink, ln);
        }
        let value = libm::exp(ln - self.ln_unit);
        (self.sum, self.squares) = (self.sum + value, self.squares + value * value);
    }

    /// `None` while no wave has reached a solution.
    pub fn ln_mean(&self) -> Option<f64> {
        (self.sum > 0.0).then(|| self.ln_unit + libm::log(self.sum / self.waves))
    }

    /// How many equal waves would have the same mean and spread.
    pub fn effective_waves(&self) -> f64 {
        if self.sum > 0.0 { self.sum * self.sum / self.squares } else { 0.0 }
    }

    pub fn is_rough(&self) -> bool {
        self.effective_waves() < ENOUGH_WAVES
    }

    /// The standard error of the mean's logarithm.
    pub fn error(&self) -> f64 {
        let effective = self.effective_waves();
        let usual = ((self.waves / effective - 1.0).max(0.0) / (self.waves - 1.0).max(1.0)).sqrt();
        // The last term is rounding, and what a handful of waves can hide however well they agree.
        usual * (1.0 + 1.0 / effective.sqrt()) + 1e-9 + 1.5 / (effective * effective)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_values_and_failures_are_averaged() {
        let mut tally = Tally::default();
        tally.add(f64::NEG_INFINITY);
        assert_eq!(tally.ln_mean(), None);
        [1.0, 5.0, 2.0].into_iter().for_each(|value: f64| tally.add(5000.0 + value.ln()));
        assert!((tally.ln_mean().unwrap() - 5000.0 - 2_f64.ln()).abs() < 1e-9);
        assert!((tally.effective_waves() - 64.0 / 30.0).abs() < 1e-9 && tally.is_rough());
    }
}
