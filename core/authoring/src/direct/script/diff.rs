//! Pairs the things in two lists, one an edit of the other.

use std::collections::HashSet;
use std::hash::Hash;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How far apart two things may stand and still be compared, so that a long rewrite is not searched through and through.
const REACH: usize = 20;

/// The old thing that a new one stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    pub(super) old: usize,
    pub(super) is_moved: bool,
}

/// For each new thing, its pair. Equal things pair in order and then out of order. Those that are left over in one
/// place pair by `likeness` of an old index and a new one, where that is above zero.
pub(super) fn pair<T: Hash + Ord>(old: &[T], new: &[T], likeness: impl Fn(usize, usize) -> f64) -> Vec<Option<Pair>> {
    let mut pairs = vec![None; new.len()];
    let mut is_free = vec![true; old.len()];
    let steps: Vec<_> =
        capture_diff_slices(Algorithm::Patience, old, new).iter().map(|step| step.as_tag_tuple()).collect();
    for (_, olds, news) in steps.iter().filter(|(tag, ..)| *tag == DiffTag::Equal) {
        for (from, to) in olds.clone().zip(news.clone()) {
            pairs[to] = Some(Pair { old: from, is_moved: false });
            is_free[from] = false;
        }
    }
    for (to, paired) in pairs.iter_mut().enumerate().filter(|(_, paired)| paired.is_none()) {
        if let Some(from) = (0..old.len()).find(|&from| is_free[from] && old[from] == new[to]) {
            *paired = Some(Pair { old: from, is_moved: true });
            is_free[from] = false;
        }
    }
    for (_, olds, news) in steps.into_iter().filter(|(tag, ..)| *tag == DiffTag::Replace) {
        let near = |to: usize| olds.clone().skip((to - news.start).saturating_sub(REACH)).take(2 * REACH);
        let candidates =
            news.clone().filter(|&to| pairs[to].is_none()).flat_map(|to| near(to).map(move |from| (from, to)));
        let scores = candidates.filter(|&(from, _)| is_free[from]).map(|(from, to)| Score {
            likeness: likeness(from, to),
            old: from,
            new: to,
        });
        let mut in_order: Vec<(usize, usize)> = Vec::new();
        for (from, to) in best_pairs(scores.collect()) {
            let is_moved = in_order.iter().any(|&(other_from, other_to)| (other_from < from) != (other_to < to));
            pairs[to] = Some(Pair { old: from, is_moved });
            is_free[from] = false;
            if !is_moved {
                in_order.push((from, to));
            }
        }
    }
    pairs
}

/// How alike an old thing and a new one are, by their indices.
pub(super) struct Score {
    pub(super) likeness: f64,
    pub(super) old: usize,
    pub(super) new: usize,
}

/// The old and new indices of the best scores above zero that use each index once. Ties go to the earlier.
pub(super) fn best_pairs(mut scores: Vec<Score>) -> Vec<(usize, usize)> {
    scores.retain(|score| score.likeness > 0.0);
    scores.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
    let mut olds = HashSet::new();
    let mut news = HashSet::new();
    let mut pairs = Vec::new();
    for Score { old: from, new: to, .. } in scores {
        if !olds.contains(&from) && !news.contains(&to) {
            olds.insert(from);
            news.insert(to);
            pairs.push((from, to));
        }
    }
    pairs
}
