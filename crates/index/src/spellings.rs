//! The distinct spellings of an archive's names. Case, accents and line breaks do not make a new one.

use std::hash::BuildHasher;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::fold;

/// Small words that stand inside names, and so are not the rest of a broken word.
#[rustfmt::skip]
const PARTICLES: [&str; 22] = [
    "of", "the", "and", "for", "on", "upon", "de", "del", "der", "du", "la", "le", "van", "von", "bin", "binti",
    "street", "road", "river", "county", "last", "next",
];
/// Stands in a spelling for a line break that may have cut a word in two.
const BREAK: char = '\n';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpellingId(pub(crate) u32);

/// A name as it stands in the text, with its white space made regular.
pub struct Printed {
    text: String,
    key: String,
}

impl Printed {
    pub fn new(name: &str) -> Self {
        let mut text = String::with_capacity(name.len());
        let mut end = 0;
        for word in name.split_whitespace() {
            let start = word.as_ptr() as usize - name.as_ptr() as usize;
            if !text.is_empty() {
                let capitals = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase);
                let goes_on = word.starts_with(char::is_lowercase)
                    || capitals(word) && word.starts_with(char::is_alphabetic);
                let open = text.ends_with(|c: char| c.is_alphabetic() || is_hyphen(c));
                let broken = open
                    && name[end..start].contains(['\n', '\r'])
                    && (goes_on || text.ends_with(is_hyphen));
                text.push(if broken { BREAK } else { ' ' });
            }
            text.push_str(word);
            end = start + word.len();
        }
        Self { key: fold(&text), text }
    }
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '¬' | '\u{ad}')
}

#[derive(Default)]
pub(crate) struct Spellings {
    /// Each folded spelling, with the form that is shown.
    all: IndexMap<Box<str>, Box<str>, FxBuildHasher>,
    /// For each spelling, itself, unless it has a line break that is read one way or the other. Every
    /// mention is looked up here, so it is kept apart, where it fits the processor's cache.
    whole: Vec<SpellingId>,
    /// Hashes of the words that some name prints whole.
    whole_words: FxHashSet<u64>,
    broken: Vec<SpellingId>,
}

impl Spellings {
    pub(crate) fn add(&mut self, Printed { text, key }: Printed) -> SpellingId {
        if let Some((index, _, known)) = self.all.get_full_mut(key.as_str()) {
            // A headline's capitals give way to the spelling of running text.
            if !known.contains(char::is_lowercase) && text.contains(char::is_lowercase) {
                *known = text.into();
            }
            return SpellingId(index as u32);
        }
        let id = SpellingId(self.all.len() as u32);
        if key.contains(BREAK) {
            self.broken.push(id);
        } else {
            self.whole_words.extend(
                key.split(|c: char| !c.is_alphanumeric()).map(|word| FxBuildHasher.hash_one(word)),
            );
        }
        self.all.insert(key.into(), text.into());
        self.whole.push(id);
        id
    }

    /// Decides, for each spelling with a line break, whether the break parts two words or cuts one.
    pub(crate) fn mend(&mut self) {
        for id in std::mem::take(&mut self.broken) {
            let mut pieces = self.shown(id).split(BREAK);
            let first = pieces.next().unwrap_or_default().to_owned();
            let mended = pieces.fold(first, |left, right| self.join(&left, right));
            self.whole[id.0 as usize] = self.add(Printed::new(&mended));
        }
    }

    fn join(&self, left: &str, right: &str) -> String {
        let stem = left.trim_end_matches(is_hyphen);
        let head = stem.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let tail = right.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let known =
            |word: &str| self.whole_words.contains(&FxBuildHasher.hash_one(fold(word).as_str()));
        let fragment =
            tail.starts_with(char::is_lowercase) && !known(tail) && !PARTICLES.contains(&tail);
        let hyphenated = stem.len() < left.len();
        if known(&format!("{head}{tail}"))
            || fragment && (hyphenated || head.starts_with(char::is_uppercase))
        {
            format!("{stem}{right}")
        } else {
            format!("{left}{}{right}", if hyphenated { "" } else { " " })
        }
    }

    pub(crate) fn whole(&self, id: SpellingId) -> SpellingId {
        self.whole[id.0 as usize]
    }

    pub(crate) fn shown(&self, id: SpellingId) -> &str {
        &self.all[id.0 as usize]
    }

    pub(crate) fn key(&self, id: SpellingId) -> &str {
        self.all.get_index(id.0 as usize).map_or("", |(key, _)| key)
    }

    pub(crate) fn find(&self, printed: &str) -> Option<SpellingId> {
        self.all.get_index_of(Printed::new(printed).key.as_str()).map(|at| self.whole[at])
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }
}
