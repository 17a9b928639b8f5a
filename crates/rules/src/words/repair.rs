//! Reads an unknown word as the known one that OCR probably mistook.

use super::fold::{fold, key};
use super::{Class, Reader, Word};

/// A confusion of letters: OCR wrote `seen` for `meant`.
#[derive(Clone, Debug)]
pub(crate) struct Misreading {
    pub seen: Vec<u8>,
    pub meant: Vec<u8>,
}

impl Misreading {
    /// A long s is read as f however good the OCR is.
    fn is_long_s(&self) -> bool {
        self.seen == b"f" && self.meant == b"s"
    }
}

/// Shorter words are too often one letter from some other word.
const SHORTEST: usize = 4;
const SHORTEST_IN_CLEAN_TEXT: usize = 9;
const LONGEST: usize = 24;
/// The lists are so long that only a word of this length is unlikely to hit one by chance.
const SHORTEST_NAME: usize = 6;
/// A text counts as damaged when one word in this many is unknown. Clean English stays well below.
const DAMAGED: usize = 25;

pub(super) fn repair(text: &str, words: &mut [Word], reader: &Reader) {
    let small = words.iter().filter(|word| word.is(Class::Lowercase));
    let (all, unknown) = small
        .fold((0, 0), |(all, unknown), word| (all + 1, unknown + usize::from(!word.is_known())));
    let damaged = unknown * DAMAGED > all && unknown > 2;
    words.iter_mut().for_each(|word| word.classes.add_if(Class::Damaged, damaged));
    let (mut folded, mut attempt) = (Vec::new(), Vec::new());
    for word in words.iter_mut().filter(|word| word.is(Class::Word) && !word.is_known()) {
        fold(word.span.of(text), &mut folded);
        let suspect = damaged || word.is(Class::Garbled) || folded.len() >= SHORTEST_IN_CLEAN_TEXT;
        let likely = reader.misreadings.iter().filter(|m| suspect || m.is_long_s());
        if (SHORTEST..=LONGEST).contains(&folded.len())
            && let Some(repaired) = first_known(word, &folded, likely, &mut attempt, reader)
        {
            *word = repaired;
        }
    }
}

/// Tries each misreading at one place, and from that place to the end, as in "Maffachufetts".
fn first_known<'a>(
    word: &Word,
    folded: &[u8],
    misreadings: impl Iterator<Item = &'a Misreading>,
    attempt: &mut Vec<u8>,
    reader: &Reader,
) -> Option<Word> {
    let may_be_name = word.is(Class::Capitalised) && folded.len() >= SHORTEST_NAME;
    let known = |attempt: &[u8]| {
        let key = key(attempt);
        let found = super::lexicon::lexeme(key).is_some()
            || may_be_name && reader.lists.entry(key).is_listed();
        found.then(|| {
            let mut repaired = Word { key, ..*word };
            repaired.look_up(&reader.lists);
            repaired
        })
    };
    for Misreading { seen, meant } in misreadings {
        let is_at = |at: &usize| folded[*at] == seen[0] && folded[*at..].starts_with(seen);
        for first in (0..folded.len()).filter(is_at) {
            attempt.clear();
            let mut copied = 0;
            for at in (first..folded.len()).filter(is_at) {
                let Some(between) = folded.get(copied..at) else { continue };
                attempt.extend(between);
                attempt.extend(meant);
                let kept = attempt.len();
                copied = at + seen.len();
                attempt.extend(&folded[copied..]);
                if let Some(repaired) = known(attempt) {
                    return Some(repaired);
                }
                attempt.truncate(kept);
            }
        }
    }
    None
}
