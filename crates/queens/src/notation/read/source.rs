//! From a file or a stream to text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Problem, Puzzle, ReadError, ReadOptions, read_puzzle};

/// The longest text that is read: 1 GiB, which holds the columns of 10^8 queens.
pub const MAX_BYTES: u64 = 1 << 30;

/// The text of a file.
pub fn read_file(path: impl AsRef<Path>) -> Result<String, ReadError> {
    read_text(File::open(path)?)
}

/// The text of a stream.
pub fn read_text(source: impl Read) -> Result<String, ReadError> {
    finish(Vec::new(), source)
}

/// The one board in a stream. If its first lines show too large a board, the rest is not read.
pub fn read_puzzle_from(mut source: impl Read, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    const HEAD: u64 = 1 << 18;
    let mut head = Vec::new();
    if source.by_ref().take(HEAD).read_to_end(&mut head)? as u64 == HEAD
        && let Some((lines, _)) = decode(&head).rsplit_once('\n')
        && let Err(error @ ReadError { problem: Problem::TooLarge { .. }, .. }) =
            read_puzzle(lines, options)
    {
        return Err(error);
    }
    read_puzzle(&finish(head, source)?, options)
}

fn finish(mut bytes: Vec<u8>, source: impl Read) -> Result<String, ReadError> {
    source.take(MAX_BYTES + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Problem::TooLong.into());
    }
    Ok(decode(&bytes))
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
