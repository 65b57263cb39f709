//! Typed sheets: `Ann: 2 4 1 3`, `Ann,2,4,1,3`, a name above a drawing, or `Name: Ann` above anything.

use super::{Class, Entry, NAME_WORDS, is_name};
use crate::notation::Signs;
use crate::notation::read::clean::clean;
use crate::notation::read::token::{DELIMITERS, Kind, kind, line_tokens, number, offset, tokens};
use crate::notation::read::words::{Gist, Topic, is_one_of, words};

/// A line that starts an entry.
struct Start<'a> {
    name: &'a str,
    /// Where the answer starts on the line, if it may.
    answer: Option<usize>,
}

pub(super) fn class(text: &str, signs: &Signs) -> Option<Class> {
    let text = clean(text, signs).text;
    let is_keyed = text.lines().filter_map(keyed).nth(1).is_some();
    let (mut class, mut awaits_answer) = (Class::default(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let start = match is_keyed {
            true => keyed(line),
            false => labelled(line)
                .or_else(|| leading(line))
                .or_else(|| alone(line).filter(|_| !awaits_answer)),
        };
        if let Some(Start { name, answer }) = start {
            // A word alone at the top, with nothing under it, was a title.
            class.entries.pop_if(|first| first.line == 0 && first.text.trim().is_empty());
            let is_maybe_title = !is_keyed && answer.is_none() && class.entries.is_empty();
            // Spaces stand for the name, so that an error has its true column.
            let text = answer
                .map_or(String::new(), |at| " ".repeat(line[..at].chars().count()) + &line[at..]);
            awaits_answer = answer.is_some() && text.trim().is_empty();
            let (text, line) =
                if is_maybe_title { ("\n".repeat(number - 1), 0) } else { (text, number) };
            class.entries.push(Entry { name: name.to_owned(), text: text + "\n", line });
        } else {
            awaits_answer &= line.trim().is_empty() || alone(line).is_some();
            let above =
                class.entries.last_mut().map_or(&mut class.preamble, |entry| &mut entry.text);
            above.extend([line, "\n"]);
        }
    }
    let first = class.entries.first_mut()?;
    first.line = first.line.max(1);
    Some(class)
}

/// `Name: Ann Lee`
fn keyed(line: &str) -> Option<Start<'_>> {
    let (key, name) = line.split_once(':')?;
    let is_key = words(key).next().is_some() && words(key).all(|word| is_one_of(word, &NAME_WORDS));
    (is_key && !key.contains(char::is_numeric) && !name.trim().is_empty())
        .then(|| Start { name: name.trim(), answer: None })
}

/// `Ann: 2 4 1 3`
fn labelled(line: &str) -> Option<Start<'_>> {
    let (label, rest) = line.split_once(':')?;
    let name = label.trim_start_matches(['-', '*', ' ']).trim_end_matches(['*', ' ']);
    // June, Page and Wall are people if a placement follows.
    let is_known_word = || {
        let gist = Gist::of(name);
        is_capitalised(name)
            && is_list(rest)
            && ![Topic::Queens, Topic::Queen, Topic::Placed, Topic::Blocked, Topic::Diagonals]
                .iter()
                .any(|&topic| gist.has(topic))
    };
    (is_name(name) || is_known_word()).then_some(Start { name, answer: Some(label.len() + 1) })
}

/// `Ann 2 4 1 3`, or the same in the cells of a sheet.
fn leading(line: &str) -> Option<Start<'_>> {
    let last = line_tokens(line).take_while(|token| kind(token.text) == Kind::Word).last()?;
    let (name, rest) = line.split_at(offset(line, last.after));
    let (name, answer) = (name.trim_matches([' ', '"', '|']), rest.trim_start_matches([' ', '"']));
    let is_in_cell = answer.starts_with(DELIMITERS);
    let answer = answer.strip_prefix(DELIMITERS).or(answer.strip_prefix("- ")).unwrap_or(answer);
    let is_answer = is_list(answer)
        || is_in_cell && answer.trim_matches(DELIMITERS).is_empty() && is_capitalised(name);
    (is_answer && (is_in_cell || is_capitalised(name)) && is_name(name))
        .then_some(Start { name, answer: Some(line.len() - answer.len()) })
}

/// `Ann Lee`, with her answer below.
fn alone(line: &str) -> Option<Start<'_>> {
    let name = line.trim().trim_matches(['*', '=', '-', ' ']);
    (is_capitalised(name) && !name.ends_with(['.', '!']) && is_name(name))
        .then_some(Start { name, answer: None })
}

/// Whether each word starts as a name does. A row drawn in letters, such as `Qxxx`, does not count.
fn is_capitalised(name: &str) -> bool {
    let is_proper = |word: &str| {
        let mut letters = word.chars();
        letters.next().is_some_and(|first| first.is_alphabetic() && !first.is_lowercase())
            && letters.any(|letter| letter.is_alphabetic() && !letter.is_uppercase())
            && (word.len() < 4 || word.contains(|letter: char| !"QqXxOo._#-".contains(letter)))
    };
    !name.is_empty() && name.split_whitespace().all(is_proper) && !name.contains(char::is_numeric)
}

/// Whether the text starts with three numbers or squares.
fn is_list(text: &str) -> bool {
    tokens(text)
        .take(3)
        .filter(|token| number(token).is_some() || kind(token) == Kind::Name)
        .count()
        == 3
}
