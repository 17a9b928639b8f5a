//! How one layer departs from another: a noisy layer from reviewed text, or one reader from a second.

use dateline_core::Annotation;

use crate::counts::share;
use crate::{Counts, Outcome, Pair, align};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoiseProfile {
    pub correct: u64,
    pub span: u64,
    pub category: u64,
    pub missed: u64,
    pub spurious: u64,
}

impl NoiseProfile {
    /// Adds one passage.
    pub fn add(&mut self, reference: &[Annotation], layer: &[Annotation]) {
        for pair in align(reference, layer) {
            self.add_pair(&pair);
        }
    }

    pub fn add_pair(&mut self, pair: &Pair) {
        *match pair.outcome() {
            Outcome::Correct => &mut self.correct,
            Outcome::Span => &mut self.span,
            Outcome::Category => &mut self.category,
            Outcome::Missed => &mut self.missed,
            Outcome::Spurious => &mut self.spurious,
        } += 1;
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        match outcome {
            Outcome::Correct => self.correct,
            Outcome::Span => self.span,
            Outcome::Category => self.category,
            Outcome::Missed => self.missed,
            Outcome::Spurious => self.spurious,
        }
    }

    /// An outcome as a share of the reference's names; for spurious names, of the layer's.
    pub fn share(&self, outcome: Outcome) -> f64 {
        let counts = self.counts();
        let whole = if outcome == Outcome::Spurious { counts.predicted } else { counts.gold };
        share(self.count(outcome), whole)
    }

    /// The strict counts.
    pub fn counts(&self) -> Counts {
        let paired = self.correct + self.span + self.category;
        Counts {
            gold: paired + self.missed,
            predicted: paired + self.spurious,
            correct: self.correct,
        }
    }

    /// The strict counts if every error of one kind were put right.
    pub fn mended(&self, outcome: Outcome) -> Counts {
        let (mut counts, errors) = (self.counts(), self.count(outcome));
        match outcome {
            Outcome::Correct => {}
            Outcome::Span | Outcome::Category => counts.correct += errors,
            Outcome::Missed => counts += Counts { gold: 0, predicted: errors, correct: errors },
            Outcome::Spurious => counts.predicted -= errors,
        }
        counts
    }

    /// Agreement between two layers, as strict F1. It is the same whichever is the reference, and
    /// needs no count of the words that neither marked, which kappa would.
    pub fn agreement(&self) -> f64 {
        self.counts().f1()
    }
}
