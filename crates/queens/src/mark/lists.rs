//! How many of a board's solutions a list has, and which it lacks.

use super::{Check, Judgement, MarkError, Marker, describe};
use crate::board::{Board, Solution};
use crate::count::{CountError, CountOptions, count};
use crate::list::{ListOptions, list};
use crate::monitor::Monitor;
use crate::notation::{Base, Format, Naming, Style};

/// Above this size a board without constraints cannot be counted within the usual time limit.
const COUNTED_UP_TO: u32 = 20;
const MISSING_NAMED: usize = 5;

impl Marker {
    /// For each board of a list, a sentence on how many of its solutions are there.
    pub fn shares(&mut self, judgement: &Judgement) -> Result<Vec<String>, MarkError> {
        let monitor = self.patience();
        let share = |(board, found): &(Board, usize)| {
            let (total, found, board) = (self.total(board, &monitor)?, *found, describe(board));
            Ok(match total.map(|total| (total, total.checked_sub(found as u128))) {
                Some((total, None)) => return Err(MarkError::Miscounted { board, total, found }),
                Some((total, Some(0))) => {
                    format!("{found} of the {total} solutions of {board}: the list is complete")
                }
                Some((total, Some(missing))) => {
                    format!("{found} of the {total} solutions of {board}: {missing} missing")
                }
                None => format!("{found} of the solutions of {board}, which were not counted"),
            })
        };
        judgement.found.iter().map(share).collect()
    }

    /// A fault for each of the first few solutions that the answers lack, and one for the rest.
    pub(super) fn missing(
        &mut self,
        check: &Check,
        monitor: &Monitor,
    ) -> Result<Vec<String>, MarkError> {
        let mut faults = Vec::new();
        for (board, found) in check.audit.boards() {
            let options = ListOptions { monitor: monitor.clone(), ..Default::default() };
            let mut all = list(board, &options).or(Err(MarkError::Unlisted))?;
            let is_missing = |solution: &Solution| !check.audit.has(board, solution);
            let missing = Vec::from_iter(all.by_ref().filter(is_missing).take(MISSING_NAMED + 1));
            let was_stopped = all.was_stopped();
            drop(all);
            let named = missing.iter().take(MISSING_NAMED);
            faults.extend(named.map(|solution| {
                format!("the solution {} is missing", written(solution, check.naming))
            }));
            // A large board's first solution is out of reach, but an empty one surely has more than any list.
            let has_too_many = was_stopped && board.is_plain() && board.size() > COUNTED_UP_TO;
            if missing.len() > MISSING_NAMED || has_too_many {
                faults.push(match self.total(board, monitor)? {
                    Some(total) => format!(
                        "in all, {} solutions are missing",
                        total.saturating_sub(found as u128)
                    ),
                    None => "more solutions are missing".to_owned(),
                });
            } else if was_stopped && missing.is_empty() {
                return Err(MarkError::Unlisted);
            }
        }
        Ok(faults)
    }

    /// `None` if the board cannot be counted in time.
    fn total(&mut self, board: &Board, monitor: &Monitor) -> Result<Option<u128>, MarkError> {
        if let Some(&total) = self.totals.get(board) {
            return Ok(total);
        }
        let may_finish =
            self.options.time_limit.is_some() || board.size() <= COUNTED_UP_TO || !board.is_plain();
        let options = CountOptions { monitor: monitor.clone(), ..Default::default() };
        let total = match (may_finish && monitor.check().is_ok()).then(|| count(board, &options)) {
            Some(Ok(count)) => Some(count.total),
            None
            | Some(Err(
                CountError::Stopped(_)
                | CountError::TooLarge(_)
                | CountError::Hopeless { .. }
                | CountError::OutOfMemory(_),
            )) => None,
            Some(Err(error)) => return Err(MarkError::Count(error)),
        };
        self.totals.insert(board.clone(), total);
        Ok(total)
    }
}

/// The solution on one line, as the answers name their squares.
fn written(solution: &Solution, naming: Option<Naming>) -> String {
    let (format, base) = match naming {
        Some(Naming::Numbers(base)) => (Format::Columns, base),
        _ => (Format::Chess, Base::One),
    };
    let (style, mut text) = (
        Style::new(format, base, solution.size()).expect("these formats take any size"),
        Vec::new(),
    );
    style.write_bare(solution, &mut text).expect("a vector takes any bytes");
    String::from_utf8_lossy(&text).into_owned()
}
