//! Finds a phrase in running text, in any of the spellings given for each of its words.

use dateline_core::Span;
use rustc_hash::FxHashSet;
use unicode_normalization::char::is_combining_mark;

use crate::fold::{fold, is_indexed};

/// The runs of letters and digits in a text.
pub fn words(text: &str) -> impl Iterator<Item = Span> + Clone + '_ {
    let belongs = |c: char| {
        c.is_ascii_alphanumeric() || !c.is_ascii() && (c.is_alphanumeric() || is_combining_mark(c))
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(belongs)?;
        at = text[start..].find(|c| !belongs(c)).map_or(text.len(), |length| start + length);
        Some(Span::from(start..at))
    })
}

pub struct Phrase {
    /// The folded spellings of each word.
    words: Vec<FxHashSet<String>>,
    /// The first spelling of each. Only these are looked for across a line break, or “German” and “I” would be Germany.
    own: Vec<String>,
    /// A word of a script that may have no spaces, which is then found inside longer runs too.
    inside: Option<String>,
    /// Which bytes a match can start with, to pass over most words without folding them.
    openers: [bool; 256],
}

impl Phrase {
    pub fn new(spellings: Vec<Vec<String>>) -> Self {
        let inside = match &spellings[..] {
            [only] => only.first().filter(|word| !is_indexed(word)).cloned(),
            _ => None,
        };
        let mut openers = std::array::from_fn(|byte| byte >= 128);
        for byte in
            spellings.first().into_iter().flatten().filter_map(|spelling| spelling.bytes().next())
        {
            (openers[usize::from(byte)], openers[usize::from(byte.to_ascii_uppercase())]) =
                (true, true);
        }
        let own =
            spellings.iter().map(|forms| forms.first().cloned().unwrap_or_default()).collect();
        Self {
            own,
            words: spellings.into_iter().map(FxHashSet::from_iter).collect(),
            inside,
            openers,
        }
    }

    /// Every match, in order. A word broken over two lines matches as if it were whole.
    pub fn find(&self, text: &str) -> Vec<Span> {
        if let Some(word) = &self.inside {
            return text
                .match_indices(word.as_str())
                .map(|(at, _)| Span::from(at..at + word.len()))
                .collect();
        }
        let words: Vec<Span> = words(text).collect();
        let (mut found, mut index, mut scratch) = (Vec::new(), 0, String::new());
        while let Some(first) = words.get(index) {
            let opens = self.openers[usize::from(text.as_bytes()[first.start as usize])];
            match opens.then(|| self.length(text, &words[index..], &mut scratch)).flatten() {
                Some(length @ 1..) => {
                    found.push(first.join(words[index + length - 1]));
                    index += length;
                }
                _ => index += 1,
            }
        }
        found
    }

    /// How many of the text's words the phrase takes, if it starts at the first.
    fn length(&self, text: &str, words: &[Span], folded: &mut String) -> Option<usize> {
        let append = |folded: &mut String, word: &str| {
            if word.is_ascii() {
                folded.push_str(word);
                folded.make_ascii_lowercase();
            } else {
                folded.push_str(&fold(word));
            }
        };
        self.words.iter().zip(&self.own).try_fold(0, |taken, (spellings, own)| {
            let word = words.get(taken)?;
            folded.clear();
            append(folded, word.of(text));
            let whole = spellings.contains(folded.as_str());
            let rest = words
                .get(taken + 1)
                .filter(|rest| is_break(Span::new(word.end, rest.start).of(text)));
            let mended = rest.is_some_and(|rest| {
                append(folded, rest.of(text));
                folded == own
            });
            (mended || whole).then_some(taken + 1 + usize::from(mended))
        })
    }
}

/// Whether the text between two words is one line break, with or without a hyphen.
fn is_break(gap: &str) -> bool {
    gap != " "
        && matches!(
            gap.trim_start_matches(['-', '¬', '\u{ad}']).trim_matches(' '),
            "\n" | "\r\n" | "\r"
        )
}
