//! What the training loop is given to teach.

use std::rc::Rc;

use tch::Tensor;

use super::{Targets, loss};
use crate::Result;
use crate::corpus::Corpus;
use crate::model::{Dropout, Input, Parameter, Tagger, Weights};

pub(crate) trait Lesson {
    fn parameters(&self) -> &[Rc<Parameter>];

    /// How many examples there are.
    fn examples(&self) -> usize;

    /// An example's size in memory.
    fn subwords(&self, example: usize) -> usize;

    /// The share of a batch's loss that falls to a part of it. The parts' shares add up.
    fn loss(&self, part: &[usize], batch: &[usize], dropout: &Dropout) -> Tensor;

    /// Called before each step, counted from 0, with the batch that it will take.
    fn prepare(&mut self, _step: usize, _batch: &[usize]) -> Result<()> {
        Ok(())
    }

    /// Whatever [`Self::prepare`] has changed and a resumed run will need.
    fn save(&self) -> Weights {
        Weights::default()
    }

    fn restore(&mut self, _saved: &Weights) -> Result<()> {
        Ok(())
    }
}

/// Teaches a tagger to meet targets. The examples are the corpus's windows.
pub(crate) struct Tagging<'a> {
    pub(crate) tagger: &'a Tagger,
    pub(crate) corpus: &'a Corpus,
    pub(crate) targets: Targets,
}

impl<'a> Tagging<'a> {
    pub(crate) fn new(tagger: &'a Tagger, corpus: &'a Corpus, targets: Targets) -> Self {
        Self { tagger, corpus, targets }
    }
}

impl Lesson for Tagging<'_> {
    fn parameters(&self) -> &[Rc<Parameter>] {
        &self.tagger.parameters
    }

    fn examples(&self) -> usize {
        self.corpus.inputs.len()
    }

    fn subwords(&self, example: usize) -> usize {
        self.corpus.inputs[example].ids.len()
    }

    fn loss(&self, part: &[usize], batch: &[usize], dropout: &Dropout) -> Tensor {
        let inputs: Vec<&Input> = part.iter().map(|&it| &self.corpus.inputs[it]).collect();
        let logits = self.tagger.logits(&inputs, dropout);
        let targets = self.targets.select(&self.corpus.rows(part), logits.device());
        let weights = self.targets.weights.index_select(0, &self.corpus.rows(batch));
        let totals = weights.sum_dim_intlist(0, false, None).clamp_min(1.0).to(logits.device());
        (loss::cross_entropy(&logits, &targets) * targets.weights / totals).sum(None)
    }

    fn save(&self) -> Weights {
        self.targets.save()
    }

    fn restore(&mut self, saved: &Weights) -> Result<()> {
        self.targets.restore(saved)
    }
}
