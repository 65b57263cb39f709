//! Sorting a text into settings, passages of data and remarks, without yet reading a square.
//!
//! CSPLib, MiniZinc, Prolog and `Solution 3: 2 4 1 3` are all names before values, so one outline
//! serves them. A text holds several records when it has several JSON objects, or several sizes.

use super::doubt::{Doubts, may_be_tally};
use super::error::{Decline, Parsed, Problem};
use super::line::{Line, is_drawn};
use super::record::Record;
use super::rows::{Gap, Passage};
use super::sentence::{Phrase, Setting};
use super::token::{dimensions, line_tokens, number, offset, skip_to_line_end, split_line};
use super::words::{Gist, OBLONG, Topic, denies_solutions, mentions};
use crate::notation::form::{Purpose, json, table};
use crate::notation::{Base, Signs};

/// The parts of a text.
pub struct Outline<'a> {
    text: &'a str,
    pub purpose: Purpose,
    pub records: Vec<Record<'a>>,
    /// The record that is being filled.
    pub record: Record<'a>,
    pub remarks: Vec<&'a str>,
    pub doubts: Doubts<'a>,
    /// Those of the options, and of any legend in the text.
    pub signs: Signs,
    /// Where lines without a name go.
    section: Topic,
    /// The heading that began that section, until data follows it.
    heading: Option<&'a str>,
    /// What parts the next passage from those before.
    gap: Gap,
    /// The last passage ends on the line above, so the next line of data may join it.
    is_open: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, purpose: Purpose, signs: Signs) -> Parsed<'a, Self> {
        let (records, record, remarks, doubts, heading, is_open) = Default::default();
        let (section, gap) = (Topic::Queens, Gap::Name);
        let mut outline = Self {
            text,
            purpose,
            records,
            record,
            remarks,
            doubts,
            signs,
            section,
            heading,
            gap,
            is_open,
        };
        let (mut rest, mut above) = (text, "");
        while !rest.is_empty() {
            let (text, below) = split_line(rest);
            rest = outline.line(Line { text, above, below }, rest)?;
            (rest, above) = (rest.strip_prefix('\n').unwrap_or(rest), text);
        }
        outline.doubts.expect_answered()?;
        outline.end_record();
        Ok(outline)
    }

    /// Takes whatever starts on the line, and returns the text after it.
    #[inline]
    fn line(&mut self, line: Line<'a>, from_line: &'a str) -> Parsed<'a, &'a str> {
        if line.text.bytes().all(|byte| byte == b' ') {
            self.gap = self.gap.max(Gap::Paragraph);
        } else if line.is_numbers() && !line.is_series_heading() {
            self.add_line(line.text, false);
        } else if let Some(after) = json::take(from_line, self)? {
            return Ok(after);
        } else if line.is_signs_or_names() {
            self.add_line(line.text, false);
        } else if line.text == "None" && !self.record.has_data() {
            self.deny(line.text);
        } else if line.is_wrapping() || line.reply().is_some() {
            // After some answers, Prolog's "false" only says that there are no more.
            if line.reply() == Some(false) && !self.record.has_data() {
                self.deny(line.text);
            }
            self.skip(line.text);
        } else if let Some(data) = line.bare_data(self.purpose, &self.signs) {
            self.add_line(data, data.len() < line.text.len());
        } else if let Some(length) = table::length(from_line) {
            let is_blocked = Gist::of(line.text).has(Topic::Blocked);
            self.add(
                if is_blocked { Topic::Blocked } else { self.section },
                &from_line[..length],
                false,
            );
            return Ok(&from_line[length..]);
        } else if let Some(signs) = self.signs.with_legend(line.text) {
            self.signs = signs;
            self.skip(line.text);
        } else {
            return self.sentence(&from_line[offset(from_line, line.without_label())..]);
        }
        Ok(line.below)
    }

    fn skip(&mut self, line: &'a str) {
        self.remarks.push(line);
        (self.is_open, self.gap) = (false, self.gap.max(Gap::Paragraph));
    }

    #[inline]
    fn add_line(&mut self, data: &'a str, is_labelled: bool) {
        // Above a drawing, "Blocked queens" or "Initial board" is a title.
        if self.heading.is_some() && is_drawn(data) {
            self.take_heading_for_title();
        }
        let (whole, may_join) = (self.text, self.is_open && !is_labelled && data != "[]");
        match self.record.list(self.section).last_mut().filter(|_| may_join) {
            Some(last) => {
                last.text = &whole[offset(whole, last.text)..offset(whole, data) + data.len()];
                (self.gap, self.is_open) = (Gap::Line, true);
            }
            None => {
                self.add(self.section, data, false);
                self.is_open = data != "[]";
            }
        }
    }

    fn take_heading_for_title(&mut self) {
        if let Some(heading) = self.heading.take() {
            self.doubts.note_constraint_word(Gist::of(heading).negative);
            self.remarks.push(heading);
            self.section = Topic::Queens;
        }
    }

    /// Adds a passage. It is inline if words lead to it on its own line.
    pub fn add(&mut self, topic: Topic, text: &'a str, is_inline: bool) {
        let gap = std::mem::replace(&mut self.gap, Gap::Line);
        let is_empty_list = text.strip_prefix('[').is_some_and(|rest| rest.trim() == "]");
        if is_empty_list && topic == Topic::Queens {
            self.deny(text);
        } else {
            self.record.list(topic).push(Passage { text, gap, is_inline });
        }
        self.doubts.note_data();
        (self.is_open, self.heading) = (false, None);
    }

    /// Takes the words that say that there is no solution.
    pub fn deny(&mut self, words: &'a str) {
        self.record.denial = Some(words);
        self.doubts.note_data();
    }

    /// Starts the data of a name. CSPLib counts placed queens from 0, and blocks from 1 except in JSON.
    pub fn name(&mut self, name: &str, is_quoted: bool) {
        self.gap = Gap::Name;
        self.doubts.note_name();
        if mentions(name, &["init"]) {
            self.record.placed_base = Some(Base::Zero);
        } else if mentions(name, &["blocks"]) && (is_quoted || mentions(name, &["letting"])) {
            self.record.blocked_base = Some(if is_quoted { Base::Zero } else { Base::One });
        }
    }

    /// Takes the phrases of a line, and returns the text after it.
    pub fn sentence(&mut self, mut rest: &'a str) -> Parsed<'a, &'a str> {
        let mut starts_line = true;
        loop {
            let phrase = Phrase::first_in(rest);
            if phrase.rest.len() == rest.len() {
                return Err(Decline::no_board(rest));
            }
            self.phrase(&phrase, starts_line)?;
            rest = phrase.rest.trim_start_matches([' ', ')', ']', '}']);
            if skip_to_line_end(rest.strip_prefix('.').unwrap_or(rest)).is_some() {
                return Ok(split_line(rest).1);
            }
            (starts_line, self.is_open) = (false, false);
        }
    }

    fn phrase(&mut self, phrase: &Phrase<'a>, starts_line: bool) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, data, rest, .. } = phrase;
        if let Some((word, variant)) = gist.variant {
            return Err(Decline::new(word, Problem::Variant(variant)));
        }
        let is_on_top = self.record.size.is_none() && !self.record.has_data();
        for &(setting, value) in &phrase.settings {
            let is_grouped =
                matches!(value.after.as_bytes(), [b',' | b' ' | b'\'', b'0'..=b'9', ..]);
            if is_grouped && line_tokens(value.after).nth(2).is_none() {
                let number = &self.text[offset(self.text, value.text)..];
                return Err(Decline::expected("one number, with no separator in it", number));
            }
            self.set(setting, value.text)?;
        }
        self.record.size_hint = self.record.size_hint.or(phrase.size_hint);
        for &(name, gist) in &phrase.strangers {
            self.doubts.note_stranger(name, gist, self.purpose, is_on_top)?;
        }
        if self.purpose == Purpose::Check {
            self.doubts.note_heading(lead)?;
        }
        // A lone number over a line of atoms is their ordinal, as in clingo's `Answer: 1234`.
        let is_above_atoms = || {
            line_tokens(rest.trim_start()).next().is_some_and(|next| next.after.starts_with('('))
        };
        let is_ordinal = lead == "Answer: " && number(data).is_some() && is_above_atoms();
        let is_tally = may_be_tally(data)
            && gist.topic() == Some(Topic::Unknown)
            && !(gist.has(Topic::Queens) || self.doubts.has_named_answers)
            && self.purpose == Purpose::Check;
        if is_tally {
            self.doubts.note_tally(data);
        }
        match data.is_empty() || is_ordinal || is_tally {
            true => self.words(phrase, starts_line, is_on_top),
            false => self.data(phrase, starts_line),
        }
    }

    /// Takes the data of a phrase, into the list that its words name.
    fn data(&mut self, phrase: &Phrase<'a>, starts_line: bool) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, data, rest, .. } = phrase;
        let topic = gist.topic();
        let list = match topic {
            Some(Topic::Unknown | Topic::Remark) => {
                self.doubts.note_unknown_name(phrase, self.purpose)?;
                Topic::Queens
            }
            Some(Topic::Queen) => Topic::Queens,
            Some(topic) => topic,
            None if !phrase.settings.is_empty() => Topic::Queens,
            None if starts_line => self.section,
            None => self.record.last_list.unwrap_or(Topic::Queens),
        };
        // `queen(1,2)` and `q(1,2)` add to a placement, where a name would start one.
        let is_atom =
            topic == Some(Topic::Queen) || topic == Some(Topic::Queens) && lead.trim().len() == 1;
        // In a drawing, x is a blocked square.
        if self.purpose == Purpose::Board && lead.trim().eq_ignore_ascii_case("x:") {
            self.doubts.note_unknown_key(lead);
        }
        if lead.contains(":-") {
            return Err(Decline::expected("a fact, such as queen(1,2)", lead));
        } else if topic.is_some() && !is_atom {
            self.name(lead, lead.contains(['"', '\'']));
        } else if is_atom {
            self.doubts.note_name();
        }
        self.add(list, data, topic.is_some());
        // A list that ends its line with a comma goes on below.
        let line_end = skip_to_line_end(rest);
        let goes_on = topic.is_none() || line_end.is_some_and(|end| end.trim() == ",");
        // Squares on the next line may be more of these, or queens.
        if list == Topic::Blocked && !goes_on {
            self.doubts.note_unclear_heading(lead);
        }
        self.section = if goes_on { list } else { Topic::Queens };
        self.is_open =
            list == self.section && data != "[]" && line_end.is_some_and(|end| !end.contains('}'));
        Ok(())
    }

    /// Takes words that lead to no data on their line: a heading, a verdict or a remark.
    fn words(&mut self, phrase: &Phrase<'a>, starts_line: bool, is_on_top: bool) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, .. } = phrase;
        let constraint = gist
            .topic()
            .filter(|topic| matches!(topic, Topic::Placed | Topic::Blocked | Topic::Diagonals));
        if !starts_line
            && (constraint.is_some() || gist.negative.is_some())
            && !mentions(lead, &["none"])
        {
            let message = "expected the name before its squares, as in blocked: c3";
            return Err(Decline::saying(lead.trim_start(), message));
        }
        (self.is_open, self.gap) = (false, self.gap.max(Gap::Paragraph));
        self.record.is_titled |= self.record.queens.is_empty();
        let is_about_queens = starts_line && gist.topic() == Some(Topic::Queens);
        let is_name = lead.trim_end().ends_with([':', '=']);
        if denies_solutions(lead) {
            self.deny(lead);
        } else if let Some(topic) = constraint.filter(|_| !lead.contains(char::is_numeric)) {
            self.name(lead, lead.contains(['"', '\'']));
            self.doubts.note_constraint_word(gist.negative.filter(|_| !lead.contains([':', '='])));
            (self.section, self.heading) =
                (topic, Some(lead).filter(|_| !mentions(lead, &["none"])));
            return Ok(());
        } else if is_about_queens {
            self.name(lead, false);
            self.section = Topic::Queens;
        }
        self.doubts.note_remark(phrase, starts_line, is_on_top);
        if starts_line && phrase.settings.is_empty() && !(is_about_queens && is_name) {
            self.remarks.push(lead);
        }
        Ok(())
    }

    pub fn set(&mut self, setting: Setting, value: &'a str) -> Parsed<'a, ()> {
        let side = |size: &'a str| dimensions(size).map_or(size, |(rows, _)| rows);
        let differs = self.record.size.is_some_and(|earlier| side(earlier) != side(value));
        match setting {
            Setting::Base => self.record.base = Some(value),
            Setting::DiagonalCount => self.record.diagonal_count = Some(value),
            Setting::Oblong => return Err(Decline::new(value, Problem::Variant(OBLONG))),
            Setting::Side if differs => return self.set(Setting::Oblong, value),
            Setting::Side | Setting::Size => {
                // `n = 8` after some queens starts another record, but `8x8` may be their caption.
                let is_again = self.record.size.is_some() && dimensions(value).is_none();
                if differs || is_again && (self.record.has_queens() || self.record.denial.is_some())
                {
                    self.end_record();
                }
                self.take_heading_for_title();
                self.doubts.has_named_size |= dimensions(value).is_none();
                self.record.size = Some(value);
            }
        }
        Ok(())
    }

    pub fn end_record(&mut self) {
        self.records.push(std::mem::take(&mut self.record));
        (self.section, self.gap, self.is_open) = (Topic::Queens, Gap::Name, false);
    }
}
