//! The dual problem of one machine, and the step that both solvers take.
//!
//! Each row has a multiplier `β = yα`, between 0 and C on its own side, and they sum to zero. With
//! `F = output − y`, the optimum has no row that can rise with a lower `F` than a row that can fall.

use super::SmoParams;
use super::encode::Term;
use crate::Error;

pub(super) struct Problem<'a> {
    pub rows: Vec<&'a [Term]>,
    /// Where each row stands in the whole training set.
    pub places: Vec<usize>,
    /// −1 for the lower class and +1 for the upper.
    pub signs: Vec<f64>,
    pub columns: usize,
    /// The gap between the thresholds at which a solver stops.
    pub allowed_gap: f64,
    c: f64,
}

pub(super) struct Solution {
    /// By column for a linear machine, and by training row for a kernel one.
    pub weights: Vec<(usize, f64)>,
    pub threshold: f64,
}

/// The rows that are furthest from optimal, each with its `F`: Keerthi's two thresholds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extremes {
    pub up: (usize, f64),
    pub low: (usize, f64),
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        params: &SmoParams,
        rows: &'a [Vec<Term>],
        columns: usize,
        lower: &[usize],
        upper: &[usize],
    ) -> Self {
        let places = [lower, upper].concat();
        Self {
            rows: places.iter().map(|&place| rows[place].as_slice()).collect(),
            signs: lower.iter().map(|_| -1.0).chain(upper.iter().map(|_| 1.0)).collect(),
            places,
            columns,
            // Keerthi's test allows twice the tolerance. In a small set one row near the boundary
            // matters, and going ten times closer keeps it from depending on the solver's path.
            allowed_gap: params.tolerance * if rows.len() < 500 { 0.2 } else { 2.0 },
            c: params.c,
        }
    }

    /// How far the row's multiplier can rise.
    #[inline]
    pub(super) fn headroom(&self, row: usize, beta: &[f64]) -> f64 {
        self.c * self.signs[row].max(0.0) - beta[row]
    }

    /// How far it can fall.
    #[inline]
    pub(super) fn legroom(&self, row: usize, beta: &[f64]) -> f64 {
        beta[row] - self.c * self.signs[row].min(0.0)
    }

    #[inline]
    pub(super) fn extremes(
        &self,
        gradients: impl Iterator<Item = (usize, f64)>,
        beta: &[f64],
    ) -> Extremes {
        let mut extremes = Extremes { up: (0, f64::INFINITY), low: (0, f64::NEG_INFINITY) };
        for (row, f) in gradients {
            if f < extremes.up.1 && self.headroom(row, beta) > 0.0 {
                extremes.up = (row, f);
            }
            if f > extremes.low.1 && self.legroom(row, beta) > 0.0 {
                extremes.low = (row, f);
            }
        }
        extremes
    }

    /// Moves the best amount from the multiplier of `low` to that of `up`, and returns it. `gap` is
    /// the difference of their `F`, and `distance` the squared distance between the two rows.
    #[inline]
    pub(super) fn step(
        &self,
        up: usize,
        low: usize,
        gap: f64,
        distance: f64,
        beta: &mut [f64],
    ) -> f64 {
        let (headroom, legroom) = (self.headroom(up, beta), self.legroom(low, beta));
        let amount = (gap / distance.max(1e-12)).min(headroom).min(legroom);
        // Rounding must not leave a multiplier a hair from its bound, where it would count as free.
        let hair = 1e-14 * self.c;
        beta[up] = if headroom - amount < hair {
            self.c * self.signs[up].max(0.0)
        } else {
            beta[up] + amount
        };
        beta[low] = if legroom - amount < hair {
            self.c * self.signs[low].min(0.0)
        } else {
            beta[low] - amount
        };
        amount
    }

    /// Far more steps than any sanely scaled problem takes.
    pub(super) fn step_limit(&self) -> usize {
        100_000_000.max(5_000 * self.rows.len())
    }
}

impl Extremes {
    pub(super) fn gap(&self) -> f64 {
        self.low.1 - self.up.1
    }

    pub(super) fn middle(&self) -> f64 {
        f64::midpoint(self.low.1, self.up.1)
    }

    pub(super) fn solution(
        &self,
        weights: impl Iterator<Item = (usize, f64)>,
    ) -> Result<Solution, Error> {
        let weights: Vec<_> = weights.filter(|weight| weight.1 != 0.0).collect();
        let sound = self.middle().is_finite() && weights.iter().all(|weight| weight.1.is_finite());
        if sound {
            Ok(Solution { weights, threshold: self.middle() })
        } else {
            Err(Error::Diverged)
        }
    }
}
