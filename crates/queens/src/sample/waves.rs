//! A chain whose steps are whole waves of the estimator, after Andrieu, Doucet and Holenstein (2010).
//!
//! A wave draws a solution nearly uniformly, but a wave with a low estimate stands for too few. So a
//! new wave replaces the one before with the ratio of their estimates as its chance. That chain tends
//! to the uniform distribution exactly, and each of its steps can reach any solution.

use super::Source;
use super::listed::sorted_solutions;
use crate::board::Square;
use crate::estimate::{Tally, Waves};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::solve::{Branch, OpenSquares, Searcher};

/// Waves are made larger until this share of a trial's carry its sum, so that most steps are taken.
const TRIAL_WAVES: u32 = 24;
const LEAST_EFFECTIVE_SHARE: f64 = 0.7;
const LARGEST_SCALE: u32 = 64;
/// The steps of a chain whose waves all agree. It takes more as fewer carry the sum.
const STEPS: f64 = 2.0;

pub(super) struct WaveChain {
    waves: Waves,
    scale: u32,
    steps: u32,
}

impl WaveChain {
    /// For open squares that have a solution.
    pub fn new(open: OpenSquares, monitor: &Monitor) -> Result<Self, Stopped> {
        let (waves, mut searcher, mut random, mut scale) =
            (Waves::new(open, monitor)?, Searcher::best(), Random::new(0), 1);
        loop {
            let (mut tally, mut sent) = (Tally::default(), 0);
            while sent < TRIAL_WAVES || scale == LARGEST_SCALE && tally.is_rough() {
                tally.add(waves.send(Some(scale), &mut random, &mut searcher, monitor)?.ln);
                sent += 1;
            }
            let share = tally.effective_waves() / f64::from(sent);
            if share >= LEAST_EFFECTIVE_SHARE || scale == LARGEST_SCALE {
                return Ok(Self { waves, scale, steps: (STEPS / (share * share)).ceil() as u32 });
            }
            scale *= 4;
        }
    }
}

impl Source for WaveChain {
    fn draw(
        &self,
        random: &mut Random,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped> {
        let (mut ln, mut held, mut steps) = (f64::NEG_INFINITY, None, 0);
        while steps < self.steps {
            let landing = self.waves.send(Some(self.scale), random, searcher, monitor)?;
            steps += u32::from(held.is_some());
            if landing.drawn.is_some() && random.fraction() < libm::exp(landing.ln - ln) {
                (ln, held) = (landing.ln, landing.drawn);
            }
        }
        let (mut queens, open) = held.expect("steps count only once there is one");
        let rows = open.numbers[..open.rows()].to_vec();
        let endings = sorted_solutions(Branch::root(open), searcher, monitor)?;
        let ending = &endings[random.below(endings.len() / rows.len()) * rows.len()..];
        queens.extend(rows.iter().zip(ending).map(|(&row, &column)| Square::new(row, column)));
        queens.sort_unstable();
        Ok(queens.iter().map(|queen| queen.column).collect())
    }
}
