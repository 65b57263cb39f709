//! Checking the answers of one text, and putting the result in words.

use std::sync::Arc;

use super::{MarkError, Marker, describe};
use crate::audit::{Audit, Finding};
use crate::board::Board;
use crate::notation::{Answer, Naming, Placement, ReadOptions, read_answers};
use crate::solve::{SolveOptions, Verdict, solve};

const FAULTS_NAMED: usize = 100;

/// The answers of a text, checked as far as that needs no search.
#[derive(Default)]
pub struct Check {
    pub(super) audit: Audit,
    placements: usize,
    wrong: usize,
    /// The first placement waits, as it needs a number only if there is a second.
    first: Option<(Placement, Finding)>,
    /// How the first placement names its squares.
    pub(super) naming: Option<Naming>,
    denials: Vec<Denial>,
    /// Added to the number of each line, for a text that is a part of a sheet.
    line_shift: isize,
}

/// A claim that a board has no solution.
struct Denial {
    board: Board,
    line: usize,
    /// Nothing says so, but for an empty list.
    is_silent: bool,
}

/// Whether an answer is right, and why not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// Whether it has no fault.
    pub correct: bool,
    /// What it is, such as `a solution of the 8 x 8 board` or `1 of the 92 placements`.
    pub summary: String,
    /// A sentence for each fault.
    pub faults: Vec<String>,
    /// For a list, each board and how many of its solutions are there.
    pub found: Vec<(Board, usize)>,
}

impl Check {
    /// How many placements there are, and claims of no solution.
    pub fn answers(&self) -> usize {
        self.placements + self.denials.len()
    }

    fn add(&mut self, placement: Placement, most: usize, fault: &mut impl FnMut(String)) {
        let finding = self.audit.check(&placement);
        self.placements += 1;
        self.wrong += usize::from(finding != Finding::New);
        if self.placements == 1 {
            (self.naming, self.first) = (Some(placement.naming), Some((placement, finding)));
            return;
        }
        if let Some((first, finding)) = self.first.take() {
            self.explain(Some(1), (&first, finding), most, fault);
        }
        self.explain(Some(self.placements), (&placement, finding), most, fault);
    }

    fn explain(
        &self,
        ordinal: Option<usize>,
        (placement, finding): (&Placement, Finding),
        most: usize,
        fault: &mut impl FnMut(String),
    ) {
        let line = placement.line.saturating_add_signed(self.line_shift);
        let name = || {
            ordinal.map_or(String::new(), |ordinal| format!("placement {ordinal} (line {line}): "))
        };
        match finding {
            Finding::New => {}
            Finding::Repeat { of } => fault(format!("{}repeats placement {}", name(), of + 1)),
            Finding::Faulty => {
                let (name, mut faults) = (name(), placement.faults());
                for one in faults.by_ref().take(most) {
                    fault(format!("{name}{}", placement.naming.fault(one, placement.board.size())));
                }
                if faults.next().is_some() {
                    fault(format!("{name}there are more faults; --all names them"));
                }
            }
        }
    }
}

impl Marker {
    /// Reads the answers. The faults of a list go to `fault` as they are found, since it may be long.
    pub fn check(&self, text: &str, fault: impl FnMut(String)) -> Result<Check, MarkError> {
        self.check_part(text, &self.options.read, 0, fault)
    }

    pub(super) fn check_part(
        &self,
        text: &str,
        read: &ReadOptions,
        line_shift: isize,
        mut fault: impl FnMut(String),
    ) -> Result<Check, MarkError> {
        let mut check = Check { line_shift, ..Check::default() };
        // A run of answers to one board has it posed only once.
        let mut latest: Option<(Arc<Board>, Arc<Board>)> = None;
        let mut take = |answer| {
            match answer {
                Answer::NoSolution { board, line, is_silent } => {
                    check.denials.push(Denial { board: self.pose(&board)?, line, is_silent })
                }
                Answer::Placement(placement) => {
                    let board = match latest.take().filter(|(own, _)| *own == placement.board) {
                        Some((_, board)) => board,
                        None => Arc::new(self.pose(&placement.board)?),
                    };
                    latest = Some((placement.board, board.clone()));
                    check.add(Placement { board, ..placement }, self.most_faults(), &mut fault);
                }
            }
            Ok::<(), MarkError>(())
        };
        let mut taken = Ok(());
        let read = read_answers(text, read, |answer| {
            if taken.is_ok() {
                taken = take(answer);
            }
        });
        taken?;
        read.map_err(|mut error| {
            error
                .position
                .iter_mut()
                .for_each(|at| at.line = at.line.saturating_add_signed(line_shift));
            error
        })?;
        Ok(check)
    }

    /// Ends the check, with any search that it needs. The faults are those not yet handed over.
    pub fn judge(&mut self, mut check: Check) -> Result<Judgement, MarkError> {
        let (mut faults, placements, monitor) = (Vec::new(), check.placements, self.patience());
        let mut summary = match (check.first.take(), check.wrong) {
            (Some((only, finding)), wrong) => {
                check.explain(None, (&only, finding), self.most_faults(), &mut |fault| {
                    faults.push(fault)
                });
                format!(
                    "{}a solution of {}",
                    if wrong == 0 { "" } else { "not " },
                    describe(&only.board)
                )
            }
            (None, 0) => format!("{placements} different solutions"),
            (None, wrong) => format!("{wrong} of the {placements} placements"),
        };
        let mut correct = check.wrong == 0;
        for Denial { board, line, is_silent } in &check.denials {
            let (is_right, words) = if *is_silent && !self.options.complete {
                (false, EMPTY.to_owned())
            } else {
                match solve(board, &SolveOptions { monitor: monitor.clone(), ..Default::default() })
                {
                    Verdict::Solved(_) => (false, format!("{} has a solution", describe(board))),
                    Verdict::NoSolution(_) => {
                        (true, format!("{} has no solution", describe(board)))
                    }
                    Verdict::GaveUp => return Err(MarkError::Undecided),
                }
            };
            if check.answers() == 1 {
                faults.extend((!is_right).then(|| words.clone()));
                summary = words;
            } else if !is_right {
                faults.push(format!(
                    "line {}: {words}",
                    line.saturating_add_signed(check.line_shift)
                ));
                if correct {
                    summary = if words == EMPTY {
                        "an answer is empty"
                    } else {
                        "there is a solution where the text says that there is none"
                    }
                    .to_owned();
                }
            } else if placements == 0 && correct {
                summary = "none of the boards has a solution".to_owned();
            }
            correct &= is_right;
        }
        if check.answers() == 0 {
            (correct, summary, faults) = (false, EMPTY.to_owned(), vec![EMPTY.to_owned()]);
        }
        if self.options.complete {
            let missing = self.missing(&check, &monitor)?;
            if correct && !missing.is_empty() {
                (correct, summary) = (false, "the list is not complete".to_owned());
            }
            faults.extend(missing);
        }
        let found = check
            .audit
            .boards()
            .filter(|_| placements > 1)
            .map(|(board, found)| (board.clone(), found));
        Ok(Judgement { correct, summary, faults, found: found.collect() })
    }

    /// The board that an answer must solve, given the one that it shows.
    fn pose(&self, own: &Board) -> Result<Board, MarkError> {
        match &self.options.board {
            Some(asked) => {
                asked.clone().with_constraints_of(own).map_err(|error| error.to_string())
            }
            None => (self.constrain)(own.clone()),
        }
        .map_err(MarkError::Constraints)
    }

    fn most_faults(&self) -> usize {
        if self.options.all_faults { usize::MAX } else { FAULTS_NAMED }
    }
}

const EMPTY: &str = "the answer is empty";
