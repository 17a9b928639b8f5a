//! Chooses the device, and says why a GPU is not used.

use tch::Device;

use crate::{Error, Link, Result};

pub(crate) fn device(wanted: dateline_engine::Device, link: &Link) -> Result<Device> {
    use dateline_engine::Device as Wanted;
    let cuda = || dateline_torch::load_cuda() && tch::Cuda::is_available();
    let advice = "set LIBTORCH to the folder of a full PyTorch 2.11";
    match wanted {
        Wanted::Auto | Wanted::Cuda if cuda() => Ok(Device::Cuda(0)),
        Wanted::Auto | Wanted::Mps if tch::utils::has_mps() => Ok(Device::Mps),
        Wanted::Auto if std::path::Path::new("/dev/nvidiactl").exists() => {
            link.note(format!(
                "There is an NVIDIA GPU, but it is not in use. To use it, {advice}."
            ));
            Ok(Device::Cpu)
        }
        Wanted::Auto | Wanted::Cpu => Ok(Device::Cpu),
        Wanted::Cuda => Err(Error::Refused(format!(
            "No NVIDIA GPU can be used. If there is one, check its driver and {advice}; or else \
             choose the CPU"
        ))),
        Wanted::Mps => Err(Error::Refused("No Apple GPU can be used. Choose the CPU".to_owned())),
    }
}
