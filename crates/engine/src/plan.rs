//! A method is a list of stages. The lists are plain data, so the window can show and cost a run
//! without libtorch, and a checkpoint can be named after the stages that made it.

use serde::{Deserialize, Serialize};

use crate::{Method, Sentence, Settings};

/// `fine-tune` passes over the text until it has made this many updates. More than that, on a
/// small set, and it starts to learn the labels' mistakes.
const FINE_TUNE_STEPS: usize = 72;
/// A small guidance set is passed over until the weights have had about this many updates.
const GUIDANCE_STEPS: usize = 150;

/// How much text there is to learn from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    pub noisy_sentences: usize,
    pub noisy_words: usize,
    pub noisy_names: usize,
    pub guidance_sentences: usize,
    pub guidance_words: usize,
    pub guidance_names: usize,
}

impl Sizes {
    pub fn of(noisy: &[Sentence], guidance: &[Sentence]) -> Self {
        let words = |sentences: &[Sentence]| sentences.iter().map(|it| it.words.len()).sum();
        let names = |sentences: &[Sentence]| sentences.iter().map(|it| it.names.len()).sum();
        Self {
            noisy_sentences: noisy.len(),
            noisy_words: words(noisy),
            noisy_names: names(noisy),
            guidance_sentences: guidance.len(),
            guidance_words: words(guidance),
            guidance_names: names(guidance),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub epochs: usize,
    /// Sentences in a batch.
    pub batch: usize,
    /// The peak learning rate of the encoder.
    pub rate: f64,
    /// The same for the heads, which start from nothing.
    pub head_rate: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Labels {
    Noisy,
    Guidance,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "stage", rename_all = "kebab-case")]
pub enum Stage {
    /// Cross entropy on labels as they are given.
    Supervised { labels: Labels, schedule: Schedule },
}

impl Stage {
    pub fn title(&self) -> String {
        match self {
            Self::Supervised { labels: Labels::Noisy, .. } => "Learning from the layer",
            Self::Supervised { labels: Labels::Guidance, .. } => "Learning from reviewed text",
        }
        .to_owned()
    }

    /// The stage's cost, as the number of words that plain training would read in that time.
    pub fn work(&self, sizes: &Sizes) -> f64 {
        match self {
            Self::Supervised { labels, schedule } => {
                let words = match labels {
                    Labels::Noisy => sizes.noisy_words,
                    Labels::Guidance => sizes.guidance_words,
                };
                (words * schedule.epochs) as f64
            }
        }
    }

    pub fn reads_guidance(&self) -> bool {
        matches!(self, Self::Supervised { labels: Labels::Guidance, .. })
    }
}

pub fn plan(method: Method, settings: &Settings, sizes: &Sizes) -> Vec<Stage> {
    let supervised = |labels, epochs, batch, rate| {
        let (epochs, rate) = (settings.epochs.unwrap_or(epochs), settings.rate.unwrap_or(rate));
        Stage::Supervised { labels, schedule: Schedule { epochs, batch, rate, head_rate: 1e-3 } }
    };
    match method {
        Method::FineTune => {
            let batches = sizes.noisy_sentences.div_ceil(32).max(1);
            vec![supervised(Labels::Noisy, FINE_TUNE_STEPS.div_ceil(batches).min(10), 32, 3e-5)]
        }
        Method::GuidanceOnly => {
            let batches = sizes.guidance_sentences.div_ceil(8).max(1);
            vec![supervised(Labels::Guidance, (GUIDANCE_STEPS / batches).clamp(3, 20), 8, 4e-5)]
        }
    }
}
