//! The Python module: a thin layer that converts arguments, results and errors.
//!
//! The doc comments of what Python sees are its docstrings. Its types are in `_queens.pyi`.

// Each keyword of a Python function is an argument here.
#![allow(clippy::too_many_arguments)]

mod arguments;
mod board;
mod count;
mod estimate;
mod generate;
mod list;
mod mark;
mod read;
mod rows;
mod sample;
mod solution;
mod solve;
mod template;
mod trace;
mod verify;
mod watch;

#[pyo3::pymodule]
mod _queens {
    use std::ffi::OsString;
    use std::io::{Write, stdout};

    use pyo3::prelude::*;
    use pyo3::types::PySequence;

    #[pymodule_export]
    use crate::{
        board::Board,
        count::count,
        estimate::{Estimate, estimate},
        generate::{Puzzle, generate},
        list::{Solutions, solutions},
        mark::{Mark, mark},
        read::{parse, read, read_placements, read_puzzle},
        sample::sample,
        solution::Solution,
        solve::solve,
        template::Steps,
        trace::{Event, Trace, trace},
        verify::{Fault, Report, verify},
        watch::Progress,
    };

    /// Runs a command line, program name first, and returns the exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = queens_cli::run(arguments);
            // Rust does this when its own `main` returns, and here there is none.
            let _ = stdout().flush();
            status
        })
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        PySequence::register::<Solution>(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
