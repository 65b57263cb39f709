//! Why a GPU gives no count.

/// Why a GPU gives no count. Cards are numbered as in `CUDA_VISIBLE_DEVICES`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The library was built without its feature `gpu`.
    #[error("this build cannot use a GPU, as it lacks the cargo feature gpu")]
    NotBuilt,
    /// The driver's library is not installed.
    #[error("no NVIDIA driver was found: counting on a GPU needs its library, libcuda or nvcuda")]
    NoDriver,
    /// The driver is for this major and minor version of CUDA, which is too old.
    #[error("the NVIDIA driver is for CUDA {0}.{1}, and 12.0 or later is needed")]
    OldDriver(i32, i32),
    /// The driver sees no card.
    #[error("the NVIDIA driver finds no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES")]
    NoCard,
    /// Every card is too old, and the last has this compute capability.
    #[error("the GPU has compute capability {0}.{1}, and 7.5 (Turing) or later is needed")]
    OldCard(i32, i32),
    /// The driver failed before any card was opened.
    #[error("the NVIDIA driver cannot start: {0}")]
    Start(String),
    /// A card has too little free memory for the board.
    #[error("GPU {card} has {} MiB free, and this count needs {} MiB", free >> 20, needed.div_ceil(1 << 20))]
    Memory {
        /// The card's number.
        card: usize,
        /// Its free bytes.
        free: usize,
        /// The least that will do.
        needed: usize,
    },
    /// That card's share of memory cannot hold two lists of placements.
    #[error("GPU {0} has too little free memory for this board's lists of placements")]
    ListTooLarge(usize),
    /// A call to the driver failed for that card.
    #[error("GPU {0} failed, so there is no count: {1}")]
    Failed(usize, String),
    /// A table on that card does not hold the pairs that were added to it.
    #[error("GPU {0} has a table that does not add up, so it cannot be trusted")]
    Inconsistent(usize),
    /// That card and the processor disagree on a small unit.
    #[error("GPU {0} miscounts a unit that the processor has checked, so it cannot be trusted")]
    Miscounts(usize),
}
