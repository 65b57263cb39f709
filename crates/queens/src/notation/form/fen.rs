//! Forsyth-Edwards notation, for any size: `1Q2/3Q/Q3/2Q1`. The fields after the first are ignored.

use super::context::{Context, Found};
use crate::board::Square;
use crate::notation::Naming;
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Passage, is_rule};
use crate::notation::read::token::{Kind, Token, is_fen, kind, split_while};

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let mut found = Vec::new();
    for passage in passages {
        let (mut rest, mut field) = (passage.text, None);
        while let Some(token) = Token::first_in(rest) {
            field = field.filter(|_| !token.before.contains('\n')).map(|field| field + 1);
            // A position has five more fields, and after them EPD has words.
            let is_field = field.is_some_and(|field| field <= 5 || kind(token.text) == Kind::Word);
            if is_fen(token.text) {
                found.push(position(token.text, context).map_err(Decline::at_end)?);
                field = Some(0);
            } else if found.is_empty() && !is_rule(token.text) {
                return Err(Decline::no_board(token.text));
            } else if !is_rule(token.text) && (!is_field || token.text.contains('/')) {
                return Err(Decline::expected("a position in FEN", token.text).at_end());
            }
            rest = token.after;
        }
    }
    Ok(found)
}

pub fn position<'a>(token: &'a str, context: Context) -> Parsed<'a, Found<'a>> {
    let ranks = token.trim_end_matches('/').split('/');
    let size = context.with_size(ranks.clone().count(), token)?.size.expect("it was just set");
    let mut queens = Vec::new();
    for (row, rank) in (0..).zip(ranks) {
        let (mut rest, mut column) = (rank, 0u32);
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix(['Q', 'q']) {
                queens.push(Square::new(row, column));
                (rest, column) = (after, column.saturating_add(1));
            } else {
                let (digits, after) = split_while(rest, |c| c.is_ascii_digit());
                let free = digits
                    .parse()
                    .map_err(|_| Decline::expected("Q or a number of free squares", rest))?;
                (rest, column) = (after, column.saturating_add(free));
            }
        }
        if column != size {
            return Err(Decline::expected(format_args!("a rank of {size} squares"), rank));
        }
    }
    Ok(Found::new(token, size, queens, Naming::Chess))
}
