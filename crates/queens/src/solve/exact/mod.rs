//! The exhaustive search, which finds, lists or counts the ways to complete a residual.
//!
//! It has two tiers. Near the root there are few nodes, and each [`Branch`] is given microseconds:
//! for the spread bound, a matching, and a look ahead. Below are nearly all the nodes, and the
//! walker takes a few nanoseconds for each. It gets a fresh layout for each branch, which is
//! narrower than one for the whole search could be.

mod branch;
mod crew;
mod layout;
mod lookahead;
mod pile;
mod probe;
mod shuffled;
mod step;
mod walker;

use std::sync::Arc;

pub(crate) use self::branch::Branch;
use self::branch::Survey;
pub(super) use self::crew::Crew;
use self::layout::{Layout, Shape};
pub(super) use self::shuffled::Shuffled;
use self::walker::Walker;
use super::squares::Crossing;
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// Surveying a branch and laying it out take as long as this many steps for each open square.
const SETUP_STEPS: u64 = 4;
/// For each open square, the steps that a walk should take, and those after which it is given up.
const WALK_STEPS: f32 = 80.0;
const LONGEST_WALK_STEPS: u64 = 1280;

/// What a search has found.
#[derive(Default)]
pub(crate) struct Findings {
    pub count: u128,
    /// With a limit, the search keeps its solutions, and stops once it has at least so many.
    limit: Option<u64>,
    /// The solutions end to end, in no order: a column for each row of the root.
    pub columns: Vec<u32>,
}

impl Findings {
    pub fn keeping(limit: u64) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.count >= limit.into())
    }
}

/// A branch that is yet to be searched: its parent and its queen, or else the root.
type Pending = (Arc<Branch>, Option<Crossing>);

/// One thread's buffers, and what it has learnt about the size of branches.
pub(crate) struct Searcher {
    simd: Instructions,
    layout: Layout,
    walker: Walker,
    /// Branches with up to this many open squares go to the walker. A poor value costs only time.
    walked_squares: f32,
}

impl Searcher {
    pub fn new(simd: Instructions) -> Self {
        Self {
            simd,
            layout: Layout::default(),
            walker: Walker::new(walker::BATCH),
            walked_squares: f32::MAX,
        }
    }

    /// With the best vector instructions that the processor has.
    pub fn best() -> Self {
        Self::new(Instructions::new())
    }

    /// Searches the whole branch, unless the findings fill up first.
    pub fn search(
        &mut self,
        root: Branch,
        findings: &mut Findings,
        monitor: &Monitor,
    ) -> Result<(), Stopped> {
        let mut pending = vec![(Arc::new(root), None)];
        while let Some(next) = pending.pop().filter(|_| !findings.is_full()) {
            monitor.check()?;
            self.explore(next, findings, &mut pending, monitor);
        }
        Ok(())
    }

    /// Searches a branch to its end, or adds its children to `pending`. Gives what that cost, in steps.
    fn explore(
        &mut self,
        (parent, queen): Pending,
        findings: &mut Findings,
        pending: &mut Vec<Pending>,
        monitor: &Monitor,
    ) -> u64 {
        let mut steps = setup_steps(&parent);
        let branch = match queen {
            Some(queen) => parent.after(queen),
            None => Some(Arc::unwrap_or_clone(parent)),
        };
        let mut nodes = 1;
        if let Some(mut branch) = branch {
            if branch.open.rows() == 0 {
                findings.count += 1;
                findings.columns.extend(findings.limit.map_or(&[][..], |_| branch.columns()));
            } else if let Some(survey) = branch.survey()
                && !self.walk(&branch, &survey, findings, &mut nodes)
            {
                let (choices, branch) = (branch.choices(&survey), Arc::new(branch));
                pending.extend(choices.into_iter().map(|queen| (Arc::clone(&branch), Some(queen))));
            }
        }
        steps += nodes;
        monitor.add_nodes(nodes);
        steps
    }

    /// Has the walker search a branch. False, with nothing found, if it is too large for that.
    fn walk(
        &mut self,
        branch: &Branch,
        survey: &Survey,
        findings: &mut Findings,
        nodes: &mut u64,
    ) -> bool {
        let squares = branch.open.squares.len() as f32;
        let shape = Shape::fitting(survey.widths.iter().copied())
            .filter(|_| squares <= self.walked_squares);
        let Some(shape) = shape else { return false };
        let wanted = findings.limit.map_or(u64::MAX, |limit| limit - findings.count as u64);
        // A search for one solution finds none in most branches, and is faster with no record.
        let is_recorded = findings.limit.is_some_and(|limit| limit > 1);
        let steps = self.run_walker(
            if is_recorded { shape } else { shape.without_record() },
            branch,
            survey,
            wanted,
        );
        *nodes += steps;
        let length = steps as f32 / (WALK_STEPS * squares);
        self.walked_squares *= 1.0 + (1.0 - length) / 512.0;
        if !self.walker.is_finished() && self.walker.solutions < wanted {
            self.walked_squares = self.walked_squares.min(squares - 1.0);
            return false;
        } else if findings.limit == Some(1) && self.walker.solutions > 0 {
            self.run_walker(shape, branch, survey, wanted);
        }
        findings.count += u128::from(self.walker.solutions);
        let rows = Vec::from_iter(branch.empty_rows());
        for record in self.walker.records.chunks_exact(rows.len()) {
            let start = findings.columns.len();
            findings.columns.extend_from_slice(branch.columns());
            let solution = &mut findings.columns[start..];
            rows.iter()
                .zip(self.layout.columns(record))
                .for_each(|(&row, column)| solution[row] = column);
        }
        true
    }

    /// Walks until the branch ends, has enough solutions, or turns out too long. Gives the steps.
    fn run_walker(&mut self, shape: Shape, branch: &Branch, survey: &Survey, enough: u64) -> u64 {
        self.layout.build(shape, &branch.open, &survey.widths, &branch.open.squares);
        let mut preferred = Vec::from_iter(0..shape.lines as u16);
        preferred.sort_by_key(|&line| survey.line_weights[usize::from(line)].to_bits());
        self.walker.start(&self.layout, &preferred, &survey.widths);
        let (mut steps, limit) = (0, LONGEST_WALK_STEPS * branch.open.squares.len() as u64);
        while !self.walker.is_finished() && self.walker.solutions < enough && steps < limit {
            steps += self.walker.walk(self.simd, &self.layout, enough);
        }
        steps
    }
}

fn setup_steps(branch: &Branch) -> u64 {
    SETUP_STEPS * branch.open.squares.len() as u64
}
