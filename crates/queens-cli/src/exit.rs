//! How a command ends, and the exit status that says so.

use std::fmt::Display;
use std::io;

/// The end of a command that has said all that it has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// No solution, or a fault.
    No = 1,
    BadInput = 2,
    NoAnswer = 3,
    /// By SIGINT.
    Interrupted = 130,
    /// By SIGTERM.
    Terminated = 143,
}

/// The end of a command that was cut short.
#[derive(Debug)]
pub enum Failure {
    BadInput(String),
    NoAnswer(String),
    /// The job's monitor was stopped.
    Stopped,
    /// The reader of the output left, which is no fault.
    PipeClosed,
}

pub type Outcome = Result<Exit, Failure>;

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub fn no_thread(cause: io::Error) -> Self {
        Self::NoAnswer(format!("cannot start a thread: {cause}"))
    }

    pub fn no_answer(cause: impl Display) -> Self {
        Self::NoAnswer(cause.to_string())
    }
}

/// A bare I/O error is one of writing the output; readers give theirs a file name first.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::NoAnswer(format!("cannot write the output: {error}")),
        }
    }
}

/// A status that is known before its text is written stands, even if the reader has left.
pub fn despite_pipe(written: io::Result<()>, exit: Exit) -> Outcome {
    match written.map_err(Failure::from) {
        Ok(()) | Err(Failure::PipeClosed) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn tell(message: impl Display) {
    use io::Write;
    let lines = Vec::from_iter(message.to_string().split('\n').map(printable));
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A file's name as one field of a line, which a spreadsheet will not take for a formula.
pub fn as_field(name: &str) -> String {
    let guard = if name != "-" && name.starts_with(['=', '+', '-', '@', '"']) { "./" } else { "" };
    format!("{guard}{}", printable(name))
}

/// A user's text with its control characters spelt out, so that a terminal obeys none of them.
/// So are those that turn the rest of a line around.
pub fn printable(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spelt =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spelt).collect()
}

/// Reports a failure, and gives the exit status.
pub fn status(outcome: Outcome) -> u8 {
    let (exit, message) = match outcome {
        Ok(exit) => return exit as u8,
        Err(Failure::PipeClosed) => return Exit::Done as u8,
        Err(Failure::BadInput(message)) => (Exit::BadInput, message),
        Err(Failure::NoAnswer(message)) => (Exit::NoAnswer, message),
        Err(Failure::Stopped) => (Exit::NoAnswer, queens::Stopped.to_string()),
    };
    tell(format_args!("error: {message}"));
    exit as u8
}
