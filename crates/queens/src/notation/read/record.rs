//! From the parts of a text to boards: a size, its constraints, and the queens that stand on it.

use std::sync::Arc;

use super::error::{Decline, Parsed, Problem};
use super::outline::unknown_name;
use super::rows::{Passage, is_rule};
use super::token::{dimensions, number, tokens};
use super::words::Topic;
use crate::board::{Board, Square};
use crate::notation::form::{self, Context, Found, Purpose, Reading, csplib, squares, table};
use crate::notation::{Base, Form, Naming};

pub const CHECKED: &str = "the forms keep sizes and constraints on the board";

/// What a text says about boards of one size, as slices that are yet to be read.
#[derive(Default)]
pub struct Record<'a> {
    pub size: Option<&'a str>,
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
    /// A name that is safe to pass over only if it leads to a whole placement.
    pub unknown_name: Option<&'a str>,
    /// The same, for a heading over a list of squares.
    pub unclear_heading: Option<&'a str>,
    /// A word for a constraint in a remark, which is safe only if the board has some.
    pub constraint_word: Option<&'a str>,
    /// A word in a remark that puts a constraint on a part of the board.
    pub place_word: Option<&'a str>,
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

    pub fn has_data(&self) -> bool {
        self.first_data().is_some()
    }

    fn first_data(&self) -> Option<&'a str> {
        [&self.queens, &self.placed, &self.blocked, &self.diagonals]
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
        let Reading { form, found, skipped } = self.queens(context)?;
        let mut shared: Option<Arc<Board>> = None;
        for mut found in found {
            let is_listed =
                matches!(form, Form::Squares | Form::Table) && context.purpose == Purpose::Board;
            let doubt = self.unknown_name.or(self.unclear_heading.filter(|_| is_listed));
            if let Some(name) = doubt
                .filter(|_| !found.queens.is_empty() && found.queens.len() != found.size as usize)
            {
                return Err(unknown_name(name));
            }
            let mut board = match shared.take().filter(|board| board.size() == found.size) {
                Some(board) => board,
                None => Arc::new(self.constraints(found.size, context)?),
            };
            shared = Some(board.clone());
            if !found.blocked.is_empty() {
                let drawn = Board::clone(&board).with_blocked(std::mem::take(&mut found.blocked));
                board = Arc::new(drawn.expect(CHECKED));
            }
            let is_free = board.blocked().is_empty() && board.excluded().is_empty();
            let unmet = self.place_word.or(self.constraint_word.filter(|_| is_free));
            if let Some(word) = unmet.filter(|_| context.purpose == Purpose::Board) {
                let message = "this line may be a constraint; list its squares after blocked:, or start it with % to skip it";
                return Err(Decline::saying(word, message));
            }
            each(board, found)?;
        }
        Ok(skipped)
    }

    /// The board that is said to have no solution.
    pub fn denied(&self, at: &'a str, context: Context) -> Parsed<'a, Board> {
        let context = self.context(context)?;
        self.constraints(context.size.ok_or(Decline::new(at, Problem::NeedsSize))?, context)
    }

    fn context<'o>(&self, mut context: Context<'o>) -> Parsed<'a, Context<'o>> {
        let base = self
            .base
            .map(|base| base.parse().map_err(|_| Decline::expected("the base 0 or 1", base)));
        (context.base, context.has_top) = (base.transpose()?, self.is_titled);
        if let Some((at, board)) = &self.board {
            context = context.with_size(board.size() as usize, at)?;
        }
        match self.size.map(|size| (size, dimensions(size))) {
            Some((size, Some((rows, columns)))) if rows != columns => {
                Err(Decline::new(size, Problem::Variant("a board that is not square")))
            }
            Some((size, sides)) => context.stating(sides.map_or(size, |(rows, _)| rows)),
            None => Ok(context),
        }
    }

    fn queens(&self, context: Context) -> Parsed<'a, Reading<'a>> {
        let is_sheet =
            !self.queens.is_empty() && context.size.is_none() && context.purpose == Purpose::Board;
        if self.has_queens() || is_sheet && !self.has_data() {
            return form::read(&self.queens, context);
        }
        let at = self.size.or(self.board.as_ref().map(|board| board.0)).or(self.first_data());
        let found = match (context.purpose, at) {
            // With no other queens, the placed ones are the answer to check.
            (Purpose::Check, _) if first_token(&self.placed).is_some() => {
                let context = Context { base: context.base.or(self.placed_base), ..context };
                return squares::read(&self.placed, context)
                    .map(|found| Reading::of(Form::Squares, found));
            }
            (Purpose::Check, Some(at)) => {
                let board = self
                    .board
                    .iter()
                    .map(|(_, board)| board)
                    .filter(|board| !board.placed().is_empty());
                board
                    .map(|board| {
                        Found::new(
                            at,
                            board.size(),
                            board.placed().to_vec(),
                            Naming::Numbers(Base::Zero),
                        )
                    })
                    .collect()
            }
            (Purpose::Board, Some(at)) => {
                let size = context.size.ok_or(Decline::new(at, Problem::NeedsSize))?;
                vec![Found::new(
                    at,
                    context.check_size(size as usize, at)?,
                    Vec::new(),
                    Naming::Chess,
                )]
            }
            (_, None) => Vec::new(),
        };
        Ok(Reading::of(Form::Squares, found))
    }

    fn constraints(&self, size: u32, context: Context) -> Parsed<'a, Board> {
        let list = |passages: &[Passage<'a>], base: Option<Base>| -> Parsed<'a, Vec<Square>> {
            let context = Context {
                purpose: Purpose::Board,
                size: Some(size),
                base: context.base.or(base),
                ..context
            };
            let found = table::read(passages, context).or_else(|first| {
                squares::read(passages, context)
                    .map_err(|second| std::cmp::max_by_key(first, second, |decline| decline.reach))
            });
            Ok(found?.into_iter().flat_map(|found| found.queens).collect())
        };
        let (placed, blocked) =
            (list(&self.placed, self.placed_base)?, list(&self.blocked, self.blocked_base)?);
        let excluded = csplib::diagonals(&self.diagonals, self.diagonal_count, size)?;
        let wanted = context.options.diagonals.unwrap_or(excluded.len());
        let board =
            self.board.as_ref().map_or_else(|| Board::new(size), |(_, board)| Ok(board.clone()));
        let board = board.and_then(|board| {
            board
                .with_placed(placed)?
                .with_blocked(blocked)?
                .with_excluded(excluded.into_iter().take(wanted))
        });
        Ok(board.expect(CHECKED))
    }

    /// How many diagonals are listed, of which a family's instance takes the first.
    pub fn listed_diagonals(&self) -> usize {
        self.diagonals.iter().flat_map(|passage| tokens(passage.text)).filter_map(number).count()
            / 2
    }
}

fn first_token<'a>(passages: &[Passage<'a>]) -> Option<&'a str> {
    passages.iter().find_map(|passage| {
        tokens(passage.text)
            .find(|token| !token.starts_with("-----") || !is_rule(token))
            .or_else(|| tokens(passage.text).nth(3))
    })
}
