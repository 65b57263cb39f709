//! Knuth's estimate of a search: go down at random, and multiply the numbers of choices on the way.

use super::{Branch, Findings, Searcher, setup_steps};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;

/// A branch with so few open squares is searched, since that is as quick as going on down.
const SEARCHED_SQUARES: usize = 80;
const PROBES: std::ops::Range<u32> = 4..64;
/// Beyond the least number of probes, they may take this share of the search.
const SHARE: f64 = 0.005;

impl Branch {
    /// About how many nodes a search would visit, or some number past `enough`. It is the same on any machine.
    pub fn estimate_nodes(
        &self,
        enough: f64,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<f64, Stopped> {
        let mut searcher = Searcher::best();
        let (mut sum, mut probes, mut spent) = (0.0, 0, 0);
        while probes < PROBES.start
            || probes < PROBES.end && (spent as f64) < SHARE * sum / f64::from(probes)
        {
            let (mut next, mut siblings) = (Some(self.clone()), 1.0);
            probes += 1;
            while let Some(mut branch) = next.take() {
                monitor.check()?;
                spent += setup_steps(&branch);
                if sum > enough * f64::from(PROBES.end) {
                    return Ok(sum / f64::from(PROBES.end));
                } else if branch.open.squares.len() <= SEARCHED_SQUARES {
                    let counter = Monitor::default();
                    searcher.search(branch, &mut Findings::default(), &counter)?;
                    sum += siblings * counter.nodes() as f64;
                } else {
                    let choices = branch.split();
                    siblings *= choices.len() as f64;
                    sum += siblings;
                    next = choices
                        .get(random.below(choices.len()))
                        .and_then(|&queen| branch.after(queen));
                }
            }
        }
        Ok(sum / f64::from(probes))
    }
}
