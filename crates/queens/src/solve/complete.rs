//! Completing a residual board with whichever engine gets there first.
//!
//! Which is best cannot be told in advance, so they take turns, with budgets that double. Only a
//! quick proof, or an exhaustive search that has finished, can say that there is no solution.

use super::evict::Eviction;
use super::exact::{Crew, Shuffled};
use super::repair::{self, Repair};
use super::residual::Residual;
use super::wide::Wide;
use super::{Halt, proof};
use crate::monitor::{Monitor, Threads};
use crate::random::Random;

/// The steps of the first turn: about half a millisecond.
const FIRST_BUDGET: u64 = 1 << 16;
/// With fewer rows, the exhaustive search finds an easy solution as fast as the local one.
const FEW_ROWS: usize = 40;
/// With more rows, an early mistake can cost the exhaustive search dearly, so it gets less of the time.
pub(super) const MANY_ROWS: usize = 64;

/// A way to search a residual, a turn at a time.
pub(super) trait Engine {
    /// A column for each of the residual's rows, or `None` if the budget ran out first.
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt>;
}

/// What an engine gets for one turn.
pub(super) struct Turn<'a> {
    pub residual: &'a Residual,
    /// About how many steps to take.
    pub budget: u64,
    pub random: &'a mut Random,
    pub monitor: &'a Monitor,
}

/// A column for each of the residual's rows. With a seed, they depend on nothing else.
pub(super) fn complete(
    residual: &Residual,
    seed: Option<u64>,
    threads: Threads,
    monitor: &Monitor,
) -> Result<Vec<u32>, Halt> {
    let (random, budget) =
        (&mut Random::new(seed.unwrap_or(0)), repair::least_tries(residual.len()));
    let mut turn = Turn { residual, budget, random, monitor };
    // Most large boards have many solutions, and this finds one sooner than a proof could fail.
    let is_small = residual.len() <= FEW_ROWS && seed.is_none();
    if !is_small && let Some(columns) = Repair.advance(&mut turn)? {
        return Ok(columns);
    }
    let crew = proof::refute(residual, monitor)?.and_then(|open| Crew::new(open, threads));
    let mut engines: Vec<Box<dyn Engine>> = Vec::new();
    match (seed, crew) {
        (None, Some(crew)) if residual.len() <= MANY_ROWS => engines.push(Box::new(crew)),
        (None, Some(crew)) => engines.extend([Box::new(crew) as _, Box::new(Repair) as _]),
        (_, crew) => {
            match Shuffled::new(residual, turn.random, monitor)? {
                Some(shuffled) => engines.push(Box::new(shuffled)),
                None => engines.extend([Box::new(Wide) as _, Box::new(Repair) as _]),
            }
            engines.push(Box::new(Doubter(crew)));
        }
    }
    if !is_small {
        engines.push(Box::new(Eviction::default()));
    }
    turn.budget = FIRST_BUDGET;
    loop {
        for engine in &mut engines {
            if let Some(columns) = engine.advance(&mut turn)? {
                return Ok(columns);
            }
        }
        turn.budget = turn.budget.saturating_mul(2).min(u64::MAX / 8);
    }
}

/// Threads race, so a seeded search lets them tell only whether there is a solution at all.
struct Doubter(Option<Crew>);

impl Engine for Doubter {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        if let Some(crew) = &mut self.0
            && crew.advance(turn)?.is_some()
        {
            self.0 = None;
        }
        Ok(None)
    }
}
