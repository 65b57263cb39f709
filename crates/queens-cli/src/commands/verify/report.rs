//! What `verify` prints.

use std::io::{self, Write};

use queens::Board;
use queens::audit::{Audit, Finding};
use queens::notation::Placement;

const FAULTS_SHOWN: usize = 100;

/// Prints faults as they are found.
pub struct Report<W> {
    pub out: W,
    pub audit: Audit,
    most_faults: usize,
    placements: usize,
    pub wrong: usize,
    /// Claims of no solution that are wrong; `wrong` counts them too.
    wrong_denials: usize,
    /// The first placement waits, as it needs a number only if there is a second.
    first: Option<(Placement, Finding)>,
}

impl<W: Write> Report<W> {
    pub fn new(out: W, all: bool) -> Self {
        let most_faults = if all { usize::MAX } else { FAULTS_SHOWN };
        Self {
            out,
            audit: Audit::default(),
            most_faults,
            placements: 0,
            wrong: 0,
            wrong_denials: 0,
            first: None,
        }
    }

    pub fn add(&mut self, placement: Placement) -> io::Result<()> {
        let finding = self.audit.check(&placement);
        self.placements += 1;
        self.wrong += usize::from(finding != Finding::New);
        if self.placements == 1 {
            self.first = Some((placement, finding));
            return Ok(());
        }
        if let Some((first, finding)) = self.first.take() {
            self.explain(Some(1), &first, finding)?;
        }
        self.explain(Some(self.placements), &placement, finding)
    }

    /// Judges a claim that there is no solution. Among other answers it is named by its line.
    pub fn add_denial(
        &mut self,
        board: &Board,
        has_solution: bool,
        line: Option<usize>,
    ) -> io::Result<()> {
        self.wrong += usize::from(has_solution);
        self.wrong_denials += usize::from(has_solution);
        let (verdict, has) = if has_solution { ("WRONG", "a") } else { ("CORRECT", "no") };
        let name = line.map_or(String::new(), |line| format!("line {line}: "));
        writeln!(self.out, "{name}{verdict}: {} has {has} solution", describe(board))
    }

    fn explain(
        &mut self,
        ordinal: Option<usize>,
        placement: &Placement,
        finding: Finding,
    ) -> io::Result<()> {
        let name = || {
            ordinal.map_or(String::new(), |ordinal| {
                format!("placement {ordinal} (line {}): ", placement.line)
            })
        };
        match finding {
            Finding::New => Ok(()),
            Finding::Repeat { of } => writeln!(self.out, "{}repeats placement {}", name(), of + 1),
            Finding::Faulty => {
                let (name, mut faults) = (name(), placement.faults());
                for fault in faults.by_ref().take(self.most_faults) {
                    writeln!(
                        self.out,
                        "{name}{}",
                        placement.naming.fault(fault, placement.board.size())
                    )?;
                }
                faults.next().map_or(Ok(()), |_| {
                    writeln!(self.out, "{name}there are more faults; --all names them")
                })
            }
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let (placements, wrong) = (self.placements, self.wrong - self.wrong_denials);
        let verdict = match self.first.take() {
            _ if placements == 0 => return self.out.flush(),
            _ if wrong == 0 && self.wrong_denials > 0 => {
                "WRONG: there is a solution where the text says that there is none".to_owned()
            }
            Some((only, Finding::New)) => {
                format!("CORRECT: a solution of {}", describe(&only.board))
            }
            Some((only, finding)) => {
                self.explain(None, &only, finding)?;
                format!("WRONG: not a solution of {}", describe(&only.board))
            }
            None if wrong == 0 => format!("CORRECT: {placements} different solutions"),
            None => format!("WRONG: {wrong} of the {placements} placements"),
        };
        writeln!(self.out, "{verdict}")?;
        self.out.flush()
    }
}

pub fn describe(board: &Board) -> String {
    let constraints = if board.is_plain() { "" } else { " with its constraints" };
    format!("the {0} x {0} board{constraints}", board.size())
}
