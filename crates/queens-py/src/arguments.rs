//! From Python's values to the library's, with errors that name the argument.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use queens::{Monitor, Square, Threads};
use strum::VariantNames;

/// An argument that is yet to be converted.
pub type Any<'py> = Bound<'py, PyAny>;

/// A row and a column.
pub type Pair = (u32, u32);

pub fn pair(square: Square) -> Pair {
    (square.row, square.column)
}

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn bad_type(expected: impl Display, found: &Any<'_>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

/// A number from 0 to `max`.
pub fn whole<T: Into<u64> + TryFrom<u64>>(name: &str, value: &Any<'_>, max: T) -> PyResult<T> {
    let max = max.into();
    let rule = || format!("{name} must be a whole number from 0 to {max}");
    let number = match value.extract::<u64>() {
        Ok(number) => Some(number).filter(|&number| number <= max),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        Err(_) => return Err(bad_type(rule(), value)),
    };
    let number = number.and_then(|number| number.try_into().ok());
    number.ok_or_else(|| bad_value(format!("{}, not {value}", rule())))
}

/// A row or a column, on a board of any size.
pub fn index(name: &str, value: &Any<'_>) -> PyResult<u32> {
    whole(name, value, queens::Board::MAX_SIZE)
}

/// One of the library's named choices.
pub fn one_of<T: FromStr + VariantNames>(name: &str, text: &str) -> PyResult<T> {
    let choices = || T::VARIANTS.join(", ");
    text.parse()
        .map_err(|_| bad_value(format!("{name} must be one of {}, not {text:?}", choices())))
}

/// Converts each item of an iterable.
pub fn each<'py, T>(
    items: Option<&Any<'py>>,
    convert: impl Fn(&Any<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let Some(items) = items else { return Ok(Vec::new()) };
    // NumPy's own scalars are several times slower to make and to read than plain ints.
    let items = if items.hasattr("tolist")? { &items.call_method0("tolist")? } else { items };
    items
        .try_iter()?
        .map(|item| items.py().check_signals().and_then(|()| convert(&item?)))
        .collect()
}

pub fn square(value: &Any<'_>) -> PyResult<Square> {
    let [row, column]: [Any<'_>; 2] = value.extract().map_err(|_| {
        PyTypeError::new_err(format!("expected (row, column) pairs, found the item {value:?}"))
    })?;
    Ok(Square::new(index("a row", &row)?, index("a column", &column)?))
}

pub fn threads(count: Option<&Any<'_>>) -> PyResult<Threads> {
    let count = count.map(|count| whole("threads", count, Threads::MAX as u16)).transpose()?;
    Ok(Threads::new(count.map_or(0, usize::from)))
}

pub fn monitor(time_limit: Option<f64>) -> PyResult<Monitor> {
    let limit = time_limit.filter(|&seconds| seconds != f64::INFINITY).map(duration).transpose()?;
    Ok(limit.into_iter().fold(Monitor::default(), Monitor::with_time_limit))
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| bad_value(format!("time_limit must be 0 or more seconds, not {seconds}")))
}

pub fn seed(seed: Option<&Any<'_>>) -> PyResult<Option<u64>> {
    seed.map(|seed| whole("seed", seed, u64::MAX)).transpose()
}
