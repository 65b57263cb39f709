//! The stages by which a sieve gets from one layer's survivors to the next one's.
//!
//! Neighbouring layers share most of their diagonals. So the placements that avoid what several
//! layers have in common are kept as a stage, and each of those layers sieves only that.

/// A stage must save this many readings of the one above it, to repay its making.
const USES: usize = 4;

/// What a sieve does before one layer.
pub(super) struct Leg {
    /// How many of its stages still serve, not counting the whole list.
    pub kept: usize,
    /// The diagonals that each new stage avoids, fewest first.
    pub new: Vec<u64>,
}

/// A leg for each layer.
pub(crate) struct Route(pub(super) Vec<Leg>);

impl Route {
    /// For layers that share these diagonals.
    pub fn new(shared: &[u64]) -> Self {
        let mut stages: Vec<u64> = Vec::new();
        let leg = |layer: usize| {
            stages.retain(|stage| stage & !shared[layer] == 0);
            let (kept, avoided) = (stages.len(), stages.last().copied().unwrap_or(0));
            let (mut new, mut common, mut uses) = (Vec::new(), shared[layer], 1);
            for &next in shared[layer + 1..].iter().chain(&[0]) {
                if common & avoided != avoided || common == avoided {
                    break;
                }
                if common & next != common && uses >= USES {
                    new.insert(0, common);
                    uses = 1;
                }
                (common, uses) = (common & next, uses + 1);
            }
            stages.extend(&new);
            Leg { kept, new }
        };
        Self((0..shared.len()).map(leg).collect())
    }
}
