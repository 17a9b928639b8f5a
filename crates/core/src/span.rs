//! Ranges of a document's text.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A UTF-8 byte range of one revision of a document's text. The end is exclusive.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub const fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The text under this span, or nothing if the span does not fit `text`.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }

    /// Whether the span covers at least one character of `text` and cuts none in two.
    pub fn fits(self, text: &str) -> bool {
        !self.of(text).is_empty()
    }

    pub const fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that covers both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The span without white space at either end, or `None` if nothing is left.
    pub fn trim(self, text: &str) -> Option<Self> {
        let covered = self.of(text);
        let start = self.start + (covered.len() - covered.trim_start().len()) as u32;
        let trimmed = Self::new(start, start + covered.trim().len() as u32);
        (!trimmed.is_empty()).then_some(trimmed)
    }
}

/// Offsets fit `u32` because a document is at most [`crate::MAX_DOCUMENT_BYTES`] long.
impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        let offset = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
        Self::new(offset(range.start), offset(range.end))
    }
}
