//! The text that a run learns from.

use std::path::Path;

use dateline_engine::{Labels, Sentence, Sizes, Train};

use crate::corpus::{Corpus, sample};
use crate::model::Base;
use crate::train::Targets;
use crate::{Error, Link, Result};

/// A run's sentences, before a model has been fetched to split them.
pub(super) struct Sentences {
    noisy: Vec<Sentence>,
    guidance: Vec<Sentence>,
}

impl Sentences {
    /// Reads what the method uses, and refuses if that gives it nothing to learn from.
    pub(super) fn read(task: &Train, link: &Link) -> Result<Self> {
        let (method, settings) = (task.method.name(), &task.settings);
        let read = |needed: bool, path: &Path, lack: String| {
            if !needed {
                return Ok(Vec::new());
            }
            let (kept, total) = sample(path, task.types.len(), settings.max_words, settings.seed)?;
            if kept.iter().all(|sentence| sentence.names.is_empty()) {
                return Err(Error::Refused(lack));
            }
            let words: usize = kept.iter().map(|sentence| sentence.words.len()).sum();
            if words < total {
                link.note(format!("Training on a random sample of {words} of the {total} words"));
            }
            Ok(kept)
        };
        let no_names = "there are no names to learn from. Pre-annotate the archive, or import \
                        annotations, and then train";
        let no_guidance = format!(
            "{method} learns from reviewed text, and there is none with a name in it. Review some \
             passages as guidance, and then train"
        );
        Ok(Self {
            guidance: read(task.method.needs_guidance(), &task.guidance, no_guidance)?,
            noisy: read(task.method.needs_noisy_labels(), &task.noisy, no_names.to_owned())?,
        })
    }

    pub(super) fn encode(self, base: &Base, types: usize) -> Result<Data> {
        let noisy_examples = count(self.noisy.iter(), types);
        let examples = count(self.noisy.iter().chain(&self.guidance), types);
        let (noisy, guidance) = (base.corpus(self.noisy)?, base.corpus(self.guidance)?);
        Ok(Data { noisy, guidance, examples, noisy_examples })
    }
}

pub(super) struct Data {
    pub(super) noisy: Corpus,
    pub(super) guidance: Corpus,
    /// How many names of each type there are in all.
    pub(super) examples: Vec<usize>,
    /// Kept apart, so that stages on noisy labels alone do not depend on the guidance.
    noisy_examples: Vec<usize>,
}

impl Data {
    pub(super) fn labelled(&self, labels: Labels) -> (&Corpus, Targets) {
        match labels {
            Labels::Noisy => (&self.noisy, Targets::given(&self.noisy, &self.noisy_examples)),
            Labels::Guidance => (&self.guidance, Targets::given(&self.guidance, &self.examples)),
        }
    }

    pub(super) fn sizes(&self) -> Sizes {
        Sizes {
            noisy_sentences: self.noisy.sentences.len(),
            noisy_words: self.noisy.words(),
            guidance_sentences: self.guidance.sentences.len(),
            guidance_words: self.guidance.words(),
            guidance_names: self.guidance.sentences.iter().map(|it| it.names.len()).sum(),
        }
    }
}

fn count<'a>(sentences: impl Iterator<Item = &'a Sentence>, types: usize) -> Vec<usize> {
    let mut counts = vec![0; types];
    sentences.flat_map(|sentence| &sentence.names).for_each(|name| counts[name.class] += 1);
    counts
}
