//! Self-attention over sequences that lie end to end, with no padding and no mask.

use std::f32::consts::LOG2_E;

use dateline_torch::{Buffer, share_out, with_backward};
use tch::Tensor;

use crate::LANES;
use crate::grid::Grid;

/// `projected` has each subword's query, key and value side by side, and `lengths` add up to its
/// rows. `dropout` is a long run of factors, from which each row of shares takes a stretch.
pub fn attend(
    projected: &Tensor,
    lengths: &[usize],
    heads: usize,
    dropout: Option<Tensor>,
) -> Tensor {
    let hidden = projected.size()[1] as usize / 3;
    let attention = Attention {
        projected: Buffer::read(projected),
        lengths: lengths.to_vec(),
        dropout: dropout.as_ref().map(Buffer::read),
        hidden,
        size: hidden / heads,
    };
    assert_eq!(lengths.iter().sum::<usize>() * 3 * hidden, attention.projected.len());
    let fits = |factors: &[f32]| lengths.iter().all(|length| length + LANES < factors.len());
    assert!(attention.dropout.as_deref().is_none_or(fits));
    with_backward(attention.forward(), [projected], move |it| [attention.backward(it)])
}

struct Attention {
    projected: Buffer<f32, false>,
    lengths: Vec<usize>,
    dropout: Option<Buffer<f32, false>>,
    hidden: usize,
    /// The width of one head.
    size: usize,
}

struct Sequence<'a> {
    first: usize,
    length: usize,
    projected: &'a [f32],
    dropout: Option<&'a [f32]>,
    output: &'a mut [f32],
}

impl Attention {
    /// Each sequence, with its part of an output that has `width` numbers in a row.
    fn sequences<'a>(&'a self, mut output: &'a mut [f32], width: usize) -> Vec<Sequence<'a>> {
        let (mut sequences, mut first, stride) = (Vec::new(), 0, 3 * self.hidden);
        for &length in self.lengths.iter().filter(|&&length| length > 0) {
            let projected = &self.projected[first * stride..][..length * stride];
            let own;
            (own, output) = output.split_at_mut(length * width);
            let dropout = self.dropout.as_deref();
            sequences.push(Sequence { first, length, projected, dropout, output: own });
            first += length;
        }
        // The threads then finish together.
        sequences.sort_by_key(|sequence| std::cmp::Reverse(sequence.length));
        sequences
    }

    fn forward(&self) -> Tensor {
        let (hidden, size) = (self.hidden, self.size);
        let mut output = Buffer::new(&[self.lengths.iter().sum(), hidden]);
        share_out(
            self.sequences(&mut output, hidden).into_iter(),
            #[inline(always)]
            |sequence| {
                let mut head = Head::new(sequence.length, size);
                for start in (0..hidden).step_by(size) {
                    head.weigh(&sequence.projected[start..], hidden);
                    let mut dropout = sequence.dropout(start);
                    for row in head.shares.rows() {
                        dropout.apply(row);
                    }
                    head.factor.read(&sequence.projected[2 * hidden + start..], 3 * hidden);
                    head.result.multiply(&head.shares, &head.factor);
                    head.result.write(&mut sequence.output[start..], hidden);
                }
            },
        );
        output.into_tensor()
    }

    /// The shares are worked out again, as keeping them would take memory by the square.
    fn backward(&self, gradient: &Tensor) -> Tensor {
        let (hidden, size, stride) = (self.hidden, self.size, 3 * self.hidden);
        let (gradient, scale) =
            (Buffer::<f32, false>::read(gradient), (size as f32).sqrt().recip());
        let gradient: &[f32] = &gradient;
        let mut output = Buffer::new(&[self.lengths.iter().sum(), stride]);
        share_out(
            self.sequences(&mut output, stride).into_iter(),
            #[inline(always)]
            |sequence| {
                let Sequence { first, length, projected, .. } = sequence;
                let mut head = Head::new(length, size);
                let (mut slopes, mut turned) =
                    (Grid::new(length, length), Grid::new(length, length));
                for start in (0..hidden).step_by(size) {
                    let [query, key, value] = [start, hidden + start, 2 * hidden + start];
                    head.weigh(&projected[query..], hidden);
                    head.factor.read(&gradient[first * hidden + start..], hidden);
                    head.columns.read_columns(&projected[value..], stride);
                    slopes.multiply(&head.factor, &head.columns);
                    let (mut one, mut other) = (sequence.dropout(start), sequence.dropout(start));
                    for (slopes, shares) in slopes.rows().zip(head.shares.rows()) {
                        one.apply(slopes);
                        through_softmax(slopes, shares, scale);
                        other.apply(shares);
                    }

                    turned.transpose(&head.shares);
                    head.result.multiply(&turned, &head.factor);
                    head.result.write(&mut sequence.output[value..], stride);
                    turned.transpose(&slopes);
                    head.result.multiply(&turned, &head.queries);
                    head.result.write(&mut sequence.output[key..], stride);
                    head.factor.read(&projected[key..], stride);
                    head.result.multiply(&slopes, &head.factor);
                    head.result.write(&mut sequence.output[query..], stride);
                }
            },
        );
        output.into_tensor()
    }
}

impl<'a> Sequence<'a> {
    /// The same for both passes of one head.
    #[inline(always)]
    fn dropout(&self, head: usize) -> Dropout<'a> {
        Dropout(self.dropout, fastrand::Rng::with_seed((self.first as u64) << 32 | head as u64))
    }
}

struct Dropout<'a>(Option<&'a [f32]>, fastrand::Rng);

impl Dropout<'_> {
    #[inline(always)]
    fn apply(&mut self, row: &mut [f32]) {
        if let Some(factors) = self.0 {
            let factors = &factors[self.1.usize(..factors.len() - row.len())..];
            for (value, factor) in row.iter_mut().zip(factors) {
                *value *= factor;
            }
        }
    }
}

/// Room for the work of one head.
struct Head {
    queries: Grid,
    columns: Grid,
    shares: Grid,
    factor: Grid,
    result: Grid,
    length: usize,
    scale: f32,
}

impl Head {
    fn new(length: usize, size: usize) -> Self {
        let [queries, factor, result] = [(); 3].map(|()| Grid::new(length, size));
        let (columns, shares) = (Grid::new(size, length), Grid::new(length, length));
        Self {
            queries,
            columns,
            shares,
            factor,
            result,
            length,
            scale: (size as f32).sqrt().recip(),
        }
    }

    /// Fills in the queries, and the share that each gives to each key.
    #[inline(always)]
    fn weigh(&mut self, projected: &[f32], hidden: usize) {
        self.queries.read(projected, 3 * hidden);
        self.columns.read_columns(&projected[hidden..], 3 * hidden);
        self.shares.multiply(&self.queries, &self.columns);
        for row in self.shares.rows() {
            row[self.length..].fill(f32::MIN);
            softmax(row.as_chunks_mut().0, self.scale);
        }
    }
}

#[inline(always)]
fn softmax(row: &mut [[f32; LANES]], scale: f32) {
    let larger = |one: f32, other: f32| if other > one { other } else { one };
    let mut most = [f32::MIN; LANES];
    for vector in &*row {
        for lane in 0..LANES {
            most[lane] = larger(most[lane], vector[lane]);
        }
    }
    let (most, mut sums) = (across(most, larger), [0.0; LANES]);
    for vector in &mut *row {
        for lane in 0..LANES {
            vector[lane] = power_of_two((vector[lane] - most) * (scale * LOG2_E));
            sums[lane] += vector[lane];
        }
    }
    let factor = across(sums, |one, other| one + other).recip();
    for value in row.as_flattened_mut() {
        *value *= factor;
    }
}

/// Turns the gradient of a row of shares into that of the products behind it.
#[inline(always)]
fn through_softmax(slopes: &mut [f32], shares: &[f32], scale: f32) {
    let mut sums = [0.0; LANES];
    for (slopes, shares) in slopes.as_chunks::<LANES>().0.iter().zip(shares.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += slopes[lane] * shares[lane];
        }
    }
    let mean = across(sums, |one, other| one + other);
    for (slope, share) in slopes.iter_mut().zip(shares) {
        *slope = (*slope - mean) * share * scale;
    }
}

#[inline(always)]
fn across(mut lanes: [f32; LANES], join: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

/// For an exponent of 0 or less, to six digits. `exp2` is a call, which would not vectorise.
/// Results stop at 2^-40, well above the subnormal numbers, on which arithmetic crawls.
#[inline(always)]
fn power_of_two(exponent: f32) -> f32 {
    const SHIFT: f32 = 12_582_912.0;
    let exponent = if exponent < -40.0 { -40.0 } else { exponent };
    let shifted = exponent + SHIFT;
    let rest = (exponent - (shifted - SHIFT)) * std::f32::consts::LN_2;
    let mut series = 1.0f32 / 720.0;
    for term in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series.mul_add(rest, term);
    }
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{both_passes, few_cases, random, relative_error};

    fn by_libtorch(projected: &Tensor, lengths: &[usize], heads: i64) -> Tensor {
        let lengths: Vec<i64> = lengths.iter().map(|&length| length as i64).collect();
        let mix = |sequence: &Tensor| {
            let length = sequence.size()[0];
            let parts = sequence.view([length, 3, heads, -1]).permute([1, 2, 0, 3]).unbind(0);
            let scores =
                parts[0].bmm(&parts[1].transpose(1, 2)) / (parts[0].size()[2] as f64).sqrt();
            scores.softmax(-1, None).bmm(&parts[2]).transpose(0, 1).reshape([length, -1])
        };
        Tensor::cat(&projected.split_with_sizes(lengths, 0).iter().map(mix).collect::<Vec<_>>(), 0)
    }

    proptest! {
        #![proptest_config(few_cases())]

        #[test]
        fn both_passes_agree_with_libtorch(
            lengths in prop::collection::vec(1..70usize, 1..5),
            heads in 1..4usize,
            size in 1..70usize,
        ) {
            let projected = &random(&[lengths.iter().sum(), 3 * heads * size], 1);
            let sharp = || projected * 3.0;
            let ours = both_passes(attend(&sharp(), &lengths, heads, None), &[projected]);
            let exact = both_passes(by_libtorch(&sharp(), &lengths, heads as i64), &[projected]);
            for (ours, exact) in ours.iter().zip(&exact) {
                prop_assert!(relative_error(ours, exact) < 1e-4);
            }
        }
    }

    #[test]
    fn the_gradient_with_dropout_is_the_slope_of_the_output() {
        let factors = || Some(random(&[999], 2).detach().gt(0.0).to_kind(tch::Kind::Float) * 2.0);
        let (projected, nudge) = (&random(&[30, 48], 1), random(&[30, 48], 3).detach() * 1e-2);
        let total = |at: &Tensor| attend(at, &[9, 21], 2, factors()).square().sum(None);
        total(projected).backward();
        let rise = (total(&(projected + &nudge)) - total(&(projected - &nudge))) / 2.0;
        assert!(relative_error(&(projected.grad() * nudge).sum(None), &rise) < 0.01);
        let undropped = attend(projected, &[9, 21], 2, None);
        assert!(relative_error(&attend(projected, &[9, 21], 2, factors()), &undropped) > 0.3);
    }
}
