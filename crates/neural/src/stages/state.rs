//! What one stage hands to the next.

use std::rc::Rc;

use tch::Tensor;

use super::co_training::Pseudo;
use super::run::Run;
use crate::discriminator::Discriminator;
use crate::model::{Tagger, Weights, export};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct State<'a> {
    pub(super) tagger: Option<Tagger>,
    discriminator: Option<Discriminator<'a>>,
    /// The sum of the warm start's beliefs so far.
    pub(super) ensemble: Option<Tensor>,
    /// What the default method's discriminator believes of the noisy text.
    pub(super) verdicts: Option<Tensor>,
    /// The names that the discriminator is to learn from next.
    pub(super) selected: Vec<Pseudo>,
}

impl<'a> State<'a> {
    /// The tagger so far, or a new one.
    pub(super) fn tagger(&mut self, run: &Run) -> Result<&Tagger> {
        let tagger = self.tagger.take().map_or_else(|| run.design.fresh(run.seed()), Ok)?;
        Ok(self.tagger.insert(tagger))
    }

    /// The discriminator so far, or a new one.
    pub(super) fn discriminator(&mut self, run: &Run<'a>) -> Result<&Discriminator<'a>> {
        let discriminator = self.discriminator.take().map_or_else(|| self.load(run, None), Ok)?;
        Ok(self.discriminator.insert(discriminator))
    }

    fn load(&self, run: &Run<'a>, saved: Option<Weights>) -> Result<Discriminator<'a>> {
        let prompter =
            run.prompter.ok_or_else(|| Error::Torch("it has no discriminator".into()))?;
        let weights = saved.map_or_else(|| prompter.pretrained(), Ok)?;
        let shared = self.tagger.as_ref().filter(|_| run.task.settings.variant.shared_encoder);
        let shared = shared.map(|tagger| Rc::clone(&tagger.encoder));
        Discriminator::load(prompter, &weights, shared, (run.design.compute, run.design.frozen))
    }

    pub(super) fn save(&self) -> Weights {
        let mut saved = Weights::default();
        if let Some(tagger) = &self.tagger {
            saved.put_group("tagger", export(&tagger.parameters));
        }
        if let Some(discriminator) = &self.discriminator {
            saved.put_group("discriminator", export(discriminator.parameters()));
        }
        self.ensemble.iter().for_each(|sum| saved.insert("ensemble", sum));
        self.verdicts.iter().for_each(|beliefs| saved.insert("verdicts", beliefs));
        if !self.selected.is_empty() {
            saved.insert("selected", &Pseudo::save(&self.selected));
        }
        saved
    }

    pub(super) fn restore(saved: &Weights, run: &Run<'a>) -> Result<Self> {
        let group = |name| Some(saved.group(name)).filter(|weights| !weights.is_empty());
        let mut state = Self {
            tagger: group("tagger").map(|weights| run.design.load(&weights)).transpose()?,
            discriminator: None,
            ensemble: saved.find("ensemble").map(Tensor::shallow_clone),
            verdicts: saved.find("verdicts").map(Tensor::shallow_clone),
            selected: saved.find("selected").map_or(Ok(Vec::new()), Pseudo::restore)?,
        };
        state.discriminator =
            group("discriminator").map(|it| state.load(run, Some(it))).transpose()?;
        Ok(state)
    }
}
