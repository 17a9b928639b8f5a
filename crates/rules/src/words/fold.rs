//! The spelling by which words are compared: no case, no accents, no long s.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// A folded word or phrase. At 64 bits two different ones do not meet in practice, so tables keep
/// no strings and load quickly.
pub(crate) type Key = u64;

pub(crate) fn key(folded: &[u8]) -> Key {
    let mut hasher = FxHasher::default();
    hasher.write(folded);
    hasher.finish()
}

/// The key of a phrase followed by one more word.
pub(crate) fn chain(phrase: Key, word: Key) -> Key {
    (phrase.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

/// Replaces `folded` with the letters and digits of `word`, so that whatever broke the word is gone.
pub(crate) fn fold(word: &str, folded: &mut Vec<u8>) {
    folded.clear();
    for c in word.chars() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase() as u8);
        } else if !c.is_ascii() {
            decompose_compatible(c, |part| push_letter(part, folded));
        }
    }
}

fn push_letter(c: char, folded: &mut Vec<u8>) {
    // Latin, Greek and Cyrillic accents go. The marks of other scripts are vowels, and stay.
    if matches!(c, '\u{300}'..='\u{36f}') || !c.is_alphanumeric() && !is_combining_mark(c) {
        return;
    }
    for lower in c.to_lowercase() {
        match lower {
            'æ' => folded.extend(b"ae"),
            'œ' => folded.extend(b"oe"),
            'ß' => folded.extend(b"ss"),
            _ => folded.extend(lower.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

pub(crate) fn word_key(word: &str, scratch: &mut Vec<u8>) -> Key {
    fold(word, scratch);
    key(scratch)
}

/// The one mark that stands for all the ways of printing it.
pub(crate) fn plain_mark(mark: char) -> char {
    match mark {
        '‐' | '‑' | '⸗' => '-',
        '–' | '―' | '−' => '—',
        '‘' | '’' | '`' | '´' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        _ => mark,
    }
}

pub(crate) fn mark_key(mark: char) -> Key {
    chain(1, Key::from(mark))
}
