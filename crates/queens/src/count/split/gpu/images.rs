//! The lists of placements, in the form that is copied to a card.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::cast_slice_mut;

use super::layout::{LAYER_LEN, NO_SET, WARP};
use super::words::take_words;
use crate::count::split::lists::{LANES, Sliced, Swept};

pub(super) struct Image<L> {
    /// The list, less the placements.
    pub list: L,
    /// How many layers it has, or groups of words.
    pub len: usize,
    pub data: Vec<u64>,
    /// Tells a stream whether it has this image already.
    pub id: u64,
}

impl<L> Image<L> {
    fn new(list: L, len: usize, data: Vec<u64>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { list, len, data, id: MADE.fetch_add(1, Relaxed) }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.data[..])
    }
}

impl From<Sliced> for Image<Sliced> {
    fn from(mut list: Sliced) -> Self {
        let layers = std::mem::take(&mut list.layers);
        let mut data = vec![0; layers.len() * LAYER_LEN];
        for (layer, image) in layers.iter().zip(data.chunks_exact_mut(LAYER_LEN)) {
            let (planes, rest) = image.split_at_mut(size_of_val(&layer.takes) / 8 + LANES / 8);
            let sources = layer.takes.iter().chain([&layer.present]);
            for (image, plane) in cast_slice_mut::<_, [u8; LANES]>(planes).iter_mut().zip(sources) {
                *image = plane.0;
            }
            let (sets, rest) = rest.split_at_mut(size_of_val(&layer.sets) / 8);
            cast_slice_mut(sets).copy_from_slice(&layer.sets);
            rest[0] = layer.shared;
        }
        Self::new(list, layers.len(), data)
    }
}

impl From<Swept> for Image<Swept> {
    fn from(mut list: Swept) -> Self {
        let words = take_words(&mut list);
        Self::of_words(list, words)
    }
}

/// Neighbouring words take the same central diagonals, so a sieve can drop a group of 32 whole. The
/// bits that each group has in common follow the words, dealt into rounds of 32 groups from all
/// over the list, so that every warp gets a like share of what is left.
impl Image<Swept> {
    pub fn of_words(list: Swept, mut data: Vec<u64>) -> Self {
        let words = data.len();
        let (groups, rounds) = (words.div_ceil(WARP), words.div_ceil(WARP * WARP));
        let mut common = vec![0; rounds * WARP];
        for (group, words) in data.chunks(WARP).enumerate() {
            let bits = words.iter().fold(u64::MAX, |bits, word| bits & word);
            common[group % rounds * WARP + group / rounds] = bits >> 32;
        }
        data.reserve_exact(groups * WARP - words + common.len() / 2);
        data.resize(groups * WARP, NO_SET.into());
        data.extend(common.chunks(2).map(|halves| halves[0] | halves[1] << 32));
        Self::new(list, groups, data)
    }
}
