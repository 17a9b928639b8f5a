//! SMO for the linear kernel.
//!
//! The weight vector is kept up to date, so a step costs only the terms of its two rows. Instead of
//! searching for the worst pair before each step, a sweep finds all the rows on the wrong side of
//! the threshold and pairs them off. Rows that sit safely at a bound are set aside until the end.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::encode::Term;
use super::problem::{Problem, Solution};
use crate::watch::proceed;
use crate::{Error, Random, Watch};

struct Solver<'a> {
    problem: &'a Problem<'a>,
    beta: Vec<f64>,
    weights: Vec<f64>,
    norms: Vec<f64>,
    /// All zeros between steps.
    spread: Vec<f64>,
}

pub(super) fn solve(problem: &Problem, watch: &dyn Watch) -> Result<Solution, Error> {
    let rows = problem.rows.len();
    let mut solver = Solver::new(problem);
    let mut random = Random::new(1);
    let patterns: Vec<_> = problem.rows.iter().map(|row| pattern(row)).collect();
    let mut order: Vec<_> = (0..rows).collect();
    order.sort_unstable_by_key(|&row| (patterns[row], row));
    let everyone = || order.iter().map(|&row| (row, 0.0));
    let mut active: Vec<(usize, f64)> = everyone().collect();
    let (mut rising, mut falling) = (Vec::new(), Vec::new());
    let (mut steps, mut since_whole) = (0, 0);
    while steps < problem.step_limit() {
        proceed(watch)?;
        active.iter_mut().for_each(|(row, f)| *f = solver.gradient(*row));
        let extremes = problem.extremes(active.iter().copied(), &solver.beta);
        let settled = extremes.gap() <= problem.allowed_gap;
        since_whole += active.len();
        if active.len() == rows {
            if settled {
                return extremes.solution(solver.weights.into_iter().enumerate());
            }
            since_whole = 0;
        } else if settled || since_whole > 10 * rows {
            active.clear();
            active.extend(everyone());
            continue;
        }

        let pivot = solver.pivot(&active).unwrap_or(extremes.middle());
        rising.clear();
        falling.clear();
        active.retain(|&(row, f)| {
            let can_rise = problem.headroom(row, &solver.beta) > 0.0;
            let can_fall = problem.legroom(row, &solver.beta) > 0.0;
            if can_rise && f < pivot {
                rising.push(row);
            } else if can_fall && f > pivot {
                falling.push(row);
            }
            (can_rise && f <= extremes.low.1) || (can_fall && f >= extremes.up.1)
        });
        random.shuffle(&mut rising);
        random.shuffle(&mut falling);
        // The worst pair goes first, which is what guarantees progress.
        solver.improve(extremes.up.0, extremes.low.0);
        let pairs = rising.len().max(falling.len());
        for (&up, &low) in rising.iter().cycle().zip(falling.iter().cycle()).take(pairs) {
            solver.improve(up, low);
        }
        // Two mentions of one word differ in almost nothing. Chance would seldom pair them, and only a
        // step between the two can move far along that difference.
        for alike in
            active.chunk_by(|a, b| patterns[a.0] == patterns[b.0]).filter(|alike| alike.len() > 1)
        {
            let worst = problem
                .extremes(alike.iter().map(|&(row, _)| (row, solver.gradient(row))), &solver.beta);
            if worst.gap() > 0.0 {
                solver.improve(worst.up.0, worst.low.0);
            }
        }
        steps += pairs + 1;
    }
    Err(Error::Diverged)
}

impl<'a> Solver<'a> {
    fn new(problem: &'a Problem<'a>) -> Self {
        let norms =
            problem.rows.iter().map(|row| row.iter().map(|term| term.1 * term.1).sum()).collect();
        let zeros = vec![0.0; problem.columns];
        Self {
            problem,
            beta: vec![0.0; problem.rows.len()],
            weights: zeros.clone(),
            norms,
            spread: zeros,
        }
    }

    #[inline]
    fn gradient(&self, row: usize) -> f64 {
        dot(self.problem.rows[row], &self.weights) - self.problem.signs[row]
    }

    /// The threshold as the free rows have it: at the optimum they all share one `F`.
    fn pivot(&self, active: &[(usize, f64)]) -> Option<f64> {
        let free = |row| {
            self.problem.headroom(row, &self.beta) > 0.0
                && self.problem.legroom(row, &self.beta) > 0.0
        };
        let (count, sum) = active
            .iter()
            .filter(|row| free(row.0))
            .fold((0_u32, 0.0), |(count, sum), row| (count + 1, sum + row.1));
        (count > 0).then(|| sum / f64::from(count))
    }

    fn improve(&mut self, mut up: usize, mut low: usize) {
        let mut gap = self.gradient(low) - self.gradient(up);
        // Earlier steps of the sweep may have turned the pair around.
        if gap < 0.0 {
            (up, low, gap) = (low, up, -gap);
        }
        if self.problem.headroom(up, &self.beta).min(self.problem.legroom(low, &self.beta)) <= 0.0 {
            return;
        }
        let (gains, loses) = (self.problem.rows[up], self.problem.rows[low]);
        gains.iter().for_each(|&(column, value)| self.spread[column as usize] = value);
        let distance = self.norms[up] + self.norms[low] - 2.0 * dot(loses, &self.spread);
        let amount = self.problem.step(up, low, gap, distance, &mut self.beta);
        for &(column, value) in gains {
            self.spread[column as usize] = 0.0;
            self.weights[column as usize] += amount * value;
        }
        loses.iter().for_each(|&(column, value)| self.weights[column as usize] -= amount * value);
    }
}

/// A hash of which columns a row has.
fn pattern(terms: &[Term]) -> u64 {
    let mut hasher = FxHasher::default();
    terms.iter().for_each(|term| hasher.write_u32(term.0));
    hasher.finish()
}

#[inline]
fn dot(terms: &[Term], dense: &[f64]) -> f64 {
    terms.iter().map(|&(column, value)| value * dense[column as usize]).sum()
}
