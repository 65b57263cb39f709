//! The library's values as the page's script sees them. `web/model.js` is the other half.

use queens::backtrack::Step;
use queens::notation::Base;
use queens::textbook::Objection;
use queens::trace::Event;
use queens::{Board, Diagonal, Line, Square, Trace, TraceOptions};
use serde::{Deserialize, Serialize};

use super::MAX_SIZE;

/// The least number of steps between two marks.
const PAGE_LENGTH: usize = 20_000;

/// A board, and the order in which to fill it. Numbers count from 0.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    #[serde(flatten)]
    board: Board,
    #[serde(default)]
    by_columns: bool,
    /// The number that the page shows for the first row and column.
    #[serde(default)]
    base: u32,
}

impl Search {
    pub fn new(board: &Board, by_columns: bool, base: Base) -> Self {
        Self { board: board.clone(), by_columns, base: base as u32 }
    }

    pub fn board(&self) -> Result<&Board, String> {
        let too_large = || format!("the page takes a board size up to {MAX_SIZE}");
        (self.board.size() <= MAX_SIZE).then_some(&self.board).ok_or_else(too_large)
    }

    /// The whole search from a mark's path onwards.
    pub fn resume(&self, path: &[u32]) -> Result<Trace, String> {
        let queens: Vec<_> =
            (0..).zip(path).map(|(line, &at)| self.oriented(Square::new(line, at))).collect();
        let options = TraceOptions { all: true, by_columns: self.by_columns };
        Trace::resume(self.board()?, options, &queens)
            .ok_or_else(|| "the search never reaches this position".into())
    }

    /// Runs the trace to its next mark, passing on the events.
    pub fn next_mark(&self, trace: &mut Trace, each: impl FnMut(Event)) -> Mark {
        let last = !trace.page(PAGE_LENGTH, each);
        let path = trace.queens().iter().map(|&queen| self.oriented(queen).column).collect();
        let queens::trace::Counters { placed, rejected, backtracks, solutions } = trace.counters();
        Mark { counters: Counters { placed, rejected, backtracks, solutions }, path, last }
    }

    fn oriented(&self, square: Square) -> Square {
        if self.by_columns { square.transposed() } else { square }
    }

    /// The part of the page's address after `#`, as `web/address.js` reads it.
    pub fn fragment(&self) -> String {
        let number = |index: u32| (index + self.base).to_string();
        let square = |square: &Square| format!("{}.{}", number(square.row), number(square.column));
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        for diagonal in self.board.excluded() {
            match *diagonal {
                Diagonal::Rising(index) => rising.push(number(index)),
                Diagonal::Falling(index) => falling.push(number(index)),
            }
        }
        let fields: [(_, Vec<String>); 6] = [
            ("n", vec![self.board.size().to_string()]),
            ("base", Vec::from_iter((self.base == 0).then(|| "0".into()))),
            ("place", self.board.placed().iter().map(square).collect()),
            ("block", self.board.blocked().iter().map(square).collect()),
            ("rising", rising),
            ("falling", falling),
        ];
        let given = fields.iter().filter(|(_, items)| !items.is_empty());
        Vec::from_iter(given.map(|(name, items)| format!("{name}={}", items.join(",")))).join("&")
    }
}

/// A point between two pages of steps.
#[derive(Serialize)]
pub struct Mark {
    /// The tally since the trace began or was resumed.
    counters: Counters,
    /// Where the queen of each filled row (or column) stands along it.
    path: Vec<u32>,
    /// Whether the trace ends here.
    pub last: bool,
}

#[derive(Serialize)]
struct Counters {
    placed: u64,
    rejected: u64,
    backtracks: u64,
    solutions: u64,
}

/// An event as `[kind, row, column, line, attacker's row, attacker's column]`, cut short where
/// there is no more to say. Names would make an exported file six times as large.
pub fn step(event: Event) -> Vec<u32> {
    let code = |line| match line {
        Line::Row => 0,
        Line::Column => 1,
        Line::Rising => 2,
        Line::Falling => 3,
    };
    match event {
        Step::Place(Square { row, column }) => vec![0, row, column],
        Step::Backtrack(Square { row, column }) => vec![1, row, column],
        Step::Solution => vec![2],
        Step::Reject(Square { row, column }, objection) => match objection {
            Objection::Attacked { by, along } => {
                vec![3, row, column, code(along), by.row, by.column]
            }
            Objection::Blocked => vec![4, row, column],
            Objection::Excluded(Diagonal::Rising(_)) => vec![5, row, column, code(Line::Rising)],
            Objection::Excluded(Diagonal::Falling(_)) => vec![5, row, column, code(Line::Falling)],
        },
    }
}
