//! One finished unit, in 24 bytes.
//!
//! Records have one length, so a damaged one does not hide where the next begins.

pub(crate) const LEN: usize = 24;
/// No value comes near this many bits, and 2^32 such values cannot wrap a 128-bit sum.
pub(super) const VALUE_BITS: u32 = 96;
const CHECKED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub unit: u64,
    pub value: u128,
}

impl Record {
    /// The seed is the header's checksum, so a record is valid under no other header.
    pub(super) fn encode(self, seed: u32) -> [u8; LEN] {
        let unit = u32::try_from(self.unit).expect("no plan has more than C(32, 16) split units");
        let mut bytes = [0; LEN];
        bytes[..4].copy_from_slice(&unit.to_le_bytes());
        bytes[4..CHECKED].copy_from_slice(&self.value.to_le_bytes());
        let checksum = checksum(&bytes, seed);
        bytes[CHECKED..].copy_from_slice(&checksum);
        bytes
    }

    /// The record, unless it is damaged.
    pub(super) fn decode(bytes: &[u8; LEN], seed: u32) -> Option<Self> {
        let (unit, rest) = bytes.split_first_chunk()?;
        let (value, stored) = rest.split_first_chunk()?;
        let (unit, value) = (u32::from_le_bytes(*unit).into(), u128::from_le_bytes(*value));
        (stored == checksum(bytes, seed) && value >> VALUE_BITS == 0)
            .then_some(Self { unit, value })
    }
}

fn checksum(bytes: &[u8; LEN], seed: u32) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    hasher.update(&bytes[..CHECKED]);
    hasher.finalize().to_le_bytes()
}
