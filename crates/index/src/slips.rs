//! The ways in which OCR misreads a word.

use std::collections::BTreeSet;

/// Letters that look alike in worn type, folded. Each pair goes both ways.
#[rustfmt::skip]
const CONFUSIONS: [(&str, &str); 24] = [
    ("m", "rn"), ("m", "in"), ("m", "ni"), ("h", "li"), ("h", "b"), ("d", "cl"), ("w", "vv"), ("u", "ii"),
    ("n", "ii"), ("n", "ri"), ("n", "u"), ("e", "c"), ("e", "o"), ("c", "o"), ("a", "n"), ("i", "l"),
    ("i", "1"), ("l", "1"), ("o", "0"), ("s", "5"), ("s", "f"), ("t", "f"), ("y", "v"), ("g", "q"),
];

/// Shorter words have too many real neighbours for any one letter to be allowed to differ.
const SHORTEST_FOR_ANY_SLIP: usize = 5;
const SHORTEST_FOR_CONFUSION: usize = 4;
/// The number of spellings grows with the square of a word's length.
const LONGEST: usize = 30;

/// How one spelling could have come from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Only spaces and punctuation differ.
    Punctuation,
    /// Letters that OCR mistakes for each other.
    Confusion,
    /// A letter added, dropped or changed; two in a long name.
    Slip,
}

fn confusions(word: &str) -> impl Iterator<Item = String> + '_ {
    CONFUSIONS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(move |(from, to)| {
        word.match_indices(from)
            .map(move |(at, _)| [&word[..at], to, &word[at + from.len()..]].concat())
    })
}

/// The spellings that OCR might have made of a folded word. Numbers have none: 1904 is not 1905.
pub fn misreadings(word: &str) -> Vec<(String, Likeness)> {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    if !(SHORTEST_FOR_CONFUSION..=LONGEST).contains(&letters) || word.len() > 4 * LONGEST {
        return Vec::new();
    }
    let mut confused: BTreeSet<String> = confusions(word).collect();
    let mut slipped = BTreeSet::new();
    if letters >= SHORTEST_FOR_ANY_SLIP {
        confused.extend(confused.iter().flat_map(|once| confusions(once)).collect::<Vec<_>>());
        let alphabet: BTreeSet<char> = ('a'..='z').chain(word.chars()).collect();
        for (at, letter) in
            word.char_indices().map(|(at, c)| (at, c.len_utf8())).chain([(word.len(), 0)])
        {
            let (before, rest, after) = (&word[..at], &word[at..], &word[at + letter..]);
            slipped.insert(format!("{before}{after}"));
            slipped.extend(
                alphabet
                    .iter()
                    .flat_map(|c| [format!("{before}{c}{after}"), format!("{before}{c}{rest}")]),
            );
        }
    }
    slipped.retain(|spelling| !confused.contains(spelling));
    let confused = confused.into_iter().map(|spelling| (spelling, Likeness::Confusion));
    let slipped = slipped.into_iter().map(|spelling| (spelling, Likeness::Slip));
    confused.chain(slipped).filter(|(spelling, _)| spelling != word).collect()
}

/// Tells whether other folded names are likely to be variants of this one.
pub fn likeness(name: &str) -> impl Fn(&str) -> Option<Likeness> + use<> {
    fn bare(name: &str) -> impl Iterator<Item = char> + '_ {
        name.chars().filter(|c| c.is_alphanumeric())
    }
    // Which letters occur, as bits: a quick way to rule out nearly every other name.
    let mask = |name: &str| bare(name).fold(0u64, |mask, c| mask | 1 << (u32::from(c) % 64));
    let own: String = bare(name).collect();
    let (letters, own_mask): (Vec<char>, _) = (own.chars().collect(), mask(name));
    let comparable = letters.len() <= 4 * LONGEST;
    let confused: BTreeSet<String> =
        if comparable { confusions(&own).collect() } else { BTreeSet::new() };
    let slips = match letters.len() {
        ..SHORTEST_FOR_ANY_SLIP => 0,
        SHORTEST_FOR_ANY_SLIP..12 => 1,
        _ => 2,
    };
    let length = name.len();
    move |other| {
        if !comparable
            || other.len().abs_diff(length) > 4
            || (mask(other) ^ own_mask).count_ones() > 4
        {
            return None;
        }
        let other: String = bare(other).collect();
        let same_numbers = || other.matches(char::is_numeric).eq(own.matches(char::is_numeric));
        if other == own {
            (!own.is_empty()).then_some(Likeness::Punctuation)
        } else if letters.len() >= SHORTEST_FOR_CONFUSION && confused.contains(&other) {
            Some(Likeness::Confusion)
        } else {
            (within(&letters, &other.chars().collect::<Vec<_>>(), slips) && same_numbers())
                .then_some(Likeness::Slip)
        }
    }
}

/// Whether at most `edits` letters need be added, dropped or changed.
fn within(a: &[char], b: &[char], edits: u8) -> bool {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    match (&a[shared..], &b[shared..]) {
        ([], rest) | (rest, []) => rest.len() <= usize::from(edits),
        (a, b) => {
            edits > 0
                && [(&a[1..], &b[1..]), (&a[1..], b), (a, &b[1..])]
                    .iter()
                    .any(|(a, b)| within(a, b, edits - 1))
        }
    }
}
