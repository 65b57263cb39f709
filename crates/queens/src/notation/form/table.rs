//! Tables with a heading: a square a line under `row,column`, or a placement a line under
//! `,0,1,2,3` or `name,answer`.

use super::columns::push_columns;
use super::context::{Context, Found, Purpose};
use super::labels::ruler_length;
use super::lists::Lists;
use super::pairs::Pairs;
use super::sheet::each_record;
use super::squares::cartesian;
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Gap, Passage, is_rule};
use crate::notation::read::token::{DELIMITERS, Kind, kind, number, offset, split_line, tokens};
use crate::notation::read::words::{
    COLUMN_WORDS, Gist, ROW_WORDS, Topic, is_one_of, is_row_or_column, mentions, words,
};

/// Words for a column that only numbers or names the lines.
const INDEX_WORDS: [&str; 10] =
    ["no", "nr", "number", "index", "id", "name", "student", "solution", "answer", "queen"];
/// Words for a column that has a whole placement in each cell.
pub const ANSWER_WORDS: [&str; 7] =
    ["solution", "answer", "placement", "columns", "queens", "board", "fen"];

/// The length of the table that starts the text, if its first line is a heading in words.
pub fn length(text: &str) -> Option<usize> {
    let (heading, body) = split_line(text);
    if heading.contains('=') || heading.contains(": ") {
        return None;
    }
    let is_sheet = heading.contains(DELIMITERS) && !heading.contains(", ");
    let is_pairs = names_pairs(heading) && (tokens(heading).nth(3).is_none() || is_sheet);
    let is_ruler = || {
        let length = ruler_length(heading).filter(|_| heading.contains(DELIMITERS));
        let is_index =
            |word: &str| is_one_of(word, &INDEX_WORDS) && !body.trim_start().starts_with(word);
        length
            .is_some_and(|length| words(heading).count() >= length || words(heading).all(is_index))
    };
    let is_answers = is_sheet && names_answers(heading);
    (is_pairs || is_answers || is_ruler()).then_some(())?;
    let delimiters = |line: &str| line.matches(DELIMITERS).count();
    let wanted = delimiters(heading);
    let belongs = |line: &&str| {
        let is_record = wanted > 0 && delimiters(line) == wanted && !line.contains([':', '=']);
        is_answers && delimiters(line) >= wanted
            || is_record && line.contains(char::is_numeric)
            || !tokens(line).any(|token| kind(token) == Kind::Word)
    };
    let last =
        body.lines().take_while(belongs).filter(|line| tokens(line).next().is_some()).last()?;
    Some(offset(text, last) + last.len())
}

fn names_pairs(heading: &str) -> bool {
    !heading.contains(char::is_numeric)
        && mentions(heading, &ROW_WORDS)
        && mentions(heading, &COLUMN_WORDS)
}

/// Whether one of several cells is a word for an answer. A title in a sheet stands first, and alone.
fn names_answers(heading: &str) -> bool {
    let cells = || {
        heading.trim_matches([' ', '|']).split(DELIMITERS).map(|cell| cell.trim_matches([' ', '"']))
    };
    let is_name = |cell: &str| tokens(cell).all(|token| kind(token) == Kind::Word);
    cells().all(is_name)
        && (cells().skip(1).filter(|cell| !cell.is_empty()).count() == cells().count() - 1)
        && cells().nth(1).is_some()
        && cells().any(|cell| is_one_of(cell, &ANSWER_WORDS))
}

/// A line of a table, and its cells.
type Line<'a> = (&'a str, Vec<&'a str>);

struct Table<'a> {
    heading: Vec<&'a str>,
    body: Vec<Line<'a>>,
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let is_blank = |line| is_rule(line) || tokens(line).next().is_none();
    let mut filled = passages.iter().filter(|passage| !passage.text.lines().all(is_blank));
    let Some(text) = filled.next().map(|passage| passage.text) else { return Ok(Vec::new()) };
    let (line, body) = split_line(text.trim_start_matches('\n'));
    let has_words = line.contains(char::is_alphabetic);
    let is_heading =
        || ruler_length(line).is_some() || has_words && (names_pairs(line) || names_answers(line));
    if filled.next().is_some()
        || tokens(body).next().is_none()
        || line.contains(['[', '('])
        || !is_heading()
    {
        return Err(Decline::no_board(line));
    }
    let table = Table::of(text)?;
    let is_numbered =
        |name: &str| name.contains(char::is_numeric) || name.len() == 1 && name != "#";
    let numbered =
        Vec::from_iter((0..table.heading.len()).filter(|&at| is_numbered(table.heading[at])));
    match (table.find(&ROW_WORDS), table.find(&COLUMN_WORDS), table.find(&ANSWER_WORDS)) {
        (Some(_), Some(_), _) if context.purpose == Purpose::Board && mentions(line, &["y"]) => {
            Err(cartesian(line))
        }
        (Some(row), Some(column), _) if names_pairs(line) && row != column => {
            table.squares([row, column], context)
        }
        (.., Some(answer)) if names_answers(line) => table.answers(answer, context),
        // Bare numbers with no index beside them may be an answer, if a wrong one.
        _ if numbered.len() > 2 && (has_words || numbered[0] > 0) => {
            table.columns(&numbered, context)
        }
        _ => Err(Decline::no_board(line)),
    }
}

impl<'a> Table<'a> {
    fn of(text: &'a str) -> Parsed<'a, Self> {
        let mut body: Vec<Line> = Vec::new();
        each_record(text, |line, cells| {
            if !is_rule(line) && cells.iter().any(|cell| !cell.is_empty()) {
                body.push((line, cells.to_vec()));
            }
            Ok(())
        })?;
        if body.len() < 2 {
            return Err(Decline::no_board(text));
        }
        let (line, mut heading) = body.remove(0);
        // With spaces for delimiters, the heading has no cell over pandas' index.
        if body[0].1.len() > heading.len() && !line.contains(DELIMITERS) {
            heading.insert(0, &line[..0]);
        }
        Ok(Self { heading, body })
    }

    fn find(&self, names: &[&str]) -> Option<usize> {
        self.heading.iter().position(|name| mentions(name, names))
    }

    /// Refuses any column, but for those that are read, that could say something about the board.
    fn expect_only(&self, wanted: &[usize], is_harmless: impl Fn(&str) -> bool) -> Parsed<'a, ()> {
        let mut is_wanted = vec![false; self.heading.len()];
        wanted.iter().for_each(|&at| is_wanted[at] = true);
        for (name, _) in self.heading.iter().zip(is_wanted).filter(|(_, is_wanted)| !is_wanted) {
            if !words(name).all(&is_harmless) {
                return Err(unknown_heading(name));
            }
        }
        let is_headless =
            |at: usize| self.heading.get(at).is_none_or(|name| name.is_empty() && at > wanted[0]);
        let mut cells = self.body.iter().flat_map(|(_, cells)| cells.iter().enumerate());
        match cells.find(|&(at, cell)| !cell.is_empty() && is_headless(at)) {
            Some((_, cell)) => Err(Decline::expected("no cell without a heading", cell)),
            None => Ok(()),
        }
    }

    /// A square a line. Where a name changes, another placement starts.
    fn squares(&self, wanted: [usize; 2], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        self.expect_only(&wanted, is_index_or_remark)?;
        let is_known = |word| {
            is_row_or_column(word)
                || is_one_of(word, &INDEX_WORDS)
                || !Gist::of(word).has(Topic::Unknown)
        };
        if let Some(name) =
            wanted.map(|at| self.heading[at]).into_iter().find(|name| !words(name).all(is_known))
        {
            return Err(unknown_heading(name));
        }
        let (mut pairs, mut last_name) = (Pairs::default(), None);
        let names = self.find(&["solution", "answer", "name", "student"]);
        for line in &self.body {
            let whole = |at| {
                number(cell(line, at))
                    .ok_or_else(|| Decline::expected("a whole number", cell(line, at)).at_end())
            };
            let name = names.map(|at| cell(line, at));
            let gap =
                if std::mem::replace(&mut last_name, name) == name { Gap::None } else { Gap::Name };
            pairs.push(line.0, [whole(wanted[0])?, whole(wanted[1])?], gap);
        }
        pairs.placements(context)
    }

    /// A placement a line, with a cell for each row.
    fn columns(&self, wanted: &[usize], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        self.expect_only(wanted, is_index_or_remark)?;
        let mut lists = Lists::default();
        for line in &self.body {
            for &at in wanted {
                let count = lists.numbers.len();
                push_columns(cell(line, at), &mut lists.numbers)?;
                if lists.numbers.len() != count + 1 {
                    return Err(Decline::expected("a column's number", cell(line, at)));
                }
            }
            lists.ends.push((line.0, lists.numbers.len()));
        }
        lists.placements(context)
    }

    /// A placement a cell, in any form, perhaps beside its size.
    fn answers(&self, answer: usize, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        let sizes = self.find(&["n", "size"]);
        // A sheet of marks has all sorts of columns.
        let is_harmless = |word: &str| {
            let gist = Gist::of(word);
            let may_be_data =
                gist.is_about_squares() || gist.has(Topic::Queens) || gist.variant.is_some();
            is_index_or_remark(word) || context.purpose == Purpose::Check && !may_be_data
        };
        self.expect_only(
            &Vec::from_iter([Some(answer), sizes].into_iter().flatten()),
            is_harmless,
        )?;
        let size = |line: &Line<'a>| sizes.map(|at| cell(line, at));
        let mut found = Vec::new();
        for lines in self.body.chunk_by(|above, below| size(above) == size(below)) {
            let cells = Vec::from_iter(
                lines.iter().map(|line| Passage::new(cell(line, answer), Gap::Name)),
            );
            let is_blank = |cell: &&Passage| {
                tokens(cell.text).next().is_none() || cell.text.len() < 2 && sizes.is_none()
            };
            if let Some(blank) = cells.iter().find(is_blank) {
                return Err(Decline::expected("a placement", blank.text).at_end());
            }
            let context = Context { form: None, ..context };
            let context = size(&lines[0]).map_or(Ok(context), |size| context.stating(size))?;
            found.extend(super::read(&cells, context).map_err(Decline::at_end)?.found);
        }
        Ok(found)
    }
}

fn is_index_or_remark(word: &str) -> bool {
    is_one_of(word, &INDEX_WORDS)
        || Gist::of(word).has(Topic::Remark) && !is_one_of(word, &["type", "status"])
}

fn cell<'a>((line, cells): &Line<'a>, at: usize) -> &'a str {
    cells.get(at).copied().unwrap_or(&line[line.len()..])
}

fn unknown_heading(name: &str) -> Decline<'_> {
    Decline::expected("a heading for rows, for columns or for a name", name).at_end()
}
