//! Spreadsheets whose heading has a column of names: `name,answer`, `student,1,2,3,4` or `name,row,column`.

use super::{Class, Entry, NAME_WORDS};
use crate::notation::form::table::ANSWER_WORDS;
use crate::notation::read::error::line_breaks;
use crate::notation::read::rows::is_rule;
use crate::notation::read::token::{DELIMITERS, offset};
use crate::notation::read::words::{COLUMN_WORDS, Gist, ROW_WORDS, Topic, is_one_of, mentions};

/// The heading is among so many first lines.
const TITLE_LINES: usize = 20;

/// What names the rows that a spreadsheet works out below the class.
const FOOT_WORDS: [&str; 5] = ["total", "totals", "sum", "average", "mean"];

/// Which cells of a line hold what.
struct Heading {
    cells: Vec<String>,
    names: Vec<usize>,
    size: Option<usize>,
    answers: Answers,
}

enum Answers {
    /// A whole placement in each of these.
    Whole(Vec<usize>),
    /// One row's column in each.
    Columns(Vec<usize>),
    /// A line is one square.
    Square([usize; 2]),
}

pub(super) fn class(text: &str, head: &str) -> Option<Class> {
    let mut lines = head
        .split(['\n', '\r'])
        .filter(|line| line.contains(char::is_alphanumeric))
        .take(TITLE_LINES);
    let (start, delimiter, heading) = lines.find_map(|line| {
        mentions(line, &NAME_WORDS).then_some(())?;
        let delimiter =
            DELIMITERS.into_iter().max_by_key(|&sign| line.matches(sign).count())? as u8;
        Some((offset(head, line), delimiter, Heading::new(records(line, delimiter).next()?.1)?))
    })?;
    let (preamble, table) = text.split_at(start);
    let (mut entries, mut line, mut counted) = (Vec::<Entry>::new(), 1, 0);
    for (at, cells) in records(table, delimiter).skip(1) {
        line += line_breaks(&text[std::mem::replace(&mut counted, start + at)..start + at]);
        if cells.iter().all(|cell| {
            cell.is_empty() || is_rule(cell) || cell.trim_matches(['-', ':']).is_empty()
        }) {
            continue;
        }
        heading.add(&cells, line, &mut entries);
    }
    let preamble = preamble
        .split(['\n', '\r'])
        .map(|line| line.trim_end_matches(DELIMITERS))
        .flat_map(|line| [line, "\n"]);
    Some(Class { preamble: preamble.collect(), entries, is_certain: true })
}

/// Where each record starts, and its cells.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    reader.into_records().map(move |record| {
        let record = record.expect("text in memory, of any number of cells, cannot fail");
        let at = record.position().map_or(0, |position| position.byte() as usize);
        let blank = text[at..].len() - text[at..].trim_start_matches(['\n', '\r']).len();
        (at + blank, record.iter().map(String::from).collect())
    })
}

impl Heading {
    fn new(cells: Vec<String>) -> Option<Self> {
        let all = |test: &dyn Fn(&str) -> bool| {
            Vec::from_iter((0..cells.len()).filter(|&at| test(&cells[at])))
        };
        let is_answer = |cell: &str| mentions(cell, &ANSWER_WORDS);
        let names =
            all(&|cell| mentions(cell, &NAME_WORDS) && !is_answer(cell) && !cell.contains(':'));
        let one = |names: &[&str]| all(&|cell| is_one_of(cell, names)).first().copied();
        let numbered = all(&|cell| cell.contains(char::is_numeric));
        let answers = match (all(&is_answer), one(&ROW_WORDS).zip(one(&COLUMN_WORDS))) {
            (_, Some((row, column))) => Answers::Square([row, column]),
            (whole, _) if !whole.is_empty() => Answers::Whole(whole),
            _ => (numbered.len() > 2).then_some(Answers::Columns(numbered))?,
        };
        // Such a column may change the question, and the reader of whole tables says so.
        let is_constraint = |cell: &String| {
            let gist = Gist::of(cell);
            gist.negative.is_some()
                || gist.variant.is_some()
                || gist.has(Topic::Placed)
                || gist.has(Topic::Diagonals)
        };
        let (size, may_be_class) = (one(&["n", "size"]), !cells.iter().any(is_constraint));
        (may_be_class && !names.is_empty()).then_some(Self { cells, names, size, answers })
    }

    fn add(&self, cells: &[String], line: usize, entries: &mut Vec<Entry>) {
        let cell = |at: usize| cells.get(at).map_or("", String::as_str);
        let name =
            Vec::from_iter(self.names.iter().map(|&at| cell(at)).filter(|part| !part.is_empty()))
                .join(" ");
        if is_one_of(&name, &FOOT_WORDS) {
            return;
        }
        let name = if name.is_empty() { format!("line {line}") } else { name };
        let size = self
            .size
            .map(cell)
            .filter(|size| !size.is_empty())
            .map_or(String::new(), |size| format!("n = {size}; "));
        let entry = |name: String, answer: &str| Entry {
            name,
            text: if answer.is_empty() { String::new() } else { format!("{size}{answer}\n") },
            line,
        };
        // Commas that no quotes protect spill past the heading, and are part of the answer.
        let spilt = cells.len().saturating_sub(self.cells.len());
        match self.answers {
            Answers::Whole(ref answers) => entries.extend(answers.iter().map(|&at| {
                let name = if answers.len() == 1 {
                    name.clone()
                } else {
                    format!("{name} ({})", self.cells[at])
                };
                entry(
                    name,
                    Vec::from_iter((at..=at + spilt).map(cell)).join(",").trim_end_matches(','),
                )
            })),
            Answers::Columns(ref columns) => {
                let all = columns.iter().copied().chain(self.cells.len()..cells.len()).map(cell);
                let numbers = Vec::from_iter(
                    all.enumerate()
                        .filter(|&(at, cell)| at < columns.len() || !cell.is_empty())
                        .map(|(_, cell)| if cell.is_empty() { "-" } else { cell }),
                );
                let is_blank = numbers.iter().all(|&number| number == "-");
                entries
                    .push(entry(name, &if is_blank { String::new() } else { numbers.join(" ") }));
            }
            Answers::Square([row, column]) => {
                let square = format!("({},{})", cell(row), cell(column));
                match entries
                    .last_mut()
                    .filter(|last| last.name == name || name == format!("line {line}"))
                {
                    Some(last) => last.text.extend([&square, "\n"]),
                    None => entries.push(entry(name, &square)),
                }
            }
        }
    }
}
