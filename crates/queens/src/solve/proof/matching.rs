//! Giving each of some seekers a choice of its own, by augmenting paths.

/// A seeker that could make way, and how the search came to it.
#[derive(Clone, Copy)]
struct Link {
    seeker: u32,
    /// The choice that it holds, and the place in the queue of the seeker who wants that.
    held: u32,
    wanted_by: u32,
}

/// Some seekers who have one choice too few between them, if there are any. That is so exactly
/// when they cannot all be matched, by Hall's theorem. Choices are numbers below `choice_limit`.
pub(super) fn crowd<Choices: Iterator<Item = u32>>(
    seekers: usize,
    choice_limit: usize,
    choices: impl Fn(usize) -> Choices,
) -> Option<impl Iterator<Item = usize>> {
    // Seekers count from 1 in these, so that fresh memory says "nobody".
    let (mut holders, mut seen_by) = (vec![0; choice_limit], vec![0; choice_limit]);
    let mut queue: Vec<Link> = Vec::new();
    for newcomer in 1..=seekers as u32 {
        queue.clear();
        queue.push(Link { seeker: newcomer, held: 0, wanted_by: 0 });
        let mut at = 0;
        let mut free = loop {
            let Some(&Link { seeker, .. }) = queue.get(at) else {
                return Some(queue.into_iter().map(|link| link.seeker as usize - 1));
            };
            let is_free = |&choice: &u32| {
                let holder = holders[choice as usize];
                if holder != 0
                    && std::mem::replace(&mut seen_by[choice as usize], newcomer) != newcomer
                {
                    queue.push(Link { seeker: holder, held: choice, wanted_by: at as u32 });
                }
                holder == 0
            };
            match choices(seeker as usize - 1).find(is_free) {
                Some(free) => break free,
                None => at += 1,
            }
        };
        while at > 0 {
            holders[free as usize] = queue[at].seeker;
            (free, at) = (queue[at].held, queue[at].wanted_by as usize);
        }
        holders[free as usize] = newcomer;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::ones;

    #[test]
    fn a_crowd_is_found_exactly_when_there_is_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let masks = Vec::from_iter((0..round % 9).map(|_| rng.u8(..) & rng.u8(..)));
            let choices = |group: &[usize]| group.iter().fold(0, |all, &at| all | masks[at]);
            let is_crowd = |group: &[usize]| (choices(group).count_ones() as usize) < group.len();
            let group = |set: u32| Vec::from_iter(ones(set).map(|at| at as usize));
            let exists = (0..1 << masks.len()).any(|set| is_crowd(&group(set)));
            let found = crowd(masks.len(), 8, |at| ones(masks[at])).map(Vec::from_iter);
            assert_eq!(found.is_some(), exists, "{masks:?}");
            assert!(
                found.is_none_or(|group| choices(&group).count_ones() as usize + 1 == group.len())
            );
        }
    }
}
