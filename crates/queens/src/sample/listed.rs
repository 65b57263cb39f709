//! Exactly uniform samples: number all the solutions, and draw a number.
//!
//! The solutions may be too many to keep. So the search is cut into parts, each part is counted,
//! and a part is listed only when a number falls in it.

use std::sync::OnceLock;

use super::Source;
use crate::board::Square;
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::solve::{Branch, Findings, Searcher};

/// A part should have about so many nodes.
const PART_NODES: f64 = 8000.0;
/// If all the solutions have more columns than this, a part is listed again each time.
const MOST_KEPT_COLUMNS: u128 = 1 << 24;

pub(super) struct Listed {
    root: Branch,
    parts: Vec<Part>,
}

struct Part {
    start: Vec<Square>,
    /// How many solutions it and the parts before it have.
    end: u128,
    sorted: OnceLock<Vec<u32>>,
}

impl Listed {
    pub fn new(root: Branch, monitor: &Monitor) -> Result<Self, Stopped> {
        let nodes = root.estimate_nodes(f64::MAX, &mut Random::new(0), monitor)?;
        let (mut parts, mut findings, mut searcher) =
            (Vec::new(), Findings::default(), Searcher::best());
        for start in root.starts((nodes / PART_NODES) as usize, monitor)? {
            if let Some(branch) = root.after_squares(&start) {
                searcher.search(branch, &mut findings, monitor)?;
                parts.push(Part { start, end: findings.count, sorted: OnceLock::new() });
            }
        }
        Ok(Self { root, parts })
    }

    pub fn len(&self) -> u128 {
        self.parts.last().map_or(0, |part| part.end)
    }
}

impl Source for Listed {
    fn draw(
        &self,
        random: &mut Random,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped> {
        let (number, rows) = (random.below(self.len() as usize) as u128, self.root.open.rows());
        let part = &self.parts[self.parts.partition_point(|part| part.end <= number)];
        let pick =
            |sorted: &[u32]| sorted[(part.end - 1 - number) as usize * rows..][..rows].to_vec();
        if let Some(sorted) = part.sorted.get() {
            return Ok(pick(sorted));
        }
        let sorted = sorted_solutions(
            self.root.after_squares(&part.start).expect("it was counted"),
            searcher,
            monitor,
        )?;
        let columns = pick(&sorted);
        if self.len() * rows as u128 <= MOST_KEPT_COLUMNS {
            part.sorted.get_or_init(|| sorted);
        }
        Ok(columns)
    }
}

/// The solutions end to end. A searcher's own order depends on what it has searched before.
pub(super) fn sorted_solutions(
    branch: Branch,
    searcher: &mut Searcher,
    monitor: &Monitor,
) -> Result<Vec<u32>, Stopped> {
    let mut findings = Findings::keeping(u64::MAX);
    searcher.search(branch, &mut findings, monitor)?;
    let rows = findings.columns.len() / findings.count.max(1) as usize;
    let mut solutions = Vec::from_iter(findings.columns.chunks(rows.max(1)));
    solutions.sort_unstable();
    Ok(solutions.concat())
}
