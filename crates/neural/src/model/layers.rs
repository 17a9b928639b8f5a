//! The small layers that the networks are made of.

use tch::{Kind, Tensor};

use super::parameter::{Loader, Role};
use super::{Dropout, packing::Batch};
use crate::Result;

pub(crate) struct Linear {
    weight: Tensor,
    bias: Option<Tensor>,
    /// oneDNN multiplies fp32 matrices faster than libtorch's default does on many CPUs.
    through_onednn: bool,
}

impl Linear {
    /// Several names give one layer whose outputs lie side by side.
    pub(crate) fn load(loader: &mut Loader, names: &[String], from: i64, to: i64) -> Result<Self> {
        let biases = names.iter().map(|name| format!("{name}.bias")).collect();
        let bias = Some(loader.stacked(biases, &[to], Role::Bias)?);
        Ok(Self { bias, ..Self::load_unbiased(loader, names, from, to)? })
    }

    pub(crate) fn load_unbiased(
        loader: &mut Loader,
        names: &[String],
        from: i64,
        to: i64,
    ) -> Result<Self> {
        let names = names.iter().map(|name| format!("{name}.weight")).collect();
        let compute = loader.compute;
        Ok(Self {
            weight: loader.stacked(names, &[to, from], Role::Matrix)?,
            bias: None,
            through_onednn: compute.is_cpu()
                && compute.kind == Kind::Float
                && tch::utils::has_mkldnn(),
        })
    }

    pub(crate) fn forward(&self, rows: &Tensor) -> Tensor {
        if self.through_onednn {
            let rows = rows.g_to_mkldnn(None);
            return rows.mkldnn_linear(&self.weight, self.bias.as_ref()).to_dense(None, false);
        }
        rows.linear(&self.weight, self.bias.as_ref())
    }
}

pub(crate) struct LayerNorm {
    weight: Tensor,
    bias: Tensor,
    epsilon: f64,
}

impl LayerNorm {
    pub(crate) fn load(loader: &mut Loader, name: &str, size: i64, epsilon: f64) -> Result<Self> {
        Ok(Self {
            weight: loader.one(format!("{name}.weight"), &[size], Role::Norm)?,
            bias: loader.one(format!("{name}.bias"), &[size], Role::Norm)?,
            epsilon,
        })
    }

    pub(crate) fn forward(&self, rows: &Tensor) -> Tensor {
        // The CPU takes fp32 weights with bf16 rows, and only then sums their gradients in fp32.
        let kind = if rows.device() == tch::Device::Cpu { Kind::Float } else { rows.kind() };
        let (weight, bias) = (self.weight.to_kind(kind), self.bias.to_kind(kind));
        rows.layer_norm(self.weight.size(), Some(weight), Some(bias), self.epsilon, false)
    }
}

/// Rows of a table. Its gradient is sparse, so that a step costs only the rows that it met.
pub(crate) fn look_up(table: &Tensor, ids: &Tensor) -> Tensor {
    Tensor::embedding(table, ids, -1, false, true)
}

/// Self-attention within each sequence of a packed batch.
///
/// `projected` has each subword's query, key and value side by side. `bias` is added to the
/// scores, and has the shape that [`Batch::attention_bias`] gives.
pub(crate) fn attend(
    projected: &Tensor,
    batch: &Batch,
    bias: &Tensor,
    scale: f64,
    dropout: &Dropout,
) -> Tensor {
    let (rows, width) = (batch.rows, batch.width);
    let heads = bias.size()[0] / rows;
    let by_head = projected.view([rows, width, 3, heads, -1]).permute([2, 0, 3, 1, 4]);
    let parts = by_head.contiguous().view([3, rows * heads, width, -1]).unbind(0);
    let scores = bias.baddbmm(&parts[0], &parts[1].transpose(1, 2), 1.0, scale);
    let mixed = dropout.apply(scores.softmax(-1, None)).bmm(&parts[2]);
    mixed.view([rows, heads, width, -1]).transpose(1, 2).reshape([rows * width, -1])
}
