//! The steps of a wave: its walks get children, by their weight and promise.

use std::rc::Rc;

use super::shares::{draw, shares, sum};
use super::walk::{Outlook, Walk};
use crate::board::Square;
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;

/// With so few rows a walk is always counted, and with more than the second it never is.
const COUNTED_ROWS: [usize; 2] = [6, 32];
/// Between those, walks are counted once the logarithm of their solutions is about this.
const COUNTED_LN: f64 = 3.4;
/// The walks of one step take at most this much memory, unless they are few.
pub(super) const STEP_BYTES: usize = 24 << 20;

/// A walk, the logarithm of how many like it it stands for, and how it came there.
pub(super) struct Member<W> {
    pub walk: W,
    pub outlook: Outlook,
    pub ln_weight: f64,
    pub trail: Option<Rc<Trail>>,
}

/// The queens of a walk's latest step, and those before.
pub(super) struct Trail {
    pub queens: Vec<Square>,
    pub earlier: Option<Rc<Trail>>,
}

/// How a wave goes down, and its buffers.
pub(super) struct Descent<'a> {
    pub step_share: usize,
    pub wave_rows: f64,
    pub keeps_trails: bool,
    pub queens: Vec<Square>,
    pub weights: Vec<f32>,
    pub scratch: Vec<f32>,
    pub random: &'a mut Random,
    pub monitor: &'a Monitor,
}

impl Descent<'_> {
    /// Takes steps until the walks have only so many rows, or are small enough to count.
    pub fn go_down<W: Walk>(
        &mut self,
        mut wave: Vec<Member<W>>,
        last_rows: usize,
    ) -> Result<Vec<Member<W>>, Stopped> {
        while let Some(Member { walk, .. }) = wave.first() {
            let (rows, ln_promise) = (
                walk.rows(),
                wave.iter().map(|member| member.outlook.ln_promise).sum::<f64>()
                    / wave.len() as f64,
            );
            if rows <= last_rows.max(COUNTED_ROWS[0])
                || rows <= COUNTED_ROWS[1] && ln_promise < COUNTED_LN
            {
                break;
            }
            let queens = (rows / self.step_share).max(1);
            let wanted = self.wave_rows / (rows - queens) as f64;
            wave =
                self.step(&wave, queens, wanted.min((STEP_BYTES / walk.bytes()) as f64).max(2.0))?;
        }
        Ok(wave)
    }

    /// About `wanted` children, with so many more queens each, shared out by weight and promise.
    fn step<W: Walk>(
        &mut self,
        wave: &[Member<W>],
        queens: usize,
        wanted: f64,
    ) -> Result<Vec<Member<W>>, Stopped> {
        let (_, shares) =
            shares(wave.iter().map(|member| member.ln_weight + member.outlook.ln_promise));
        // Children are dealt at equal steps along all the squares' shares, which is fairer than by chance.
        let (mut children, mut due, mut first_row) =
            (Vec::new(), self.random.fraction(), Vec::new());
        for (parent, share) in wave.iter().zip(shares) {
            self.monitor.check()?;
            let mut draft = Some(parent.walk.draft());
            parent.walk.weigh(
                draft.as_ref().expect("it is new"),
                parent.outlook.tightest_row,
                &mut first_row,
            );
            let scale = wanted * share / f64::from(sum(&first_row));
            // Two children with the same single queen would be the same walk.
            let most = if queens == 1 { 1.0 } else { f64::MAX };
            for (place, &weight) in first_row.iter().enumerate() {
                let expected = (scale * f64::from(weight)).min(most);
                due += expected;
                while due >= 1.0 {
                    due -= 1.0;
                    let draft = draft.take().unwrap_or_else(|| parent.walk.draft());
                    children.extend(self.child(parent, draft, place, queens - 1, expected));
                }
            }
        }
        self.monitor.add_nodes(children.len() as u64);
        Ok(children)
    }

    /// Places the first queen, who had that chance, and so many more in rows that are spread over the board.
    fn child<W: Walk>(
        &mut self,
        parent: &Member<W>,
        mut draft: W::Draft,
        first: usize,
        more: usize,
        mut chance: f64,
    ) -> Option<Member<W>> {
        let (walk, first_row, mut ln_weight) =
            (&parent.walk, parent.outlook.tightest_row, parent.ln_weight);
        let (queens, others) = (&mut self.queens, walk.rows() - 1);
        queens.clear();
        queens.push(walk.place(&mut draft, first_row, first));
        let offset = self.random.below(others);
        for row in (0..more).map(|index| (offset + index * others / more) % others) {
            let row = row + usize::from(row >= first_row);
            walk.weigh(&draft, row, &mut self.weights);
            let (place, share) = draw(&self.weights, &mut self.scratch, self.random)?;
            queens.push(walk.place(&mut draft, row, place));
            chance *= share;
            if chance < 1e-200 {
                ln_weight -= libm::log(std::mem::replace(&mut chance, 1.0));
            }
        }
        let mut walk = walk.after(draft)?;
        let outlook = walk.fit(&mut self.scratch)?;
        let trail = self
            .keeps_trails
            .then(|| Rc::new(Trail { queens: queens.clone(), earlier: parent.trail.clone() }));
        Some(Member { walk, outlook, ln_weight: ln_weight - libm::log(chance), trail })
    }
}
