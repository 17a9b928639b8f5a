//! The names that an archive prints whole, by which its broken ones are mended.

use dateline_core::Span;
use rustc_hash::FxHashSet;

use super::atoms::{Atom, Gap, atoms};
use super::fold::{Key, word_key};

/// Capitalised words seen inside a line, where no line break can have cut them.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary(FxHashSet<Key>);

impl Vocabulary {
    pub fn of(text: &str) -> Self {
        Self::of_atoms(text, &atoms(text, Span::from(0..text.len()), std::iter::empty()))
    }

    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(super) fn of_atoms(text: &str, atoms: &[Atom]) -> Self {
        let mut scratch = Vec::new();
        let whole = atoms.windows(2).filter(|pair| {
            pair[0].first.is_uppercase() && pair[0].span.len() > 3 && pair[1].gap != Gap::Line
        });
        Self(whole.map(|pair| word_key(pair[0].span.of(text), &mut scratch)).collect())
    }

    pub(super) fn has(&self, word: Key) -> bool {
        self.0.contains(&word)
    }
}
