//! From the parts of a text to boards: a size, its constraints, and the queens that stand on it.

use std::sync::Arc;

use super::error::{Decline, Parsed, Problem};
use super::rows::{Passage, is_rule};
use super::token::{dimensions, number, tokens};
use super::words::{OBLONG, Topic};
use crate::board::{Board, Square};
use crate::notation::form::{self, Context, Found, Purpose, Reading, csplib, squares, table};
use crate::notation::{Base, Form, Naming};

pub const CHECKED: &str = "the forms keep sizes and constraints on the board";

/// What a text says about boards of one size, as slices that are yet to be read.
#[derive(Default)]
pub struct Record<'a> {
    pub size: Option<&'a str>,
    /// The size in a title such as `8 queens`, for when nothing else shows one.
    pub size_hint: Option<u32>,
    pub base: Option<&'a str>,
    pub diagonal_count: Option<&'a str>,
    pub queens: Vec<Passage<'a>>,
    placed: Vec<Passage<'a>>,
    blocked: Vec<Passage<'a>>,
    diagonals: Vec<Passage<'a>>,
    pub last_list: Option<Topic>,
    /// The bases that CSPLib's names fix.
    pub placed_base: Option<Base>,
    pub blocked_base: Option<Base>,
    /// A board in its JSON form.
    pub board: Option<(&'a str, Board)>,
    /// The words that say that there is no solution.
    pub denial: Option<&'a str>,
    /// Words stand above the queens.
    pub is_titled: bool,
}

impl<'a> Record<'a> {
    #[inline]
    pub fn list(&mut self, topic: Topic) -> &mut Vec<Passage<'a>> {
        self.last_list = Some(topic);
        match topic {
            Topic::Placed => &mut self.placed,
            Topic::Blocked => &mut self.blocked,
            Topic::Diagonals => &mut self.diagonals,
            _ => &mut self.queens,
        }
    }

    pub fn has_queens(&self) -> bool {
        first_token(&self.queens).is_some()
    }

    /// Whether it has any passage, be it only a rule.
    pub fn has_data(&self) -> bool {
        self.last_list.is_some()
    }

    fn first_constraint(&self) -> Option<&'a str> {
        [&self.placed, &self.blocked, &self.diagonals]
            .into_iter()
            .find_map(|list| first_token(list))
    }

    /// Hands over each set of queens with the board that it stands on, and returns what is skipped.
    pub fn read(
        &self,
        context: Context,
        mut each: impl FnMut(Arc<Board>, Found<'a>) -> Parsed<'a, ()>,
    ) -> Parsed<'a, Vec<&'a str>> {
        let context = self.context(context)?;
        let Reading { found, skipped, .. } = match self.queens(context) {
            Err(Decline { problem: Problem::NeedsSize, .. }) if self.size_hint.is_some() => {
                self.queens(Context { size: self.size_hint, ..context })
            }
            reading => reading,
        }?;
        let mut shared: Option<Arc<Board>> = None;
        for mut found in found {
            let mut board = match shared.take().filter(|board| board.size() == found.size) {
                Some(board) => board,
                None => Arc::new(self.constraints(found.size, context)?),
            };
            shared = Some(board.clone());
            if !found.blocked.is_empty() {
                let drawn = Board::clone(&board).with_blocked(std::mem::take(&mut found.blocked));
                board = Arc::new(drawn.expect(CHECKED));
            }
            each(board, found)?;
        }
        Ok(skipped)
    }

    /// The board that is said to have no solution.
    pub fn denied(&self, at: &'a str, context: Context) -> Parsed<'a, Board> {
        let context = self.context(context)?;
        let size = context.size.or(self.size_hint).ok_or(Decline::new(at, Problem::NeedsSize))?;
        self.constraints(context.check_size(size as usize, at)?, context)
    }

    fn context<'o>(&self, mut context: Context<'o>) -> Parsed<'a, Context<'o>> {
        let parse =
            |base: &'a str| base.parse().map_err(|_| Decline::expected("the base 0 or 1", base));
        (context.base, context.has_top) = (self.base.map(parse).transpose()?, self.is_titled);
        if let Some((at, board)) = &self.board {
            context = context.with_size(board.size() as usize, at)?;
        }
        let Some(size) = self.size else { return Ok(context) };
        match dimensions(size) {
            Some((rows, columns)) if rows != columns => {
                Err(Decline::new(size, Problem::Variant(OBLONG)))
            }
            Some((side, _)) => context.stating(side),
            None => context.stating(size),
        }
    }

    fn queens(&self, context: Context) -> Parsed<'a, Reading<'a>> {
        // Commas alone may be the sheet of an empty board.
        let may_be_sheet = !self.queens.is_empty()
            && (context.purpose, context.size, self.first_constraint())
                == (Purpose::Board, None, None);
        if self.has_queens() || may_be_sheet {
            return form::read(&self.queens, context);
        }
        let at = self.size.or(self.board.as_ref().map(|(at, _)| *at)).or(self.first_constraint());
        let found = match (context.purpose, at) {
            (Purpose::Board, Some(at)) => {
                let size = context.size.ok_or(Decline::new(at, Problem::NeedsSize))?;
                vec![Found::new(
                    at,
                    context.check_size(size as usize, at)?,
                    Vec::new(),
                    Naming::Chess,
                )]
            }
            (Purpose::Check, Some(_)) if self.denial.is_none() => self.placed_as_answer(context)?,
            _ => Vec::new(),
        };
        Ok(Reading::of(Form::Squares, found))
    }

    /// With no other queens, the placed ones are the answer to check.
    fn placed_as_answer(&self, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        match self.board.as_ref().filter(|(_, board)| !board.placed().is_empty()) {
            Some((at, board)) => {
                let naming = Naming::Numbers(Base::Zero);
                Ok(vec![Found::new(at, board.size(), board.placed().to_vec(), naming)])
            }
            None => squares::read(
                &self.placed,
                Context { base: context.base.or(self.placed_base), ..context },
            ),
        }
    }

    fn constraints(&self, size: u32, context: Context) -> Parsed<'a, Board> {
        let list = |passages: &[Passage<'a>], base: Option<Base>| -> Parsed<'a, Vec<Square>> {
            let base = context.base.or(base);
            let context = Context { purpose: Purpose::Board, size: Some(size), base, ..context };
            let found = table::read(passages, context).or_else(|first| {
                squares::read(passages, context).map_err(|second| first.or_further(second))
            });
            Ok(found?.into_iter().flat_map(|found| found.queens).collect())
        };
        let placed = list(&self.placed, self.placed_base)?;
        let blocked = list(&self.blocked, self.blocked_base)?;
        let mut excluded = csplib::diagonals(&self.diagonals, self.diagonal_count, size)?;
        excluded.truncate(context.options.diagonals.unwrap_or(usize::MAX));
        let board =
            self.board.as_ref().map_or_else(|| Board::new(size), |(_, board)| Ok(board.clone()));
        let board = board.and_then(|board| {
            board.with_placed(placed)?.with_blocked(blocked)?.with_excluded(excluded)
        });
        Ok(board.expect(CHECKED))
    }

    /// How many diagonals are listed, of which a family's instance takes the first.
    pub fn listed_diagonals(&self) -> usize {
        self.diagonals.iter().flat_map(|passage| tokens(passage.text)).filter_map(number).count()
            / 2
    }
}

/// The first token that is not just one of a few long rules. Four of those may be an empty board.
fn first_token<'a>(passages: &[Passage<'a>]) -> Option<&'a str> {
    let is_long_rule = |token: &str| token.starts_with("-----") && is_rule(token);
    passages.iter().find_map(|passage| {
        tokens(passage.text)
            .find(|token| !is_long_rule(token))
            .or_else(|| tokens(passage.text).nth(3))
    })
}
