//! Is a placement a solution, and if not, why?

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use queens::Square;
use queens::notation::{Base, Naming};

use crate::arguments::{Any, Pair, bad_type, bad_value, each, index, pair, square};
use crate::board::Board;
use crate::rows;
use crate::solution::Solution;

/// A report as text names this many faults at most.
const SHOWN: usize = 100;

/// Checks a placement: each row's column or (row, column) pairs, from 0, or a drawn board, as
/// strings or as a matrix of 0 and 1.
///
/// The Report is true for a solution, and names the faults of anything else. `board` defaults to
/// the number of rows or queens. See Board for the constraints. A placement of None claims that the board
/// has no solution, which a search then checks.
#[pyfunction]
#[pyo3(signature = (placement, board=None, *, placed=None, blocked=None, excluded=None))]
pub fn verify<'py>(
    placement: &Any<'py>,
    board: Option<Any<'py>>,
    placed: Option<&Any<'py>>,
    blocked: Option<&Any<'py>>,
    excluded: Option<&Any<'py>>,
) -> PyResult<Report> {
    let py = placement.py();
    if placement.is_none() {
        let board =
            board.ok_or_else(|| bad_type("without a board, a placement is a list", placement))?;
        let Board(board) = Board::new(&board, placed, blocked, excluded)?;
        let solution = wrap_pyfunction!(crate::solve::solve, py)?.call1((Board(board.clone()),))?;
        return Ok(Report { board, wrong: None, has_solution: Some(!solution.is_none()) });
    }
    let (drawn, queens) = Queens::new(placement)?;
    let size = drawn.as_ref().map_or(queens.len(), |drawn| drawn.size() as usize);
    if size == 0 && board.is_none() {
        return Ok(Report {
            board: Arc::new(queens::Board::new(0).map_err(bad_value)?),
            wrong: Some(queens),
            has_solution: None,
        });
    }
    let Ok(size) = size.into_pyobject(py);
    let Board(mut board) = Board::new(board.as_ref().unwrap_or(&size), placed, blocked, excluded)?;
    if let Some(drawn) = drawn.filter(|drawn| !drawn.is_plain()) {
        board =
            Arc::new(Arc::unwrap_or_clone(board).with_constraints_of(&drawn).map_err(bad_value)?);
    }
    let is_correct = py.detach(|| match &queens {
        Queens::Columns(columns) => board.is_solved_by(columns),
        Queens::Squares(squares) => board.faults(squares.clone()).next().is_none(),
    });
    Ok(Report { board, wrong: (!is_correct).then_some(queens), has_solution: None })
}

enum Queens {
    Columns(queens::Solution),
    Squares(Vec<Square>),
}

impl Queens {
    /// The queens, and the board if they are drawn on one.
    fn new(placement: &Any<'_>) -> PyResult<(Option<Arc<queens::Board>>, Self)> {
        if let Ok(solution) = placement.cast::<Solution>() {
            return Ok((None, Self::Columns(solution.get().0.clone())));
        }
        // A mapping would give its keys, and a text its letters.
        if placement.hasattr("keys")? || placement.is_instance_of::<PyString>() {
            return Err(bad_type(
                "a placement is a list of columns, of pairs or of rows",
                placement,
            ));
        }
        let items = each(Some(placement), |item| Ok(item.clone()))?;
        if items.first().is_some_and(rows::is_drawing) {
            let (board, queens) = rows::read(&items)?;
            return Ok((Some(board), Self::Squares(queens)));
        }
        let queens = match items.first().is_some_and(|item| item.len().is_ok()) {
            true => Self::Squares(items.iter().map(square).collect::<PyResult<_>>()?),
            false => {
                let columns = items
                    .iter()
                    .map(|item| index("a column", item))
                    .collect::<PyResult<Vec<u32>>>()?;
                let squares =
                    || (0..).zip(&columns).map(|(row, &column)| Square::new(row, column)).collect();
                columns.clone().try_into().map_or_else(|_| Self::Squares(squares()), Self::Columns)
            }
        };
        Ok((None, queens))
    }

    fn len(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.size() as usize,
            Self::Squares(squares) => squares.len(),
        }
    }

    fn squares(&self) -> Vec<Square> {
        match self {
            Self::Columns(columns) => columns.squares().collect(),
            Self::Squares(squares) => squares.clone(),
        }
    }
}

/// What verify found. It is true if the placement is a solution.
#[pyclass(module = "queens", frozen)]
pub struct Report {
    board: Arc<queens::Board>,
    /// The queens, unless they are a solution.
    wrong: Option<Queens>,
    /// What the search found, for the claim that there is no solution.
    has_solution: Option<bool>,
}

impl Report {
    fn each_fault(&self) -> impl Iterator<Item = Fault> {
        let faults = self.wrong.iter().flat_map(|queens| self.board.faults(queens.squares()));
        faults.map(|fault| Fault { fault, size: self.board.size() })
    }
}

#[pymethods]
impl Report {
    /// Every reason why the placement is not a solution.
    #[getter]
    fn faults(&self, py: Python<'_>) -> Vec<Fault> {
        py.detach(|| self.each_fault().collect())
    }

    fn __bool__(&self) -> bool {
        self.wrong.is_none() && self.has_solution != Some(true)
    }

    fn __repr__(&self) -> String {
        if let Some(has_solution) = self.has_solution {
            let (verdict, has) = if has_solution { ("WRONG", "a") } else { ("CORRECT", "no") };
            return format!("{verdict}: the {0} x {0} board has {has} solution", self.board.size());
        }
        if self.wrong.is_some() && self.board.size() == 0 && self.each_fault().next().is_none() {
            return "WRONG: the answer is empty".to_owned();
        }
        let mut faults = self.each_fault().map(|fault| fault.__str__() + "\n");
        let named: String = faults.by_ref().take(SHOWN).collect();
        let more = if faults.next().is_some() { "...\n" } else { "" };
        let verdict = if self.__bool__() { "CORRECT:" } else { "WRONG: not" };
        format!("{named}{more}{verdict} a solution of the {0} x {0} board", self.board.size())
    }
}

/// A reason why a placement is not a solution. It prints as a sentence.
#[pyclass(module = "queens", frozen)]
pub struct Fault {
    fault: queens::Fault,
    size: u32,
}

#[pymethods]
impl Fault {
    /// attack, empty, outside, twice, missing, blocked or excluded.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.fault {
            queens::Fault::Attack(..) => "attack",
            queens::Fault::EmptyRows { .. } => "empty",
            queens::Fault::Outside(_) => "outside",
            queens::Fault::Twice(_) => "twice",
            queens::Fault::Missing(_) => "missing",
            queens::Fault::Blocked(_) => "blocked",
            queens::Fault::Excluded(..) => "excluded",
        }
    }

    /// The queens at fault: two for an attack, none for empty rows, and otherwise one.
    #[getter]
    fn squares(&self) -> Vec<Pair> {
        use queens::Fault::{Attack, Blocked, EmptyRows, Excluded, Missing, Outside, Twice};
        match self.fault {
            Attack(first, second, _) => vec![pair(first), pair(second)],
            EmptyRows { .. } => Vec::new(),
            Outside(q) | Twice(q) | Missing(q) | Blocked(q) | Excluded(q, _) => vec![pair(q)],
        }
    }

    fn __str__(&self) -> String {
        Naming::Numbers(Base::Zero).fault(self.fault, self.size)
    }

    fn __repr__(&self) -> String {
        format!("<Fault: {}>", self.__str__())
    }
}
