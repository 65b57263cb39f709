//! Keeping a second writer out of a checkpoint, while `merge` can still read it.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use super::FileProblem;

/// A checkpoint that is open for writing.
pub(crate) struct Claim {
    pub file: File,
    /// Why the file has no lock, if it has none.
    pub lock_failure: Option<io::Error>,
}

impl Claim {
    /// Opens or creates the file and locks it, but changes none of its bytes.
    pub fn new(path: &Path) -> Result<Self, FileProblem> {
        Self::open(File::options().read(true).write(true).create(true).truncate(false), path)
    }

    #[cfg(not(windows))]
    fn open(options: &mut OpenOptions, path: &Path) -> Result<Self, FileProblem> {
        use std::fs::TryLockError;
        let file = options.open(path).map_err(FileProblem::Open)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { file, lock_failure: None }),
            Err(TryLockError::WouldBlock) => Err(FileProblem::InUse),
            // Cluster file systems that lack locks each say so with an error of their own. Two
            // writers there lose work, but the checksums still keep the total right.
            Err(TryLockError::Error(error)) => Ok(Self { file, lock_failure: Some(error) }),
        }
    }

    /// A lock on Windows would stop readers too, so the file is shared for reading only instead.
    #[cfg(windows)]
    fn open(options: &mut OpenOptions, path: &Path) -> Result<Self, FileProblem> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        match options.share_mode(FILE_SHARE_READ).open(path) {
            Ok(file) => Ok(Self { file, lock_failure: None }),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(FileProblem::InUse)
            }
            Err(error) => Err(FileProblem::Open(error)),
        }
    }
}
