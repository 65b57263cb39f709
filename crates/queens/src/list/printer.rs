//! Making solutions into text, with little work for each.
//!
//! All solutions of a board have texts of the same length. Each empty row has a *piece*: the text
//! of its queen, and of the placed queens that follow. Where pieces are short, they come from a table.

use std::sync::Arc;

use super::batches::Packer;
use super::classes::Classes;
use super::endings::Run;
use super::frame::Frame;
use crate::board::Square;
use crate::notation::Style;

/// A table is for boards up to this size, and for pieces of up to so many bytes.
const TABLE_COLUMNS: usize = 128;
const WIDTHS: [usize; 4] = [8, 16, 32, 64];

/// Solutions end to end, each after a separator.
#[derive(Default)]
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub solutions: usize,
}

#[derive(Clone)]
pub(super) struct Printer {
    pieces: Arc<Pieces>,
    frame: Frame,
    classes: Option<Classes>,
    /// How far from a solution's end its class size goes.
    class_digit: Option<usize>,
    head: Vec<u8>,
}

struct Pieces {
    style: Style,
    empty_rows: Vec<u32>,
    /// The text before the first empty row, and after each.
    between: Vec<Vec<u8>>,
    /// The length of a solution.
    len: usize,
    /// For each empty row and each column, its piece, padded to `width`, and the piece's length.
    table: Vec<u8>,
    lens: Vec<[u8; TABLE_COLUMNS]>,
    width: usize,
}

impl Printer {
    /// Each solution comes between `before` and `after`.
    pub fn new(
        style: Style,
        frame: Frame,
        [before, after]: [&[u8]; 2],
        classes: Option<Classes>,
        class_size: bool,
    ) -> Self {
        let (mut between, mut empty_rows) =
            (vec![before.to_vec()], frame.empty_rows.iter().peekable());
        let mut is_taken = vec![false; frame.columns.len()];
        style.push_head(&mut between[0]);
        for (row, &column) in (0..).zip(&frame.columns) {
            if empty_rows.next_if_eq(&&row).is_some() {
                between.push(Vec::new());
            } else {
                style.push_queen(
                    Square::new(row, column),
                    between.last_mut().expect("there is a first"),
                );
                is_taken[column as usize] = true;
            }
        }
        let class = if class_size { &b" (class of 1)"[..] } else { b"" };
        between.last_mut().expect("there is a first").extend([style.tail(), class, after].concat());
        let free_columns = (0..style.size()).filter(|&column| !is_taken[column as usize]);
        let pieces = Pieces::new(style, frame.empty_rows.clone(), between, free_columns);
        let class_digit = class_size.then_some(after.len() + 2);
        Self { pieces: Arc::new(pieces), frame, classes, class_digit, head: Vec::new() }
    }

    /// `WIDTH` is that of the table, if there is one.
    fn print<const WIDTH: usize>(&mut self, run: Run, text: &mut Text) {
        let (pieces, first) = (&*self.pieces, run.prefix.len());
        self.head.clone_from(&pieces.between[0]);
        run.prefix
            .iter()
            .enumerate()
            .for_each(|(at, &column)| pieces.push(at, column, &mut self.head));
        self.frame.fill(0, run.prefix);
        let table = pieces.table.as_chunks::<WIDTH>().0.as_chunks::<TABLE_COLUMNS>().0;
        let (table, lens) =
            (table.get(first..).unwrap_or_default(), pieces.lens.get(first..).unwrap_or_default());
        let head = &self.head[..];
        let mut end = text.bytes.len();
        match pieces.width {
            0 => text.bytes.reserve(run.len() * pieces.len),
            _ => text.bytes.resize(end + run.len() * pieces.len + WIDTH, 0),
        }
        run.each_ending(|ending| {
            let class_size = match &mut self.classes {
                Some(classes) => classes.size_if_least(self.frame.fill(first, ending)),
                None => Some(1),
            };
            let Some(class_size) = class_size else { return };
            if pieces.width == 0 {
                text.bytes.extend_from_slice(head);
                (first..)
                    .zip(ending)
                    .for_each(|(at, &column)| pieces.push(at, column, &mut text.bytes));
            } else {
                // Whole padded pieces are copied, each over the padding of the one before.
                let (out, mut at) = (&mut text.bytes[end..], head.len());
                out[..at].copy_from_slice(head);
                for ((texts, lens), &column) in table.iter().zip(lens).zip(ending) {
                    out[at..][..WIDTH].copy_from_slice(&texts[column as usize % TABLE_COLUMNS]);
                    at += usize::from(lens[column as usize % TABLE_COLUMNS]);
                }
            }
            end += pieces.len;
            if let Some(from_end) = self.class_digit {
                text.bytes[end - from_end] = b'0' + class_size as u8;
            }
            text.solutions += 1;
        });
        text.bytes.truncate(end);
    }
}

impl Packer for Printer {
    type Batch = Text;

    fn bytes_per_solution(&self) -> usize {
        self.pieces.len
    }

    fn pack(&mut self, run: Run, text: &mut Text) {
        match self.pieces.width {
            8 => self.print::<8>(run, text),
            16 => self.print::<16>(run, text),
            32 => self.print::<32>(run, text),
            _ => self.print::<64>(run, text),
        }
    }
}

impl Pieces {
    fn new(
        style: Style,
        empty_rows: Vec<u32>,
        between: Vec<Vec<u8>>,
        free_columns: impl Iterator<Item = u32>,
    ) -> Self {
        let (size, rows, len) = (style.size() as usize, empty_rows.len(), between[0].len());
        let mut pieces =
            Self { style, empty_rows, between, len, table: Vec::new(), lens: Vec::new(), width: 0 };
        let text_of = |pieces: &Self, at, column| {
            let mut text = Vec::new();
            pieces.push(at, column, &mut text);
            text
        };
        pieces.len += free_columns
            .enumerate()
            .map(|(at, column)| text_of(&pieces, at, column).len())
            .sum::<usize>();
        if size <= TABLE_COLUMNS {
            let texts = Vec::from_iter(
                (0..rows * size).map(|at| text_of(&pieces, at / size, (at % size) as u32)),
            );
            let longest = texts.iter().map(Vec::len).max().unwrap_or(0);
            let Some(width) = WIDTHS.into_iter().find(|&width| longest <= width) else {
                return pieces;
            };
            (pieces.width, pieces.table, pieces.lens) =
                (width, vec![0; rows * TABLE_COLUMNS * width], vec![[0; TABLE_COLUMNS]; rows]);
            for (at, text) in texts.iter().enumerate() {
                let (row, column) = (at / size, at % size);
                pieces.table[(row * TABLE_COLUMNS + column) * width..][..text.len()]
                    .copy_from_slice(text);
                pieces.lens[row][column] = text.len() as u8;
            }
        }
        pieces
    }

    /// Adds the piece of an empty row, counted among those.
    #[inline]
    fn push(&self, at: usize, column: u32, text: &mut Vec<u8>) {
        self.style.push_queen(Square::new(self.empty_rows[at], column), text);
        text.extend_from_slice(&self.between[at + 1]);
    }
}
