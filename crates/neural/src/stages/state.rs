//! What one stage hands to the next.

use super::run::Run;
use crate::Result;
use crate::model::{Tagger, Weights, export};

#[derive(Default)]
pub(super) struct State {
    pub(super) tagger: Option<Tagger>,
}

impl State {
    /// The tagger so far, or a new one.
    pub(super) fn tagger(&mut self, run: &Run) -> Result<&Tagger> {
        let tagger = self.tagger.take().map_or_else(|| run.design.fresh(run.seed()), Ok)?;
        Ok(self.tagger.insert(tagger))
    }

    pub(super) fn save(&self) -> Weights {
        let mut saved = Weights::default();
        if let Some(tagger) = &self.tagger {
            saved.put_group("tagger", export(&tagger.parameters));
        }
        saved
    }

    pub(super) fn restore(saved: &Weights, run: &Run) -> Result<Self> {
        Ok(Self { tagger: Some(run.design.load(&saved.group("tagger"))?) })
    }
}
