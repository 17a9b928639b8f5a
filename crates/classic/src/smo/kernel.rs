//! The polynomial kernel, and SMO over it with second-order choice of pairs (Fan et al. 2005).

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::SmoParams;
use super::encode::{Encoder, Term};
use super::problem::{Problem, Solution};
use crate::watch::proceed;
use crate::{Error, Watch};

/// The kernel values that one machine may keep: 128 MB.
const CACHED_VALUES: usize = 16 << 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Kernel {
    exponent: f64,
    /// What the encoder left out of each column.
    offsets: Vec<f64>,
    /// The offsets' own product, plus one for lower-order terms.
    constant: f64,
}

impl Kernel {
    pub(super) fn new(params: &SmoParams, encoder: &Encoder) -> Self {
        let offsets = encoder.offsets().to_vec();
        let constant = offsets.iter().map(|offset| offset * offset).sum::<f64>()
            + f64::from(params.lower_order);
        Self { exponent: params.exponent, offsets, constant }
    }

    /// The kernel between `row` and each of `others`.
    pub(super) fn against<'a>(
        &self,
        row: &[Term],
        others: impl Iterator<Item = &'a [Term]>,
    ) -> Vec<f64> {
        let mut whole = self.offsets.clone();
        for &(column, value) in row {
            if let Some(sum) = whole.get_mut(column as usize) {
                *sum += value;
            }
        }
        let own = self.constant + dot(row, &self.offsets);
        others.map(|other| self.power(own + dot(other, &whole))).collect()
    }

    fn with_itself(&self, row: &[Term]) -> f64 {
        self.power(
            self.constant
                + 2.0 * dot(row, &self.offsets)
                + row.iter().map(|term| term.1 * term.1).sum::<f64>(),
        )
    }

    fn power(&self, product: f64) -> f64 {
        let whole = self.exponent as i32;
        if f64::from(whole) == self.exponent {
            product.powi(whole)
        } else {
            product.powf(self.exponent)
        }
    }

    pub(super) fn solve(&self, problem: &Problem, watch: &dyn Watch) -> Result<Solution, Error> {
        let rows = problem.rows.len();
        let diagonal: Vec<_> = problem.rows.iter().map(|row| self.with_itself(row)).collect();
        let mut cache =
            Cache { kernel: self, problem, rows: vec![None; rows], order: VecDeque::new() };
        let mut beta = vec![0.0; rows];
        let mut gradients: Vec<_> = problem.signs.iter().map(|sign| -sign).collect();
        for _ in 0..problem.step_limit() / 50 {
            proceed(watch)?;
            let extremes = problem.extremes(gradients.iter().copied().enumerate(), &beta);
            if extremes.gap() <= problem.allowed_gap {
                return extremes.solution(problem.places.iter().copied().zip(beta));
            }
            let (up, f_up) = extremes.up;
            let from_up = cache.row(up)?;
            let distance = |row: usize| diagonal[up] + diagonal[row] - 2.0 * from_up[row];
            let partners =
                (0..rows).filter(|&row| gradients[row] > f_up && problem.legroom(row, &beta) > 0.0);
            let promise = partners
                .map(|row| (row, (gradients[row] - f_up).powi(2) / distance(row).max(1e-12)));
            let low =
                promise.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(extremes.low.0, |best| best.0);
            let amount = problem.step(up, low, gradients[low] - f_up, distance(low), &mut beta);
            let from_low = cache.row(low)?;
            for ((gradient, gained), lost) in
                gradients.iter_mut().zip(from_up.iter()).zip(from_low.iter())
            {
                *gradient += amount * (gained - lost);
            }
        }
        Err(Error::Diverged)
    }
}

/// Rows of the kernel matrix. The oldest goes when it is full.
struct Cache<'a> {
    kernel: &'a Kernel,
    problem: &'a Problem<'a>,
    rows: Vec<Option<Rc<[f64]>>>,
    order: VecDeque<usize>,
}

impl Cache<'_> {
    fn row(&mut self, row: usize) -> Result<Rc<[f64]>, Error> {
        if let Some(values) = &self.rows[row] {
            return Ok(Rc::clone(values));
        }
        if self.order.len() * self.rows.len() > CACHED_VALUES
            && let Some(oldest) = self.order.pop_front()
        {
            self.rows[oldest] = None;
        }
        let values = self.kernel.against(self.problem.rows[row], self.problem.rows.iter().copied());
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Diverged);
        }
        self.order.push_back(row);
        Ok(Rc::clone(self.rows[row].insert(values.into())))
    }
}

/// Tolerates columns out of range, which a damaged model may hold.
fn dot(terms: &[Term], dense: &[f64]) -> f64 {
    terms
        .iter()
        .map(|&(column, value)| dense.get(column as usize).map_or(0.0, |other| value * other))
        .sum()
}
