//! What each form is told, and what it hands back.

use super::Form;
use crate::board::{Board, Square};
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::token::number;
use crate::notation::{Base, Naming, ReadOptions, Signs};

/// Why the text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// As a question: a board to complete. A misreading would change the answer.
    Board,
    /// As answers to check. A wrong answer is read as it stands, and its faults are named later.
    Check,
}

#[derive(Clone, Copy)]
pub struct Context<'o> {
    pub options: &'o ReadOptions,
    pub purpose: Purpose,
    pub signs: Signs,
    /// The only form to try.
    pub form: Option<Form>,
    /// The size that the text or the options state.
    pub size: Option<u32>,
    /// The base that the text states, or that its form fixes.
    pub base: Option<Base>,
    /// A title or a size stands on top, perhaps with an empty row under it.
    pub has_top: bool,
}

impl<'o> Context<'o> {
    pub fn new(options: &'o ReadOptions, purpose: Purpose) -> Self {
        let signs = options.signs.with_star(options.star);
        Self {
            options,
            purpose,
            signs,
            form: options.form,
            size: options.size,
            base: None,
            has_top: false,
        }
    }

    /// With the size that a token states.
    pub fn stating(self, token: &str) -> Parsed<'_, Self> {
        let bad =
            || Decline::expected(format_args!("a board size from 0 to {}", self.max_size()), token);
        Self { has_top: true, ..self }.with_size(number(token).ok_or_else(bad)? as usize, token)
    }

    /// With the size that the text shows here, which must agree with any that is known.
    pub fn with_size(self, size: usize, at: &str) -> Parsed<'_, Self> {
        match self.size {
            Some(stated) if stated as usize != size => {
                let message =
                    format_args!("expected a board of size {stated}, found one of size {size}");
                Err(Decline::saying(at, message).at_end())
            }
            _ => Ok(Self { size: Some(self.check_size(size, at)?), ..self }),
        }
    }

    pub fn check_size<'a>(&self, size: usize, at: &'a str) -> Parsed<'a, u32> {
        let max = self.max_size();
        let too_large = || Decline::new(at, Problem::TooLarge { size, max }).at_end();
        u32::try_from(size).ok().filter(|&size| size <= max).ok_or_else(too_large)
    }

    fn max_size(&self) -> u32 {
        self.options.max_size.min(Board::MAX_SIZE)
    }

    /// The base of some numbers, given the one they show and whether they are a full permutation.
    pub fn settle_base<'a>(
        &self,
        shown: Option<Base>,
        is_full: bool,
        at: &'a str,
    ) -> Parsed<'a, Base> {
        let asked = self.options.base;
        match self.purpose {
            Purpose::Board => self.base.or(shown.filter(|_| is_full)).or(asked).or(shown),
            // Numbers that show no base leave a row or a column empty, so they are wrong in both.
            Purpose::Check => self.base.or(asked).or(shown).or(Some(Base::One)),
        }
        .ok_or_else(|| Decline::new(at, Problem::NeedsBase).at_end())
    }

    /// How to name the squares of a form that numbers none.
    pub fn naming(&self) -> Naming {
        Naming::Numbers(self.options.base.unwrap_or_default())
    }
}

/// One board's queens.
pub struct Found<'a> {
    pub at: &'a str,
    pub size: u32,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    pub naming: Naming,
    /// It is a list of squares, so only the words about it say that they are queens.
    pub is_listed: bool,
}

impl<'a> Found<'a> {
    pub fn new(at: &'a str, size: u32, queens: Vec<Square>, naming: Naming) -> Self {
        Self { at, size, queens, blocked: Vec::new(), naming, is_listed: false }
    }

    /// All that it says, however it was written.
    pub fn meaning(&self) -> (u32, Vec<Square>, &[Square]) {
        let mut queens = self.queens.clone();
        queens.sort_unstable();
        (self.size, queens, &self.blocked)
    }
}

/// All that one form makes of a text.
pub struct Reading<'a> {
    pub form: Form,
    pub found: Vec<Found<'a>>,
    pub skipped: Vec<&'a str>,
}

impl<'a> Reading<'a> {
    pub fn of(form: Form, found: Vec<Found<'a>>) -> Self {
        Self { form, found, skipped: Vec::new() }
    }

    /// Whether every board has a queen in each row and each column.
    pub fn is_full(&self) -> bool {
        self.found.iter().all(|Found { size, queens, .. }| {
            queens.len() == *size as usize
                && fills(queens.iter().map(|queen| queen.row), 0)
                && fills(queens.iter().map(|queen| queen.column), 0)
        })
    }

    /// Whether no other form can make sense of the same text: it has too many queens for chance.
    pub fn is_conclusive(&self) -> bool {
        let are_whole_above = |least| {
            self.found
                .iter()
                .all(|found| found.size > least && found.queens.len() == found.size as usize)
        };
        are_whole_above(64) || are_whole_above(3) && self.is_full()
    }

    /// Whether a number on top can be the size. It cannot if columns fill only a corner of it.
    pub fn bears_out_size(&self) -> bool {
        let fits = |found: &Found| {
            (found.size as usize / 2..=found.size as usize + 1).contains(&found.queens.len())
        };
        self.form != Form::Columns
            || self.found.iter().any(|found| fits(found) || found.queens.len() < 4)
    }

    pub fn means_the_same_as(&self, other: &Self) -> bool {
        self.found.iter().map(Found::meaning).eq(other.found.iter().map(Found::meaning))
    }
}

/// Only 0 can show that numbers count from 0, and only the size that they count from 1.
pub fn shown_base(numbers: &[u32], size: u32) -> Option<Base> {
    match (numbers.contains(&0), numbers.contains(&size)) {
        (true, false) => Some(Base::Zero),
        (false, true) => Some(Base::One),
        _ => None,
    }
}

/// Whether the numbers are each of 0 to n - 1, or each of 1 to n.
pub fn is_permutation(numbers: &[u32]) -> bool {
    fills(numbers.iter().copied(), u32::from(!numbers.contains(&0)))
}

/// Whether k numbers are each of the k from `least` on.
pub fn fills(numbers: impl ExactSizeIterator<Item = u32>, least: u32) -> bool {
    let (count, mut few, mut many) = (numbers.len(), [0u64; 4], Vec::new());
    if count > 256 {
        many.resize(count.div_ceil(64), 0);
    }
    let seen = if count > 256 { &mut many[..] } else { &mut few };
    for index in
        numbers.map(|number| number.wrapping_sub(least) as usize).filter(|&index| index < count)
    {
        seen[index / 64] |= 1 << (index % 64);
    }
    seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == count
}
