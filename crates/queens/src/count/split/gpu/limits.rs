//! How large a block and a launch may be on a card, and cutting a batch's jobs to fit.

use super::batch::Job;
use super::layout::{LAYER_LEN, Pairing};

/// The kernel's registers allow two blocks on a multiprocessor. One works while the other waits.
const BLOCKS_PER_MULTIPROCESSOR: usize = 2;
/// A launch cannot be stopped, so its work is bounded. Work is counted in groups of swept words
/// that meet a layer, as if the sieve dropped none. By a rough count of instructions the
/// slowest group takes 500 cycles, so this is half a second at 1 GHz.
const WORK_PER_MULTIPROCESSOR: u64 = 1 << 20;
/// A desktop resets a card whose launch takes two seconds, and the other stream shares the card.
const WATCHDOG_MARGIN: u64 = 4;
/// Tabulating a layer and depositing its sums cost about as much as this many groups.
const WORK_PER_LAYER: u64 = 32;

/// What the driver says of a card.
#[derive(Clone, Copy)]
pub(super) struct Hardware {
    pub multiprocessors: usize,
    /// A multiprocessor's shared memory, and what the driver takes of it for each block.
    pub shared_bytes: usize,
    pub reserved_bytes: usize,
    pub has_watchdog: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The shared memory within which a block tabulates pairs of squares.
    pub block_bytes: usize,
    pub launch_work: u64,
}

/// Some of a job's layers. The pairing's offsets count from the starts of the job's lists.
pub(super) struct Portion<'a> {
    pub job: &'a Job,
    pub pairing: Pairing,
}

impl Limits {
    pub fn of(card: Hardware) -> Self {
        let margin = if card.has_watchdog { WATCHDOG_MARGIN } else { 1 };
        Self {
            block_bytes: card.shared_bytes / BLOCKS_PER_MULTIPROCESSOR - card.reserved_bytes,
            launch_work: card.multiprocessors as u64 * WORK_PER_MULTIPROCESSOR / margin,
        }
    }

    /// The pairing, with single squares in place of pairs that would crowd out a second block.
    pub fn fit(self, pairing: Pairing) -> Pairing {
        let pairs = if pairing.shared_bytes() <= self.block_bytes { pairing.pairs } else { 0 };
        Pairing { pairs, ..pairing }
    }

    /// Cuts the pairing into runs of layers that one launch can take.
    fn cut(self, whole: Pairing) -> impl Iterator<Item = Pairing> {
        let most = self.launch_work / work(&Pairing { layers: 1, ..whole });
        let most = most.min(whole.layers.into()).max(1) as u32;
        (0..whole.layers).step_by(most as usize).map(move |first| {
            let mut part = whole;
            part.first_layer = first * LAYER_LEN as u32;
            part.layers = most.min(whole.layers - first);
            part
        })
    }

    pub fn portions(self, job: &Job) -> impl Iterator<Item = Portion<'_>> {
        self.cut(self.fit(job.pairing)).map(move |pairing| Portion { job, pairing })
    }
}

pub(super) fn work(pairing: &Pairing) -> u64 {
    u64::from(pairing.layers) * (u64::from(pairing.groups) + WORK_PER_LAYER)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    const fn card(multiprocessors: usize, shared_kib: usize, reserved_kib: usize) -> Hardware {
        let (shared_bytes, reserved_bytes) = (shared_kib << 10, reserved_kib << 10);
        Hardware { multiprocessors, shared_bytes, reserved_bytes, has_watchdog: true }
    }

    /// A small Turing; then `sm_86`, which is like `sm_89` and `sm_120`; an A100; and an H100.
    pub const CARDS: [Hardware; 4] =
        [card(8, 64, 0), card(82, 100, 1), card(108, 164, 1), card(132, 228, 1)];

    #[test]
    fn two_blocks_fit_on_every_card_since_turing() {
        for card in &CARDS[1..] {
            for (rows, columns) in (0..=12).flat_map(|rows| (1..=16).map(move |c| (rows, c))) {
                let bytes = Limits::of(*card).fit(Pairing::of(rows, columns)).shared_bytes();
                assert!(2 * (bytes + card.reserved_bytes) <= card.shared_bytes);
            }
        }
    }

    #[test]
    fn the_large_cards_keep_their_pairs_for_28_queens() {
        assert_eq!(CARDS.map(|card| Limits::of(card).fit(Pairing::of(8, 14)).pairs), [0, 0, 4, 4]);
    }

    #[test]
    fn two_full_lists_are_cut_to_suit_a_small_desktop_card() {
        let whole = Pairing { layers: 2000, groups: 31_250, ..Pairing::of(9, 14) };
        let mut layers = 0;
        for pairing in Limits::of(CARDS[0]).cut(whole) {
            assert!(work(&pairing) <= 8 << 18);
            assert_eq!(pairing.first_layer, layers * LAYER_LEN as u32);
            layers += pairing.layers;
        }
        assert_eq!(layers, whole.layers);
        assert_eq!(Limits::of(Hardware { has_watchdog: false, ..CARDS[3] }).cut(whole).count(), 1);
    }
}
