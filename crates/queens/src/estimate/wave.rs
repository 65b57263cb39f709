//! A wave: walks that go down together, so that the promising ones can take the others' places.
//!
//! Most of the variance comes late, where walks are cheap, so a wave grows as it goes. The last
//! rows are counted exactly. The sum of those counts, each times its walk's weight, is an unbiased
//! estimate of the whole.

use super::dense::Dense;
use super::descent::{Descent, Member};
use super::shares::shares;
use super::sparse::{DOUBT, Sparse, THIN_DOUBT};
use super::walk::{Outlook, Walk};
use crate::board::Square;
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::simd::Instructions;
use crate::solve::{Branch, Findings, OpenSquares, Searcher};

/// The rounds of scaling that the root gets.
const FIRST_ROUNDS: u32 = 24;
/// A step fills one in so many of the empty rows. On a *thin* board, whose rows have few squares from
/// the start, a queen that is placed by stale weights soon leaves some line with none.
const STEP_SHARE: usize = 7;
const THIN_STEP_SHARE: usize = 50;
/// About how many empty rows a wave's walks have between them at each step: for each row of the root, and at most.
const WAVE_ROWS: [usize; 2] = [15, 1500];

/// The start that all the waves on one board share.
pub(crate) struct Waves {
    root: EitherRoot,
    step_share: usize,
    wave_rows: usize,
}

enum EitherRoot {
    Dense(Root<Dense>),
    Sparse(Root<Sparse>),
}

/// Where a wave ended.
pub(crate) struct Landing {
    /// The logarithm of its estimate.
    pub ln: f64,
    /// For a sample, one of its walks, drawn by its share of the estimate: its queens, and what they leave.
    pub drawn: Option<(Vec<Square>, OpenSquares)>,
}

impl Waves {
    /// For open squares of which every row and column has one.
    pub fn new(open: OpenSquares, monitor: &Monitor) -> Result<Self, Stopped> {
        let (rows, squares) = (open.rows(), open.squares.len());
        let is_thin = squares < rows * (rows / 2).min(20);
        let root = match rows > sparse_rows(open.board_size) && !is_thin {
            true => EitherRoot::Dense(Root::new(Dense::new(&open, Instructions::new()), monitor)?),
            false => EitherRoot::Sparse(Root::new(
                Sparse::new(open, if is_thin { THIN_DOUBT } else { DOUBT }, |_| [1.0; 4]),
                monitor,
            )?),
        };
        Ok(match is_thin {
            true => Self { root, step_share: THIN_STEP_SHARE, wave_rows: WAVE_ROWS[0] * rows },
            false => Self {
                root,
                step_share: STEP_SHARE,
                wave_rows: WAVE_ROWS[1].min(WAVE_ROWS[0] * rows),
            },
        })
    }

    /// Sends down a wave of the usual size, or for a sample one of so many quarters of that.
    pub fn send(
        &self,
        sample_scale: Option<u32>,
        random: &mut Random,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Landing, Stopped> {
        let mut descent = Descent {
            step_share: self.step_share,
            wave_rows: self.wave_rows as f64
                * sample_scale.map_or(1.0, |scale| f64::from(scale) / 4.0),
            keeps_trails: sample_scale.is_some(),
            queens: Vec::new(),
            weights: Vec::new(),
            scratch: Vec::new(),
            random,
            monitor,
        };
        let wave = match &self.root {
            EitherRoot::Sparse(root) => root.wave(),
            EitherRoot::Dense(root) => {
                let last_rows = sparse_rows(root.walk.board_size());
                let wave = descent.go_down(root.wave(), last_rows)?;
                if wave.first().is_none_or(|member| member.walk.rows() > last_rows) {
                    return land(&wave, random, searcher, monitor);
                }
                let listed = |Member { walk, ln_weight, trail, .. }: Member<Dense>| {
                    let mut walk = walk.to_sparse();
                    Some(Member {
                        outlook: walk.fit(&mut descent.scratch)?,
                        walk,
                        ln_weight,
                        trail,
                    })
                };
                wave.into_iter().filter_map(listed).collect()
            }
        };
        land(&descent.go_down(wave, 0)?, random, searcher, monitor)
    }
}

/// With so few rows, looking at the whole width of the board costs more than a list of squares.
fn sparse_rows(size: u32) -> usize {
    size as usize / 10
}

struct Root<W> {
    walk: W,
    outlook: Outlook,
}

impl<W: Walk> Root<W> {
    pub fn new(mut walk: W, monitor: &Monitor) -> Result<Self, Stopped> {
        let (mut outlook, mut scratch) = (Outlook::default(), Vec::new());
        for _ in 0..FIRST_ROUNDS {
            monitor.check()?;
            outlook = walk.fit(&mut scratch).unwrap_or(outlook);
        }
        Ok(Self { walk, outlook })
    }

    fn wave(&self) -> Vec<Member<W>> {
        let walk = self.walk.after(self.walk.draft());
        Vec::from_iter(walk.map(|walk| Member {
            walk,
            outlook: self.outlook,
            ln_weight: 0.0,
            trail: None,
        }))
    }
}

/// Counts the walks' solutions.
fn land<W: Walk>(
    wave: &[Member<W>],
    random: &mut Random,
    searcher: &mut Searcher,
    monitor: &Monitor,
) -> Result<Landing, Stopped> {
    let mut parts = Vec::new();
    for Member { walk, ln_weight, .. } in wave {
        let mut findings = Findings::default();
        searcher.search(Branch::root(walk.open_squares()), &mut findings, monitor)?;
        parts.push(ln_weight + libm::log(findings.count as f64));
    }
    let (ln, shares) = shares(parts.into_iter());
    let drawn = random.pick(shares.into_iter(), 1.0).map(|at| {
        let trails =
            std::iter::successors(wave[at].trail.as_deref(), |trail| trail.earlier.as_deref());
        (
            trails.flat_map(|trail| trail.queens.iter().copied()).collect(),
            wave[at].walk.open_squares(),
        )
    });
    Ok(Landing { ln, drawn })
}
