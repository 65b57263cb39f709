//! The tokens of a text, and what each may be.

use super::words::is_one_of;
use crate::notation::chess;
use crate::notation::form::signs::is_usual_sign;

pub const OPENERS: [char; 3] = ['[', '(', '{'];
pub const CLOSERS: [char; 3] = [']', ')', '}'];
/// What a spreadsheet puts between cells.
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// What may stand between two tokens.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    const SEPARATORS: [bool; 256] = byte_set(b" \t\n,;|:=\"'`()[]{}");
    SEPARATORS[usize::from(byte)]
}

pub const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

/// A run between separators, with what stands around it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The separators since the last token.
    pub before: &'a str,
    pub text: &'a str,
    /// All the rest of the text.
    pub after: &'a str,
}

impl<'a> Token<'a> {
    #[inline]
    pub fn first_in(text: &'a str) -> Option<Self> {
        Some(Self::starting(text, text.bytes().position(|byte| !is_separator(byte))?))
    }

    #[inline]
    fn starting(text: &'a str, start: usize) -> Self {
        let (before, rest) = text.split_at(start);
        let (text, after) =
            rest.split_at(rest.bytes().position(is_separator).unwrap_or(rest.len()));
        Self { before, text, after }
    }

    /// The next token on the same line.
    #[inline]
    pub fn next(self) -> Option<Self> {
        let start = self.after.bytes().position(|byte| byte == b'\n' || !is_separator(byte))?;
        (self.after.as_bytes()[start] != b'\n').then(|| Self::starting(self.after, start))
    }

    /// Its number, if it is a queen's variable that is given a value.
    #[inline]
    pub fn as_variable(self) -> Option<u32> {
        self.text
            .starts_with(['q', 'Q', 'x', 'X'])
            .then(|| variable(self.text))?
            .filter(|_| self.is_assigned())
    }

    /// Whether `:` or `=` follows it.
    pub fn is_assigned(self) -> bool {
        self.after.trim_start_matches([' ', '\t', '"', '\'']).starts_with([':', '='])
    }
}

/// The tokens of the text's first line.
pub fn line_tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    std::iter::successors(Token { before: "", text: "", after: text }.next(), |token| token.next())
}

/// The text of each token, on every line.
#[inline]
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || Token::first_in(text).inspect(|t| text = t.after).map(|t| t.text))
}

/// The text's token, if it has exactly one.
pub fn only_token(text: &str) -> Option<&str> {
    let mut tokens = tokens(text);
    tokens.next().filter(|_| tokens.next().is_none())
}

/// What a token is, whatever the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A square's chess name.
    Name,
    /// One square of a drawing, or several.
    Signs,
    Word,
    /// Digits that are no row or column: a date, a version, `0.3s` or `8x8`.
    Figure,
}

pub fn kind(token: &str) -> Kind {
    let starts_with_digit = token.starts_with(|c: char| c.is_ascii_digit());
    let is_ratio =
        || split_pair(token).is_some() && !token.chars().all(|c| is_usual_sign(c) || c == '/');
    if starts_with_digit && number(token).is_some() {
        Kind::Number
    } else if is_name(token) || has_only_names(token) {
        Kind::Name
    } else if starts_with_digit && (is_measure(token) || is_ratio() || dimensions(token).is_some())
    {
        Kind::Figure
    } else if is_drawing(token) || is_fen(token) || is_constant(token) || is_files(token) {
        Kind::Signs
    } else if token.contains(char::is_alphabetic) && !is_power(token) {
        Kind::Word
    } else if token.contains(char::is_numeric) {
        Kind::Figure
    } else {
        Kind::Signs
    }
}

/// A whole number. Spreadsheets and NumPy write 4 as `4.0`, `4.` or `4.000000e+00`.
#[inline]
pub fn number(token: &str) -> Option<u32> {
    match token.as_bytes().first()? {
        b'0'..=b'9' | b'+' | b'-' => token.parse().ok().or_else(|| whole_float(token)),
        _ => None,
    }
}

#[cold]
fn whole_float(token: &str) -> Option<u32> {
    // In much of the world 4.000 is four thousand.
    let is_thousands = token.ends_with(".000") && !token.starts_with('0');
    if is_thousands || !token.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let value: f64 = token.parse().ok()?;
    (f64::from(value as u32) == value).then_some(value as u32)
}

/// The file and rank of a name, which may end a sentence.
pub fn file_and_rank(token: &str) -> Option<(u32, u32)> {
    chess::file_and_rank(token.strip_suffix(['.', '!', '?']).unwrap_or(token))
}

/// `Sheet1` is a square only on a board of millions, and is not written so there.
fn is_name(token: &str) -> bool {
    let (letters, rank) = split_while(token, |c| c.is_ascii_alphabetic());
    let is_capitalised = letters.len() > 2
        && letters.starts_with(|c: char| c.is_uppercase() && c != 'Q')
        && letters.ends_with(char::is_lowercase);
    !is_capitalised && (letters.len() < 5 || rank.len() > 2) && file_and_rank(token).is_some()
}

/// Whether the token is names with something about them, which no form reads: `!a1`, `a1b2`, `a1-b2`.
fn has_only_names(token: &str) -> bool {
    let mut rest =
        token.trim_start_matches(|c: char| c.is_ascii_punctuation() && !".#_".contains(c));
    while let [b'a'..=b'p' | b'A'..=b'H', b'1'..=b'9', ..] = rest.as_bytes() {
        rest = rest[2..].trim_start_matches(|c: char| c.is_ascii_punctuation());
        if rest.is_empty() {
            return true;
        }
    }
    false
}

/// Whether the token could be each row's file, as in `bdac`.
fn is_files(token: &str) -> bool {
    (4..=9).contains(&token.len())
        && token.bytes().all(|file| usize::from(file.wrapping_sub(b'a')) < token.len())
}

/// The number in the name of one queen's variable: `q3`, `x_3` or `queen3`.
pub fn variable(token: &str) -> Option<u32> {
    let (name, index) = split_while(token, |c| c.is_ascii_alphabetic());
    let index = index.strip_prefix('_').unwrap_or(index).parse().ok()?;
    is_one_of(name, &["q", "x", "queen"]).then_some(index)
}

/// The numbers of Prolog's pairs, `1-2` and `1/2`.
pub fn split_pair(token: &str) -> Option<[u32; 2]> {
    let (first, second) = token.split_once(['-', '/'])?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

/// `1e30`.
fn is_power(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit()) && token.parse::<f64>().is_ok()
}

/// `0.031` or `0.031s`.
fn is_measure(token: &str) -> bool {
    let amount = token.trim_end_matches(|c: char| c.is_alphabetic() && !is_usual_sign(c));
    amount.contains('.')
        && amount.parse::<f64>().is_ok()
        && !amount.ends_with('.')
        && (amount.starts_with("0.") || !token.chars().all(is_usual_sign))
}

/// The two sides of `8x8`. Something like `11x11` is left alone, since it may be a row of squares.
pub fn dimensions(token: &str) -> Option<(&str, &str)> {
    let (rows, columns) = token.trim_end_matches('.').split_once(['x', 'X'])?;
    let is_side = |side: &str| side.parse::<u32>().is_ok() && !side.starts_with('0');
    let is_row = token.chars().all(is_usual_sign) && !["10x10", "100x100"].contains(&token);
    (is_side(rows) && is_side(columns) && !is_row).then_some((rows, columns))
}

/// Whether the token could be squares: in the usual signs, with one slip, or in two or three others.
fn is_drawing(token: &str) -> bool {
    let is_usual = |sign: char| is_usual_sign(sign) || sign == '/';
    let unusual = token.chars().filter(|&sign| !is_usual(sign)).take(2).count();
    let is_long = || token.chars().nth(3).is_some();
    unusual == 0
        || is_long()
            && (unusual == 1 || distinct(token) <= 2 + usize::from(token.contains(is_usual)))
}

/// How many different characters there are, up to 4.
pub fn distinct(text: &str) -> usize {
    let mut seen = Vec::new();
    text.chars().filter(|&c| !seen.contains(&c) && (seen.push(c), true).1).take(4).count()
}

/// Whether the token is FEN, and not rows such as `0100/0001`, a date or a path.
pub fn is_fen(token: &str) -> bool {
    if !token.contains('/') {
        return false;
    }
    let is_sign =
        |byte: &u8| byte.is_ascii_digit() || b"/kqrbnp".contains(&byte.to_ascii_lowercase());
    let slips = token.bytes().filter(|byte| !is_sign(byte)).count();
    let (has_ranks, has_queen) = (token.matches('/').nth(2).is_some(), token.contains(['Q', 'q']));
    let is_shaped = match slips {
        0 => has_ranks || has_queen && token.len() < 9,
        _ => slips == 1 && has_ranks && has_queen,
    };
    is_shaped
        && token.contains(|c: char| c.is_ascii_digit())
        && !token.split('/').any(|rank| rank.starts_with('0'))
}

/// A word that a program prints as a value.
fn is_constant(token: &str) -> bool {
    is_one_of(token, &["true", "false", "none", "null", "nan"])
}

/// Whether the token could be an answer with its digits run together, as in `15863724`.
pub fn is_run(token: &str) -> bool {
    let fits = |digit: u8| digit.is_ascii_digit() && usize::from(digit - b'0') <= token.len();
    (4..=9).contains(&token.len()) && token.bytes().all(fits)
}

/// Splits the text after the characters at its start that pass the test.
#[inline]
pub fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(test).len())
}

/// Splits the text before its first line break.
#[inline]
pub fn split_line(text: &str) -> (&str, &str) {
    text.split_at(memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len()))
}

/// The separators up to the end of the line, if it has nothing else.
pub fn skip_to_line_end(text: &str) -> Option<&str> {
    let end = text.bytes().position(|byte| byte == b'\n' || !is_separator(byte));
    let (separators, rest) = text.split_at(end.unwrap_or(text.len()));
    (rest.is_empty() || rest.starts_with('\n')).then_some(separators)
}

/// Where a slice of the text starts in it.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}
