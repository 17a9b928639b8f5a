//! Likely errors in a layer, worst first.

use dateline_core::{Annotation, Review, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// The layer's name, or `None` if it missed one.
    pub name: Option<Annotation>,
    /// What should stand there, or `None` if nothing should.
    pub fix: Option<Annotation>,
    /// From 0 to 1. It orders the list, and is no probability.
    pub score: f32,
    pub reason: String,
}

impl Suspect {
    pub fn span(&self) -> Span {
        self.name.or(self.fix).map(|name| name.span).unwrap_or_default()
    }

    /// Whether the reader has had a say about these words.
    pub(crate) fn is_settled_by(&self, review: &Review) -> bool {
        let span = self.span();
        !review.ranges_over(span).is_empty()
            || review.names().iter().chain(review.rejected()).any(|name| name.span.overlaps(span))
    }
}
