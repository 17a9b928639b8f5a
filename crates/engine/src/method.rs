//! The neural methods, by name.

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Sizes};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    FineTune,
    GuidanceOnly,
}

impl Method {
    pub const ALL: [Self; 2] = [Self::FineTune, Self::GuidanceOnly];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::FineTune => "fine-tune",
            Self::GuidanceOnly => "guidance-only",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }

    /// What the Self-Cleaning paper calls it.
    pub fn paper_name(self) -> &'static str {
        match self {
            Self::FineTune => "Distant RoBERTa",
            Self::GuidanceOnly => "Fine-tune RoBERTa",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::FineTune => "Learns from the layer's labels as they are, mistakes included.",
            Self::GuidanceOnly => "Learns from the text that you reviewed, and nothing else.",
        }
    }

    pub fn needs_noisy_labels(self) -> bool {
        self != Self::GuidanceOnly
    }

    pub fn needs_guidance(self) -> bool {
        self != Self::FineTune
    }

    /// Refuses text that gives the method nothing to learn from.
    pub fn check(self, sizes: &Sizes) -> Result<()> {
        let lack = if self.needs_noisy_labels() && sizes.noisy_names == 0 {
            "a layer's names, and it was given none outside the test text. Find names by rules \
             or import some, and choose that layer"
        } else if self.needs_guidance() && sizes.guidance_names == 0 {
            "reviewed text, and there is none with a name in it. Review some passages as \
             guidance, and then train"
        } else {
            return Ok(());
        };
        Err(Error::Settings(format!("The method {} learns from {lack}", self.name())))
    }
}
