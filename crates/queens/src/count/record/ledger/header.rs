//! The three lines that start a checkpoint: the format, the count in JSON, and their checksum.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::FileProblem;
use crate::board::{Board, Square};
use crate::count::search::Start;
use crate::count::{MAX_SIZE, Method, Plan, Shard};

pub(super) const VERSION: u32 = 1;
pub(super) const MAGIC: &str = "queens checkpoint ";
/// The most bytes in each line. The second has the board, and may be as long as any file of one.
const MAX_LENS: [u64; 3] = [64, crate::notation::MAX_BYTES, 64];

/// What a checkpoint counts.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub board: Board,
    pub method: Method,
    pub unique: bool,
    pub shard: Shard,
    pub starts: Option<Vec<Start>>,
    units: u64,
    fingerprint: u32,
    /// The first two lines, as they are in the file.
    text: String,
}

/// How a file starts.
pub(crate) enum Opening {
    Header(Header),
    /// The file ends within its header, so it has no records. These are all its bytes.
    Cut(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
struct Fields {
    #[serde(flatten)]
    board: Board,
    method: String,
    unique: bool,
    shard: [u64; 2],
    units: u64,
    fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<Vec<Vec<[u32; 2]>>>,
}

impl Header {
    pub fn new(plan: &Plan, shard: Shard) -> Self {
        let (board, method, unique) = (plan.board().clone(), plan.method(), plan.is_unique());
        let (units, fingerprint) = (plan.units(), plan.fingerprint());
        let starts = plan.starts().map(<[Start]>::to_vec);
        let pairs = |start: &Start| start.iter().map(|queen| [queen.row, queen.column]).collect();
        let fields = Fields {
            board: board.clone(),
            method: method.to_string(),
            unique,
            shard: [shard.index(), shard.count()],
            units,
            fingerprint: format!("{fingerprint:08x}"),
            starts: starts.as_ref().map(|starts| starts.iter().map(pairs).collect()),
        };
        let json = serde_json::to_string(&fields).expect("the fields are numbers and strings");
        let text = format!("{MAGIC}{VERSION}\n{json}\n");
        Self { board, method, unique, shard, starts, units, fingerprint, text }
    }

    /// Reads up to the first record.
    pub fn read(mut file: impl BufRead) -> Result<Opening, FileProblem> {
        let (mut bytes, mut ends, mut is_overlong) = (Vec::new(), [0; 3], false);
        for (end, max_len) in ends.iter_mut().zip(MAX_LENS) {
            if MAGIC.as_bytes().starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
                let len = file.by_ref().take(max_len).read_until(b'\n', &mut bytes);
                is_overlong |= len.map_err(FileProblem::Read)? as u64 == max_len;
            }
            *end = bytes.len();
        }
        let first_line = format!("{MAGIC}{VERSION}\n");
        if !first_line.as_bytes().starts_with(&bytes[..ends[0]]) {
            let version = bytes[..ends[0]].strip_prefix(MAGIC.as_bytes());
            let version = version.and_then(|text| str::from_utf8(text).ok()?.strip_suffix('\n'));
            let version = version.filter(|text| text.len() < 10);
            return Err(version.map_or(FileProblem::Foreign, |v| FileProblem::Version(v.into())));
        }
        if !is_overlong && !bytes[ends[1]..].ends_with(b"\n") {
            return Ok(Opening::Cut(bytes));
        }
        let header = Self::parse(&bytes[..ends[1]], ends[0]);
        let header = header.filter(|header| header.bytes() == bytes);
        header.map(Opening::Header).ok_or(FileProblem::DamagedHeader)
    }

    fn parse(text: &[u8], json_start: usize) -> Option<Self> {
        let fields: Fields = serde_json::from_slice(&text[json_start..]).ok()?;
        let start = |pairs: Vec<[u32; 2]>| {
            pairs.into_iter().map(|[row, column]| Square::new(row, column)).collect()
        };
        Some(Self {
            starts: fields.starts.map(|starts| starts.into_iter().map(start).collect()),
            board: Some(fields.board).filter(|board| board.size() <= MAX_SIZE)?,
            method: fields.method.parse().ok().filter(|&method| method != Method::Auto)?,
            unique: fields.unique,
            shard: Shard::new(fields.shard[0], fields.shard[1]).ok()?,
            units: fields.units,
            fingerprint: u32::from_str_radix(&fields.fingerprint, 16).ok()?,
            text: str::from_utf8(text).ok()?.to_owned(),
        })
    }

    pub(super) fn checksum(&self) -> u32 {
        crc32fast::hash(self.text.as_bytes())
    }

    pub fn bytes(&self) -> Vec<u8> {
        format!("{}{:08x}\n", self.text, self.checksum()).into_bytes()
    }

    /// Fails unless this file's unit numbers mean what they do under the wanted header.
    pub fn check_plan(&self, wanted: &Self) -> Result<(), FileProblem> {
        let method = |header: &Self| format!("the {} method", header.method);
        let unique = |header: &Self| match header.unique {
            true => "unique solutions".to_owned(),
            false => "all solutions".to_owned(),
        };
        let (found, wanted) = if self.board != wanted.board {
            match (describe(&self.board), describe(&wanted.board)) {
                (found, wanted) if found == wanted => (found, "one with other constraints".into()),
                different => different,
            }
        } else if self.unique != wanted.unique {
            (unique(self), unique(wanted))
        } else if self.method != wanted.method {
            (method(self), method(wanted))
        } else if (self.units, self.fingerprint) != (wanted.units, wanted.fingerprint) {
            return Err(FileProblem::OtherPlan);
        } else {
            return Ok(());
        };
        Err(FileProblem::OtherCount { found, wanted })
    }

    pub fn check_shard(&self, wanted: Shard) -> Result<(), FileProblem> {
        let name = |shard| match shard {
            Shard::WHOLE => "the whole count".to_owned(),
            shard => format!("shard {shard}"),
        };
        let other = || FileProblem::OtherCount { found: name(self.shard), wanted: name(wanted) };
        (self.shard == wanted).then_some(()).ok_or_else(other)
    }
}

fn describe(board: &Board) -> String {
    let size = board.size();
    let lens = [board.placed().len(), board.blocked().len(), board.excluded().len()];
    let kinds = lens.into_iter().zip(["placed", "blocked", "excluded"]).filter(|&(len, _)| len > 0);
    let kinds: Vec<_> = kinds.map(|(len, kind)| format!("{len} {kind}")).collect();
    match board.is_plain() {
        true => format!("the empty {size} x {size} board"),
        false => format!("a board of size {size} ({})", kinds.join(", ")),
    }
}
