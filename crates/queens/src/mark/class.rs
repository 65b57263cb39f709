//! Marking a sheet that has a name before each answer.

use std::collections::HashMap;

use super::{Check, Mark, MarkError, Marker};
use crate::notation::class::{Class, Entry};
use crate::notation::{Problem, ReadError, ReadOptions};

/// An entry's check, and the faults that were found in reading it.
type Reading = Result<(Check, Vec<String>), MarkError>;

impl Marker {
    /// A mark for each named answer, if the text is a sheet of such.
    pub fn mark_class(&mut self, text: &str) -> Option<Vec<Mark>> {
        let Class { preamble, entries, is_certain } = Class::of(text, &self.options.read.signs)?;
        // An answer above the first name would count as everyone's.
        let without_size = ReadOptions { size: None, ..self.options.read };
        let above = self.check_part(&preamble, &without_size, 0, drop);
        if above.is_ok_and(|check| check.answers() > 0) || entries.len() < 2 && !is_certain {
            return None;
        }
        let mut readings =
            Vec::from_iter(entries.iter().map(|entry| self.read_entry(&preamble, entry, None)));
        let mut sizes = HashMap::<u32, usize>::new();
        readings
            .iter()
            .filter_map(size)
            .filter(|&size| size > 1)
            .for_each(|size| *sizes.entry(size).or_default() += 1);
        // A program's output has labels too, such as `Heuristic: MRV`, but not an answer under each.
        let answered = sizes.values().sum::<usize>();
        let are_distinct = entries.iter().any(|entry| entry.name != entries[0].name);
        if !is_certain
            && (!are_distinct || answered == 0 || answered == 1 && self.check(text, drop).is_ok())
        {
            return None;
        }
        // An answer that shows no size, or a lone square, is for the board that most of the class solved.
        let usual =
            sizes.into_iter().map(|(size, count)| (count, size)).max().map(|(_, size)| size);
        for (entry, reading) in entries.iter().zip(&mut readings) {
            let needs_size = matches!(
                reading,
                Err(MarkError::Read(ReadError { problem: Problem::NeedsSize, .. }))
            );
            if usual.is_some() && (needs_size || size(reading) == Some(1)) {
                *reading = self.read_entry(&preamble, entry, usual);
            }
        }
        let mark = |(entry, reading): (Entry, Reading)| {
            let outcome = reading.and_then(|(check, faults)| self.judge_with(check, faults));
            Mark { name: entry.name, is_named: true, outcome }
        };
        Some(entries.into_iter().zip(readings).map(mark).collect())
    }

    fn read_entry(&self, preamble: &str, entry: &Entry, size: Option<u32>) -> Reading {
        let read = ReadOptions { size: self.options.read.size.or(size), ..self.options.read };
        let (text, mut faults) = (format!("{preamble}\n{}", entry.text), Vec::new());
        let line_shift = entry.line as isize - preamble.matches('\n').count() as isize - 2;
        let is_blank = entry.text.trim().is_empty();
        let check =
            self.check_part(if is_blank { "" } else { &text }, &read, line_shift, |fault| {
                faults.push(fault)
            })?;
        if check.answers() == 0 && !is_blank {
            let problem = Problem::Malformed(format!(
                "line {}: no placement can be read in this answer",
                entry.line
            ));
            return Err(ReadError::from(problem).into());
        }
        Ok((check, faults))
    }
}

/// The size of the first placement.
fn size(reading: &Reading) -> Option<u32> {
    Some(reading.as_ref().ok()?.0.audit.boards().next()?.0.size())
}
