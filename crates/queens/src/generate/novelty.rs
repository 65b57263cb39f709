//! Keeping the puzzles of a run apart.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::board::{Board, Symmetry};

/// Hashes of a board. Were two to collide, a new puzzle would only be passed over.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    own: u64,
    /// The same for all its rotations and reflections.
    class: u64,
}

impl Fingerprint {
    pub fn of(board: &Board) -> Self {
        let hashes = Symmetry::ALL.map(|symmetry| {
            let mut hasher = DefaultHasher::new();
            symmetry.board(board).hash(&mut hasher);
            hasher.finish()
        });
        Self { own: hashes[0], class: hashes.into_iter().fold(u64::MAX, u64::min) }
    }
}

/// How a puzzle must differ from the earlier ones.
#[derive(Clone, Copy, Default)]
enum Demand {
    #[default]
    NewClass,
    NewBoard,
    Nothing,
}

#[derive(Default)]
pub(super) struct Seen {
    boards: HashSet<u64>,
    classes: HashSet<u64>,
    demand: Demand,
}

impl Seen {
    /// If the puzzle differs enough, whether its class was seen before.
    pub fn admit(&mut self, Fingerprint { own, class }: Fingerprint) -> Option<bool> {
        let differs = match self.demand {
            Demand::NewClass => !self.classes.contains(&class),
            Demand::NewBoard => !self.boards.contains(&own),
            Demand::Nothing => true,
        };
        differs.then(|| {
            self.boards.insert(own);
            !self.classes.insert(class)
        })
    }

    /// Asks less from now on, as no puzzle can be found that differs so much.
    pub fn relent(&mut self) {
        self.demand = match self.demand {
            Demand::NewClass => Demand::NewBoard,
            _ => Demand::Nothing,
        };
    }
}
