//! Refusing a job that cannot fit in memory, before the system ends it halfway.

use sysinfo::System;

/// Asking the system takes longer than a job of this many bytes is worth.
const SMALL: u64 = 64 << 20;

/// The job needs more memory than this process can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this needs about {} MB of memory, which is more than is free", bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    /// What it needs.
    pub bytes: u64,
}

impl OutOfMemory {
    /// Fails unless that many bytes more are free.
    pub fn check(bytes: u64) -> Result<(), Self> {
        // Reserving touches no page, but meets a limit on the address space.
        let may_reserve = || {
            usize::try_from(bytes).is_ok_and(|bytes| {
                let mut reserved = Vec::<u8>::new();
                let outcome = reserved.try_reserve_exact(bytes);
                std::hint::black_box(reserved);
                outcome.is_ok()
            })
        };
        (bytes < SMALL || bytes <= free_bytes() && may_reserve())
            .then_some(())
            .ok_or(Self { bytes })
    }
}

fn free_bytes() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let group = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    match system.available_memory() {
        0 => u64::MAX,
        available => available.min(group) + system.free_swap(),
    }
}
