//! A linear layer whose three products, one forward and two backward, are taken in 8 bits.
//!
//! Each row has a unit of its own, so a subword's result does not depend on the rest of its batch.

use std::sync::LazyLock;

use dateline_torch::{Buffer, share_out, with_backward};
use tch::{Device, Kind, Tensor};

use crate::rounding::{nearest, rotate, round, size_bits, sum_in, unit};

/// The rows in one thread's job.
const BLOCK: usize = 32;
const LEFT_LIMIT: f32 = 127.0;
/// Without VNNI, oneDNN adds pairs of products in 16 bits, which only 7-bit numbers on the right
/// cannot overflow. A trial says which kind of kernel it has chosen.
static RIGHT_LIMIT: LazyLock<f32> = LazyLock::new(|| {
    let full = Tensor::full([64, 64], 127, (Kind::Int8, Device::Cpu));
    let exact = Buffer::product(&full, &full).iter().all(|&it| sum_in(it) == 64.0 * 127.0 * 127.0);
    if exact { 127.0 } else { 63.0 }
});
/// Noise within ±½. Added before rounding, it lets numbers under half a unit count on average.
static DITHER: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(0);
    (0..2 * DITHER_RUN).map(|_| random.f32() * 0.999 - 0.4995).collect()
});
const DITHER_RUN: usize = 4096;

/// A matrix whose rows have been rotated and rounded.
pub struct RoundedMatrix {
    bytes: Tensor,
    units: Tensor,
}

impl RoundedMatrix {
    /// For a layer's weights, which have a row for each output.
    pub fn of(matrix: &Tensor) -> Self {
        Self::within(matrix, *RIGHT_LIMIT)
    }

    fn within(matrix: &Tensor, limit: f32) -> Self {
        let ([height, width], values) = (shape(matrix), Buffer::<f32, false>::read(matrix));
        let (mut bytes, mut units) = (Buffer::new(&[height, width]), Buffer::new(&[height]));
        let outputs = bytes.chunks_mut(BLOCK * width).zip(units.chunks_mut(BLOCK));
        share_out(
            values.chunks(BLOCK * width).zip(outputs),
            #[inline(always)]
            |(values, (bytes, units)): (&[f32], (&mut [i8], &mut [f32]))| {
                let mut row = vec![0.0; width];
                for (index, unit) in units.iter_mut().enumerate() {
                    row.copy_from_slice(&values[index * width..][..width]);
                    rotate(&mut row);
                    *unit = round(&row, limit, &mut bytes[index * width..][..width]);
                }
            },
        );
        Self { bytes: bytes.into_tensor(), units: units.into_tensor() }
    }

    fn share(&self) -> Self {
        Self { bytes: self.bytes.shallow_clone(), units: self.units.shallow_clone() }
    }
}

/// `rows.linear(weight, bias)`, to within about 1%. `rounded` stands for `weight`.
pub fn linear(
    rows: &Tensor,
    (weight, rounded): (&Tensor, &RoundedMatrix),
    bias: Option<&Tensor>,
) -> Tensor {
    let zeros = || rounded.units.zeros_like();
    let bias = &bias.map_or_else(zeros, Tensor::shallow_clone);
    // The weights' gradient has the rows on the right.
    let inputs =
        RoundedMatrix::within(rows, if weight.requires_grad() { *RIGHT_LIMIT } else { LEFT_LIMIT });
    let (output, weights) = (forward(&inputs, rounded, bias), rounded.share());
    with_backward(output, [rows, weight, bias], move |gradient| {
        backward(gradient, &inputs, &weights)
    })
}

fn shape(matrix: &Tensor) -> [usize; 2] {
    [0, 1].map(|axis| matrix.size()[axis] as usize)
}

fn forward(inputs: &RoundedMatrix, weights: &RoundedMatrix, bias: &Tensor) -> Tensor {
    let mut output = Buffer::product(&inputs.bytes, &weights.bytes.tr());
    let [row_units, units, bias] = [&inputs.units, &weights.units, bias].map(Buffer::read);
    let (units, bias): (&[f32], &[f32]) = (&units, &bias);
    share_out(
        output.chunks_mut(BLOCK * units.len()).zip(row_units.chunks(BLOCK)),
        #[inline(always)]
        |(rows, row_units)| {
            for (row, row_unit) in rows.chunks_exact_mut(units.len()).zip(row_units) {
                for ((value, unit), bias) in row.iter_mut().zip(units).zip(bias) {
                    *value = sum_in(*value) * (row_unit * unit) + bias;
                }
            }
        },
    );
    output.into_tensor()
}

/// The gradients of the rows, the weights and the bias. Both products reuse the forward pass's
/// bytes, whose units move into the gradient before that is rounded.
fn backward(gradient: &Tensor, inputs: &RoundedMatrix, weights: &RoundedMatrix) -> [Tensor; 3] {
    let ([height, width], gradient) = (shape(gradient), Buffer::<f32, false>::read(gradient));
    let [row_units, units] = [&inputs.units, &weights.units].map(Buffer::<f32, false>::read);
    let units: &[f32] = &units;
    let blocks = || gradient.chunks(BLOCK * width).zip(row_units.chunks(BLOCK));

    let (mut by_row, mut by_row_units) = (Buffer::new(&[height, width]), vec![0.0; height]);
    let mut sums = Buffer::<f32>::new(&[height.div_ceil(BLOCK), width]);
    let mut largest = vec![0; sums.len()];
    let rounded = by_row.chunks_mut(BLOCK * width).zip(by_row_units.chunks_mut(BLOCK));
    share_out(
        blocks().zip(rounded).zip(sums.chunks_mut(width).zip(largest.chunks_mut(width))),
        #[inline(always)]
        |(((rows, row_units), (bytes, new_units)), (sums, largest))| {
            let mut scaled = vec![0.0; width];
            sums.fill(0.0);
            for (index, row) in rows.chunks_exact(width).enumerate() {
                let row_unit = row_units[index];
                for ((value, sum), largest) in row.iter().zip(&mut *sums).zip(&mut *largest) {
                    *sum += value;
                    *largest = size_bits(value * row_unit).max(*largest);
                }
                for ((scaled, value), unit) in scaled.iter_mut().zip(row).zip(units) {
                    *scaled = value * unit;
                }
                new_units[index] = round(&scaled, LEFT_LIMIT, &mut bytes[index * width..][..width]);
            }
        },
    );

    let (overall, others) = largest.split_at_mut(width);
    for other in others.chunks_exact(width) {
        overall.iter_mut().zip(other).for_each(|(most, other)| *most = (*most).max(*other));
    }
    let column_units: Vec<f32> = overall.iter().map(|&most| unit(most, LEFT_LIMIT)).collect();
    let by_column = round_columns(blocks(), height, &column_units);
    [
        restore(&by_row.into_tensor(), &weights.bytes, &by_row_units),
        restore(&by_column.tr(), &inputs.bytes, &column_units),
        sums.into_tensor().sum_dim_intlist(0, false, None),
    ]
}

/// Subwords that the model already has right have tiny gradients, which only dither preserves.
fn round_columns<'a>(
    blocks: impl Iterator<Item = (&'a [f32], &'a [f32])> + Send,
    height: usize,
    units: &[f32],
) -> Tensor {
    let (width, dither) = (units.len(), DITHER.as_slice());
    let factors: Vec<f32> = units.iter().map(|unit| unit.recip()).collect();
    let mut bytes = Buffer::<i8>::new(&[height, width]);
    share_out(
        blocks.zip(bytes.chunks_mut(BLOCK * width)).enumerate(),
        #[inline(always)]
        |(block, ((rows, row_units), bytes))| {
            let mut random = fastrand::Rng::with_seed(block as u64);
            for (index, row_unit) in row_units.iter().enumerate() {
                let row = rows[index * width..][..width].chunks(DITHER_RUN);
                let bytes = bytes[index * width..][..width].chunks_mut(DITHER_RUN);
                for ((row, bytes), factors) in row.zip(bytes).zip(factors.chunks(DITHER_RUN)) {
                    let values = row.iter().zip(factors).zip(&dither[random.usize(..DITHER_RUN)..]);
                    for (byte, ((value, factor), noise)) in bytes.iter_mut().zip(values) {
                        *byte = nearest(value * row_unit * factor + noise);
                    }
                }
            }
        },
    );
    bytes.into_tensor()
}

/// A product with rotated rows on the right, in each left row's unit and rotated back.
fn restore(left: &Tensor, rotated: &Tensor, units: &[f32]) -> Tensor {
    let (mut product, [_, width]) = (Buffer::product(left, rotated), shape(rotated));
    share_out(
        product.chunks_mut(BLOCK * width).zip(units.chunks(BLOCK)),
        #[inline(always)]
        |(rows, units)| {
            for (row, unit) in rows.chunks_exact_mut(width).zip(units) {
                for value in &mut *row {
                    *value = sum_in(*value) * unit;
                }
                rotate(row);
            }
        },
    );
    product.into_tensor()
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{both_passes, few_cases, random, relative_error};

    fn errors(rows: &Tensor, outputs: usize) -> Vec<f64> {
        let (weight, bias) = (&random(&[outputs, shape(rows)[1]], 2), &random(&[outputs], 3));
        let ours = linear(rows, (weight, &RoundedMatrix::of(weight)), Some(bias));
        let [ours, exact] = [ours, rows.linear(weight, Some(bias))]
            .map(|it| both_passes(it, &[rows, weight, bias]));
        ours.iter().zip(&exact).map(|(ours, exact)| relative_error(ours, exact)).collect()
    }

    proptest! {
        #![proptest_config(few_cases())]

        #[test]
        fn both_passes_agree_with_libtorch(rows in 1..80usize, from in 8..600usize, to in 8..99usize) {
            let errors = errors(&random(&[rows, from], 1), to);
            prop_assert!(errors.iter().all(|&error| error < 0.03), "{errors:?}");
        }
    }

    #[test]
    fn a_row_does_not_depend_on_its_batch() {
        let (rows, weight) = (random(&[40, 300], 1), random(&[20, 300], 2));
        let apply = |rows: &Tensor| linear(rows, (&weight, &RoundedMatrix::of(&weight)), None);
        assert_eq!(apply(&rows).narrow(0, 30, 4), apply(&rows.narrow(0, 30, 4)));
    }

    #[test]
    fn many_tiny_gradients_add_up_beside_a_large_one() {
        let (rows, weight) = (Tensor::ones([4000, 8], tch::kind::FLOAT_CPU), random(&[64, 8], 1));
        let pull = Tensor::full([4000, 64], 0.001, tch::kind::FLOAT_CPU);
        let _ = pull.get(0).fill_(1.0);
        (linear(&rows, (&weight, &RoundedMatrix::of(&weight)), None) * pull).sum(None).backward();
        assert!((weight.grad().mean(None).double_value(&[]) - 5.0).abs() < 0.2);
    }
}
