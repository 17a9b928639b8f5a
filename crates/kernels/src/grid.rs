//! Matrices of one head of one sentence. They are so small that a call into a library of matrix
//! products, with the copying that it begins with, costs more than the product.

use crate::LANES;

/// The rows that are multiplied at once.
const TILE: usize = 8;

/// Padded with finite numbers to whole tiles and vectors.
pub(crate) struct Grid {
    values: Vec<f32>,
    height: usize,
    width: usize,
    stride: usize,
}

impl Grid {
    pub(crate) fn new(height: usize, width: usize) -> Self {
        let stride = width.next_multiple_of(LANES);
        Self { values: vec![0.0; height.next_multiple_of(TILE) * stride], height, width, stride }
    }

    /// Each row, with its padding.
    #[inline(always)]
    pub(crate) fn rows(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.stride).take(self.height)
    }

    /// Takes its rows from a larger matrix, in which they lie `stride` apart.
    #[inline(always)]
    pub(crate) fn read(&mut self, source: &[f32], stride: usize) {
        let width = self.width;
        for (row, source) in self.rows().zip(source.chunks(stride)) {
            row[..width].copy_from_slice(&source[..width]);
        }
    }

    /// The same, for its columns.
    #[inline(always)]
    pub(crate) fn read_columns(&mut self, source: &[f32], stride: usize) {
        for (column, source) in source.chunks(stride).take(self.width).enumerate() {
            for (row, value) in
                self.values.chunks_exact_mut(self.stride).zip(&source[..self.height])
            {
                row[column] = *value;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn transpose(&mut self, other: &Self) {
        self.read_columns(&other.values, other.stride);
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, target: &mut [f32], stride: usize) {
        let width = self.width;
        for (row, target) in self.rows().zip(target.chunks_mut(stride)) {
            target[..width].copy_from_slice(&row[..width]);
        }
    }

    #[inline(always)]
    pub(crate) fn multiply(&mut self, left: &Self, right: &Self) {
        let (inner, stride) = (left.width, self.stride);
        let tiles = self.values.chunks_exact_mut(TILE * stride);
        for (tile, factors) in tiles.zip(left.values.chunks_exact(TILE * left.stride)) {
            let mut rows: [&[f32]; TILE] = [&[]; TILE];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = &factors[index * left.stride..][..inner];
            }
            for start in (0..stride).step_by(LANES) {
                let mut sums = [[0.0f32; LANES]; TILE];
                for step in 0..inner {
                    let vector = &right.values[step * stride + start..][..LANES];
                    for row in 0..TILE {
                        let factor = rows[row][step];
                        for lane in 0..LANES {
                            sums[row][lane] = factor.mul_add(vector[lane], sums[row][lane]);
                        }
                    }
                }
                for (row, sums) in sums.iter().enumerate() {
                    tile[row * stride + start..][..LANES].copy_from_slice(sums);
                }
            }
        }
    }
}
