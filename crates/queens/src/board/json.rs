//! A board's one JSON form, for files, the page and checkpoints. Every number counts from 0.
//!
//! ```json
//! {"n":8,"placed":[[4,1]],"blocked":[],"rising":[3],"falling":[]}
//! ```

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Board, Diagonal, Square};

/// Checkpoints store these, so their names and their order are fixed.
#[derive(Serialize, Deserialize)]
struct Fields {
    n: u32,
    #[serde(default)]
    placed: Vec<[u32; 2]>,
    #[serde(default)]
    blocked: Vec<[u32; 2]>,
    #[serde(default)]
    rising: Vec<u32>,
    #[serde(default)]
    falling: Vec<u32>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pairs = |squares: &[Square]| squares.iter().map(|s| [s.row, s.column]).collect();
        let (mut rising, mut falling) = (Vec::new(), Vec::new());
        for diagonal in &self.excluded {
            match *diagonal {
                Diagonal::Rising(number) => rising.push(number),
                Diagonal::Falling(number) => falling.push(number),
            }
        }
        let (placed, blocked) = (pairs(&self.placed), pairs(&self.blocked));
        Fields { n: self.size, placed, blocked, rising, falling }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields { n, placed, blocked, rising, falling } = Fields::deserialize(deserializer)?;
        let squares = |pairs: Vec<[u32; 2]>| pairs.into_iter().map(|[r, c]| Square::new(r, c));
        Self::new(n)
            .and_then(|board| board.with_placed(squares(placed)))
            .and_then(|board| board.with_blocked(squares(blocked)))
            .and_then(|board| board.with_excluded(rising.into_iter().map(Diagonal::Rising)))
            .and_then(|board| board.with_excluded(falling.into_iter().map(Diagonal::Falling)))
            .map_err(de::Error::custom)
    }
}
