//! The options of the neural methods.

use dateline_workflow::neural::{DEFAULT_MODEL, Device, Hardware, Options, Settings};

#[derive(clap::Args)]
#[command(next_help_heading = "Neural methods")]
pub(crate) struct Choices {
    /// The RoBERTa, XLM-R or BERT checkpoint to start from: a folder, or a name on huggingface.co
    #[arg(long, value_name = "MODEL", default_value = DEFAULT_MODEL)]
    encoder: String,
    /// Passes over the text in every stage [default: each stage's own]
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// The encoder's peak learning rate in every stage [default: each stage's own]
    #[arg(long, value_name = "RATE")]
    learning_rate: Option<f64>,
    /// Past this many words of the layer, learn from a random sample of its sentences
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_words)]
    max_words: usize,
    /// Leave the embeddings and this many lower layers as they are, which is faster
    #[arg(long, value_name = "N")]
    frozen_layers: Option<usize>,
    /// auto, cpu, cuda or mps
    #[arg(long, default_value = "auto")]
    device: Device,
}

impl Choices {
    pub(crate) fn options(self) -> Options {
        let settings = Settings {
            model: self.encoder,
            epochs: self.epochs,
            rate: self.learning_rate,
            max_words: self.max_words,
            frozen_layers: self.frozen_layers,
            ..Settings::default()
        };
        Options { settings, hardware: Hardware { device: self.device, ..Hardware::default() } }
    }
}
