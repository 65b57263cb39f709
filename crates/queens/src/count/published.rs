//! Checking a finished count against what others have published.
//!
//! The counts here can only turn an answer into an error. None is ever given as a result.

use super::Plan;

/// OEIS A000170 up to n = 27. The next two are from github.com/peterallenwebb/pnqueens; 28 is
/// confirmed by github.com/SergeyChere/colorsplit-nqueens, and 29 rests on that one computation.
const ALL: [u128; 30] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14200,
    73712,
    365596,
    2279184,
    14772512,
    95815104,
    666090624,
    4968057848,
    39029188884,
    314666222712,
    2691008701644,
    24233937684440,
    227514171973736,
    2207893435808352,
    22317699616364044,
    234907967154122528,
    2564269152506723832,
    28898919943828158328,
];
/// The solutions that a half turn leaves unchanged, OEIS A032522, from n = 0.
const HALF_TURN: [u128; 33] = [
    1,
    1,
    0,
    0,
    2,
    2,
    4,
    8,
    4,
    16,
    12,
    48,
    80,
    136,
    420,
    1240,
    3000,
    8152,
    18104,
    44184,
    144620,
    375664,
    1250692,
    3581240,
    11675080,
    34132592,
    115718268,
    320403024,
    1250901440,
    3600075088,
    14589438024,
    43266334696,
    181254386312,
];
/// The solutions that a quarter turn leaves unchanged, OEIS A033148.
const QUARTER_TURN: [u128; 30] = [
    1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0,
    0, 32896, 43776,
];
const GROWTH_TOLERANCE: f64 = 0.01;

/// A count that disagrees with the literature.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    /// Another number has been published.
    #[error("the count came to {ours}, but the published value is {published}")]
    Value {
        /// What the units add up to.
        ours: u128,
        /// What others found.
        published: u128,
    },
    /// Solutions that no half turn fixes come in eights, and these do not.
    #[error(
        "the count came to {ours}, which is {} mod 8, but it must equal the published \
         {half_turn} half-turn-symmetric solutions, which is {} mod 8",
        ours % 8,
        half_turn % 8
    )]
    Residue {
        /// What the units add up to.
        ours: u128,
        /// The published number of solutions that a half turn leaves unchanged.
        half_turn: u128,
    },
    /// The count is off the curve that the known counts follow.
    #[error("the count came to {ours}, but the known counts lead to {expected:.4e}, within 1%")]
    Growth {
        /// What the units add up to.
        ours: u128,
        /// The curve's value.
        expected: f64,
    },
}

pub(super) fn check(plan: &Plan, total: u128) -> Result<(), Mismatch> {
    match plan.board().is_plain() {
        true => check_plain(plan.board().size() as usize, plan.is_unique(), total),
        false => Ok(()),
    }
}

fn check_plain(n: usize, unique: bool, ours: u128) -> Result<(), Mismatch> {
    let Some(&all) = ALL.get(n) else { return check_unpublished(n, unique, ours) };
    // Burnside's lemma, which gives OEIS A002562.
    let classes = (all + HALF_TURN[n] + 2 * QUARTER_TURN[n]) / 8;
    let published = if unique && n > 1 { classes } else { all };
    if ours == published { Ok(()) } else { Err(Mismatch::Value { ours, published }) }
}

/// About the logarithm of an empty board's count, and its error.
///
/// Simkin (2021) proved its leading terms, and Nobel, Agrawal and Boyd (2023) fixed the constant of n to
/// within 3.3e-7. The last two terms are not proved, but match the known counts.
pub(crate) fn ln_expansion(size: u32) -> (f64, f64) {
    let n = f64::from(size);
    (libm::lgamma(n + 1.0) - 0.944001 * n + 0.940144 - 0.3 / n, 0.002 + 2e-7 * n)
}

fn check_unpublished(n: usize, unique: bool, ours: u128) -> Result<(), Mismatch> {
    let half_turn = HALF_TURN[n];
    if !unique && ours % 8 != half_turn % 8 {
        return Err(Mismatch::Residue { ours, half_turn });
    }
    let solutions = ln_expansion(n as u32).0.exp();
    let expected = if unique { solutions / 8.0 } else { solutions };
    match (ours as f64 / expected).ln().abs() <= GROWTH_TOLERANCE {
        true => Ok(()),
        false => Err(Mismatch::Growth { ours, expected }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_count_is_shown_beside_the_published_one() {
        let message = check_plain(29, false, ALL[29] - (1 << 64)).unwrap_err().to_string();
        assert!(message.contains("10452175870118606712"), "{message}");
        assert!(message.contains("28898919943828158328"), "{message}");
    }

    #[test]
    fn unique_counts_are_those_of_a002562() {
        for (n, classes) in [(1, 1), (4, 1), (24, 28439272956934), (27, 29363495934315694)] {
            assert_eq!(check_plain(n, true, classes), Ok(()));
            assert!(check_plain(n, true, classes + 1).is_err());
        }
    }

    #[test]
    fn the_largest_known_counts_pass_the_checks_for_unknown_ones() {
        for (n, &all) in ALL.iter().enumerate().skip(22) {
            assert_eq!(check_unpublished(n, false, all), Ok(()), "{n}");
            assert_eq!(check_unpublished(n, true, all / 8), Ok(()), "{n}");
        }
    }

    #[test]
    fn an_unknown_count_must_have_the_right_residue_and_size() {
        // Zhang and Ma's Monte Carlo estimate of Q(30), a multiple of 8 as HALF_TURN[30] is.
        let near = 33731 * 10_u128.pow(16);
        assert_eq!(check_plain(30, false, near), Ok(()));
        assert!(matches!(check_plain(30, false, near + 4), Err(Mismatch::Residue { .. })));
        for far in [0, near / 100 * 98, near / 100 * 102] {
            assert!(matches!(check_plain(30, false, far), Err(Mismatch::Growth { .. })));
        }
    }
}
