//! Chooses passages for a reader: varied ones for guidance, and an even random sample for testing.

use std::collections::BTreeMap;

use dateline_core::LabelId;
use rustc_hash::{FxHashMap, FxHashSet};

/// One passage in so many is chosen from those in which the machine saw nothing, to show what it misses.
const BARE_EVERY: usize = 10;
/// More names than this make a passage a list, and no better a lesson.
const MOST_NAMES_CREDITED: usize = 4;

pub struct Candidate {
    pub document: usize,
    /// The suggested names, each with its folded spelling.
    pub names: Vec<(LabelId, String)>,
    pub legibility: f32,
    pub words: usize,
}

/// Picks up to `count` candidates, as indices. Each serves the type with the fewest examples so far, and brings
/// spellings and documents that the earlier ones did not. `known` are the names of the passages already reviewed.
pub fn choose_varied(
    candidates: &[Candidate],
    known: &[(LabelId, String)],
    count: usize,
) -> Vec<usize> {
    let mut examples = BTreeMap::<LabelId, usize>::new();
    known.iter().for_each(|(label, _)| *examples.entry(*label).or_default() += 1);
    let mut seen: FxHashSet<&str> = known.iter().map(|(_, spelling)| spelling.as_str()).collect();
    let mut visits = FxHashMap::<usize, f32>::default();
    let (mut left, mut chosen): (Vec<usize>, Vec<usize>) =
        ((0..candidates.len()).collect(), Vec::new());
    while chosen.len() < count {
        let offered =
            left.iter().flat_map(|&index| &candidates[index].names).map(|(label, _)| *label);
        let scarcest =
            offered.min_by_key(|label| (examples.get(label).copied().unwrap_or(0), *label));
        let wanted = scarcest.filter(|_| !(chosen.len() + 1).is_multiple_of(BARE_EVERY));
        let merit = |&index: &usize| {
            let Candidate { document, names, legibility, words } = &candidates[index];
            let serves = wanted
                .map_or(names.is_empty(), |wanted| names.iter().any(|(label, _)| *label == wanted));
            let new =
                names.iter().filter(|(_, spelling)| !seen.contains(spelling.as_str())).count();
            let crowded = names.len().saturating_sub(2 * MOST_NAMES_CREDITED);
            let score = new.min(MOST_NAMES_CREDITED) as f32 + 20.0 * legibility
                - crowded as f32
                - words.abs_diff(25) as f32 / 20.0
                - visits.get(document).copied().unwrap_or(0.0);
            (serves, (score * 100.0) as i32, std::cmp::Reverse(index))
        };
        let Some((at, _)) = left.iter().enumerate().max_by_key(|(_, index)| merit(index)) else {
            break;
        };
        let index = left.swap_remove(at);
        for (label, spelling) in &candidates[index].names {
            *examples.entry(*label).or_default() += 1;
            seen.insert(spelling);
        }
        *visits.entry(candidates[index].document).or_default() += 1.0;
        chosen.push(index);
    }
    chosen
}

/// An endless series of places among items of the given weights: which item, and how far through it from 0 to 1.
///
/// Every unit of weight is as likely as any other, and yet any first few places are spread evenly from end to end,
/// because they step round by the golden ratio from a random start.
pub fn spread(weights: &[u32], seed: u64) -> impl Iterator<Item = (usize, f64)> + '_ {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let running = |total: &mut u64, &weight: &u32| {
        *total += u64::from(weight);
        Some(*total)
    };
    let ends: Vec<u64> = weights.iter().scan(0, running).collect();
    let total = ends.last().copied().unwrap_or(0);
    let places =
        std::iter::successors((total > 0).then_some(seed), |at| Some(at.wrapping_add(GOLDEN)));
    places.map(move |at| {
        let unit = ((u128::from(at) * u128::from(total)) >> 64) as u64;
        let item = ends.partition_point(|&end| end <= unit);
        let weight = u64::from(weights[item]);
        (item, ((unit + weight - ends[item]) as f64 + 0.5) / weight as f64)
    })
}
