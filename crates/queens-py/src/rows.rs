//! A board that is drawn as a list of rows: strings, lists of signs, or a matrix of 0 and 1.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use queens::Square;
use queens::notation::{self, ReadOptions};

use crate::arguments::{Any, bad_value, each};
use crate::read::exception;

/// The board without its queens, and those, which may be at fault in any way.
pub fn read(rows: &[Any<'_>]) -> PyResult<(Arc<queens::Board>, Vec<Square>)> {
    let lines: PyResult<Vec<String>> = rows.iter().map(line).collect();
    lines.map_or_else(|_| matrix(rows), |lines| drawing(&lines.join("\n")))
}

/// Whether the rows are meant as a drawing. Rows of two numbers are (row, column) pairs instead.
pub fn is_drawing(first: &Any<'_>) -> bool {
    first.len().is_ok_and(|len| len != 2 || line(first).is_ok())
}

fn line(row: &Any<'_>) -> PyResult<String> {
    if row.is_instance_of::<PyString>() {
        return row.extract();
    }
    let sign = |cell: Any<'_>| {
        cell.extract().map(|sign: String| if sign.trim().is_empty() { ".".into() } else { sign })
    };
    Ok(row.try_iter()?.map(|cell| sign(cell?)).collect::<PyResult<Vec<_>>>()?.join(" "))
}

fn drawing(text: &str) -> PyResult<(Arc<queens::Board>, Vec<Square>)> {
    let mut found = Vec::new();
    notation::read_placements(text, &ReadOptions::default(), |placement| found.push(placement))
        .map_err(|error| exception(None, &error))?;
    match <[_; 1]>::try_from(found) {
        Ok([only]) => Ok((only.board, only.queens)),
        Err(found) => Err(bad_value(format!(
            "expected the rows of one board, but found {} boards",
            found.len()
        ))),
    }
}

fn matrix(rows: &[Any<'_>]) -> PyResult<(Arc<queens::Board>, Vec<Square>)> {
    let (size, mut queens) = (rows.len(), Vec::new());
    for (row, cells) in (0..).zip(rows) {
        let cells = each(Some(cells), |cell| match cell.extract::<f64>() {
            Ok(0.0) => Ok(false),
            Ok(1.0) => Ok(true),
            _ => Err(bad_value(format!("a matrix holds only 0 and 1, but row {row} has {cell:?}"))),
        })?;
        if cells.len() != size {
            return Err(bad_value(format!(
                "a matrix of {size} rows needs as many columns, but row {row} has {}",
                cells.len()
            )));
        }
        queens.extend(
            (0..)
                .zip(cells)
                .filter(|&(_, is_queen)| is_queen)
                .map(|(column, _)| Square::new(row, column)),
        );
    }
    Ok((Arc::new(queens::Board::new(size as u32).map_err(bad_value)?), queens))
}
