//! Chooses the device, and the type of number that matrices are multiplied in.

use dateline_engine::{Event, Hardware, Precision};
use tch::{Device, Kind, Tensor};

use crate::device::device;
use crate::{Link, Result};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Compute {
    pub(crate) device: Device,
    pub(crate) kind: Kind,
}

impl Compute {
    pub(crate) fn choose(hardware: Hardware, link: &Link) -> Result<Self> {
        let device = device(hardware.device, link)?;
        let bf16 = match hardware.precision {
            Precision::Auto => has_bf16(device),
            chosen => chosen == Precision::Bf16,
        };
        let name = match (device, tch::get_num_threads()) {
            (Device::Cpu, 1) => "CPU, 1 thread".to_owned(),
            (Device::Cpu, threads) => format!("CPU, {threads} threads"),
            (Device::Mps, _) => "Apple GPU".to_owned(),
            _ => "NVIDIA GPU".to_owned(),
        };
        let description = format!("{name}, {}", if bf16 { "bf16" } else { "fp32" });
        link.send(Event::Device { description, gpu: device != Device::Cpu });
        Ok(Self { device, kind: if bf16 { Kind::BFloat16 } else { Kind::Float } })
    }

    pub(crate) fn is_cpu(self) -> bool {
        self.device == Device::Cpu
    }

    /// The most subwords to take through a model at once. More would only cost memory.
    pub(crate) fn subwords_at_once(self) -> usize {
        if self.is_cpu() { 2048 } else { 8192 }
    }

    pub(crate) fn indices(self, values: &[i64]) -> Tensor {
        Tensor::from_slice(values).to(self.device)
    }
}

/// Whether bf16 runs in hardware. Emulated, it is slower than fp32.
fn has_bf16(device: Device) -> bool {
    match device {
        #[cfg(target_arch = "x86_64")]
        Device::Cpu => is_x86_feature_detected!("avx512bf16"),
        Device::Cuda(_) => dateline_torch::cuda_generation().is_some_and(|major| major >= 8),
        _ => false,
    }
}
