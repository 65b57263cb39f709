//! A swept list as a card takes it, with a word for each placement.
//!
//! ```text
//! byte 0       which column set it belongs to
//! bytes 1..    for each two rows, the number of that pair of squares
//! top bits     which of the central diagonals it takes, for the sieve
//! ```

use std::ops::Range;

use crate::bits::ones;
use crate::count::split::lists::{Swept, Window};

/// Sorting any finer does not bring a sieve's survivors closer together.
const WORDS_PER_KEY: usize = 16;

/// Takes the list's placements. Neighbours take the same central diagonals, so that the sieve can
/// drop them together, but belong to different sets, so that they add to different sums.
pub(super) fn take_words(list: &mut Swept) -> Vec<u64> {
    let (diagonals, [near, far]) =
        (std::mem::take(&mut list.diagonals), std::mem::take(&mut list.pairs));
    let runs: Vec<_> = list.starts.windows(2).map(|ends| ends[0]..ends[1]).collect();
    let word = |set: usize, at: usize| {
        let pairs = u64::from(near[at]) | u64::from(far.get(at).copied().unwrap_or(0)) << 32;
        set as u64 | pairs << 8 | u64::from(diagonals[at]) << 32
    };
    let by_set =
        runs.iter().enumerate().flat_map(|(set, run)| run.clone().map(move |at| word(set, at)));
    by_central_diagonals(&by_set.collect::<Vec<_>>(), runs, list.window)
}

/// A counting sort by the most central diagonals, fed from the sets' runs in turn.
fn by_central_diagonals(by_set: &[u64], mut runs: Vec<Range<usize>>, window: Window) -> Vec<u64> {
    let mut diagonals: Vec<u32> = ones(window.diagonals()).collect();
    diagonals.sort_by_key(|diagonal| {
        (4 * (diagonal % 32 - window.first) + 3).abs_diff(2 * window.width)
    });
    diagonals.truncate((by_set.len() / WORDS_PER_KEY).max(1).ilog2() as usize);
    // What each of the word's top three bytes adds to its key.
    let mut key_parts = [[0_usize; 256]; 3];
    for (key_bit, diagonal) in diagonals.iter().rev().enumerate() {
        let bit = window
            .pack((1_u64 << diagonal) as u32, (1_u64 << diagonal >> 32) as u32)
            .trailing_zeros() as usize
            - 8;
        for (byte, part) in key_parts[bit / 8].iter_mut().enumerate() {
            *part |= (byte >> (bit % 8) & 1) << key_bit;
        }
    }
    let key = |word: u64| {
        (0..3).map(|i| key_parts[i][usize::from(word.to_le_bytes()[5 + i])]).sum::<usize>()
    };

    let mut next = vec![0; 1 << diagonals.len()];
    by_set.iter().for_each(|&word| next[key(word)] += 1);
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut words = vec![0; by_set.len()];
    while !runs.is_empty() {
        runs.retain_mut(|run| {
            let Some(word) = run.next().map(|at| by_set[at]) else { return false };
            let slot = &mut next[key(word)];
            words[*slot] = word;
            *slot += 1;
            true
        });
    }
    words
}
