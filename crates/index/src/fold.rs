//! The form in which words are compared.

use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case, without the accents of Latin letters. The project's word index folds in the same way.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut latin = false;
    let kept = text.nfd().flat_map(char::to_lowercase).filter_map(|c| {
        let c = match c {
            'ſ' => 's',
            'ς' => 'σ',
            c => c,
        };
        if is_combining_mark(c) {
            return (!latin).then_some(c);
        }
        latin = c.is_ascii();
        Some(c)
    });
    kept.nfc().collect()
}

/// Whether the word index holds this folded word as one term. It cuts other scripts at their vowel signs,
/// or not at all where they have no spaces, so those are searched for in the text itself.
pub fn is_indexed(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() && c < '\u{530}' && !is_combining_mark(c))
}

/// Feeds a word to a hasher in small letters.
pub fn hash_lowercase(word: &str, hasher: &mut impl Hasher) {
    if word.is_ascii() {
        word.bytes().for_each(|byte| char::from(byte.to_ascii_lowercase()).hash(hasher));
    } else {
        word.chars().flat_map(char::to_lowercase).for_each(|c| c.hash(hasher));
    }
}
