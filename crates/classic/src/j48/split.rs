//! The best test on each attribute, and the choice among them.

use super::tree::{Question, Test};
use super::{J48Params, TOLERANCE};
use crate::column::{Column, information, shift, total, x_log_x};

/// Numbers closer than this cannot be told apart by a threshold.
const SMALLEST_GAP: f64 = 1e-5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub test: Test,
    gain: f64,
    ratio: f64,
}

/// Scores the tests on one attribute at one node.
pub(super) struct Scorer<'a> {
    params: &'a J48Params,
    attribute: u32,
    column: &'a Column,
    /// The node's weight, missing values included.
    weight: f64,
    known: f64,
    before: f64,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        params: &'a J48Params,
        attribute: u32,
        column: &'a Column,
        weight: f64,
    ) -> Self {
        Self {
            params,
            attribute,
            column,
            weight,
            known: total(&column.known),
            before: information(&column.known),
        }
    }

    /// `values` is the number of declared values, or `None` for a numeric attribute.
    pub(super) fn best(&self, values: Option<usize>) -> Option<Candidate> {
        match values {
            None => self.threshold(),
            Some(_) if self.params.binary_splits => self.one_value(),
            Some(values) => self.every_value(values as u32),
        }
    }

    /// The gain in bits, where `after` is the information left in the branches.
    #[inline]
    fn gain(&self, after: f64) -> f64 {
        let gained = (self.before - after) * self.known / self.weight;
        if gained.abs() < TOLERANCE { 0.0 } else { gained / self.known }
    }

    fn candidate(
        &self,
        question: Question,
        gain: f64,
        branches: impl IntoIterator<Item = f64>,
    ) -> Candidate {
        let parts = branches.into_iter().chain([self.weight - self.known]);
        let split = x_log_x(self.weight) - parts.map(x_log_x).sum::<f64>();
        let ratio = if split.abs() < TOLERANCE { 0.0 } else { gain * self.weight / split };
        Candidate { test: Test { attribute: self.attribute, question }, gain, ratio }
    }

    fn heavy_enough(&self, weight: f64) -> bool {
        weight > f64::from(self.params.min_leaf) - TOLERANCE
    }

    fn every_value(&self, values: u32) -> Option<Candidate> {
        let weights = self.column.groups().map(|(_, counts)| total(counts));
        weights.clone().filter(|&weight| self.heavy_enough(weight)).nth(1)?;
        let after = self.column.groups().map(|(_, counts)| information(counts)).sum();
        Some(self.candidate(Question::Which(values), self.gain(after), weights))
    }

    fn one_value(&self) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        let mut rest = Vec::new();
        for (value, counts) in self.column.groups() {
            let weights = [total(counts), self.known - total(counts)];
            if !weights.iter().all(|&weight| self.heavy_enough(weight)) {
                continue;
            }
            rest.clear();
            rest.extend(self.column.known.iter().zip(counts).map(|(known, count)| known - count));
            let gain = self.gain(information(counts) + information(&rest));
            let candidate = self.candidate(Question::Is(value as u32), gain, weights);
            if best.is_none_or(|best| candidate.ratio > best.ratio + TOLERANCE) {
                best = Some(candidate);
            }
        }
        best
    }

    /// The threshold is the midpoint for now. The grower moves it down to a value that occurs.
    fn threshold(&self) -> Option<Candidate> {
        let classes = self.column.known.len();
        let least = f64::from(self.params.min_leaf);
        let share = 0.1 * self.known / classes as f64;
        let side = if share <= least { least } else { share.min(25.0) } - TOLERANCE;

        let (mut left, mut right) = (vec![0.0; classes], self.column.known.clone());
        let (mut below, mut cuts) = (0.0, 0_u32);
        let (mut best, mut best_gain) = (None, 0.0);
        for ((value, counts), &next) in self.column.groups().zip(self.column.values.iter().skip(1))
        {
            shift(counts, &mut left, &mut right);
            below += total(counts);
            if value + SMALLEST_GAP >= next || below < side || self.known - below < side {
                continue;
            }
            cuts += 1;
            let gain = self.gain(information(&left) + information(&right));
            if gain > best_gain + TOLERANCE {
                let middle = f64::midpoint(value, next);
                (best, best_gain) =
                    (Some((if middle < next { middle } else { value }, below)), gain);
            }
        }
        let (threshold, below) = best?;
        if self.params.mdl_correction {
            best_gain -= f64::from(cuts).log2() / self.weight;
        }
        (best_gain > TOLERANCE).then(|| {
            self.candidate(Question::AtMost(threshold), best_gain, [below, self.known - below])
        })
    }
}

/// The highest gain ratio among the tests whose gain is at least average. Only attributes that
/// pass `averaged` count towards that average.
pub(super) fn choose(candidates: &[Candidate], averaged: impl Fn(u32) -> bool) -> Option<Test> {
    let counted = candidates.iter().filter(|candidate| averaged(candidate.test.attribute));
    let (count, sum) =
        counted.fold((0_u32, 0.0), |(count, sum), candidate| (count + 1, sum + candidate.gain));
    if count == 0 {
        return None;
    }
    let least_gain = sum / f64::from(count) - 1e-3;
    let (mut best, mut best_ratio) = (None, 0.0);
    for candidate in candidates {
        if candidate.gain >= least_gain && candidate.ratio > best_ratio + TOLERANCE {
            (best, best_ratio) = (Some(candidate.test), candidate.ratio);
        }
    }
    best
}
