//! Where a layer disagrees with itself: the same words marked one way here and another way elsewhere.

use std::hash::{Hash, Hasher};

use dateline_core::{Annotation, LabelId, Span};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::hash_lowercase;

const MOST_WORDS: usize = 8;
/// A reader's decision counts for this many of a machine's.
const READERS_WEIGHT: u32 = 5;

/// A run of tokens, and the names in it in reading order.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: &'a [Span],
    pub names: &'a [Annotation],
}

/// Stands for a run of words, whatever their case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wording(u64);

impl Wording {
    fn and(self, word: &str) -> Self {
        let mut hasher = FxHasher::with_seed(self.0 as usize);
        hash_lowercase(word, &mut hasher);
        ' '.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// A place where some name's words stand.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub span: Span,
    /// What is marked there: these very words, a part of them, or nothing.
    pub name: Option<Annotation>,
    pub wording: Wording,
    pub is_capitalised: bool,
}

#[derive(Default)]
struct Tally {
    marked: Vec<(LabelId, u32)>,
    /// The reader's part in `marked`, or against it, beyond the machine's own count.
    rulings: Vec<(Option<LabelId>, u32)>,
    unmarked: u32,
    partly_marked: u32,
    in_small_letters: u32,
}

/// What the rest of the archive says should stand at an occurrence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precedent {
    /// `None` if the words are usually no name.
    pub label: Option<LabelId>,
    /// How many places have it so, of how many that have the words.
    pub places: (u32, u32),
    pub by_reader: bool,
    /// From 0 to 1, and low where there are few places to go by.
    pub strength: f32,
}

#[derive(Default)]
pub struct Usage {
    tallies: FxHashMap<Wording, Tally>,
    /// The first words of every name, so that a search stops as soon as it cannot match.
    openings: FxHashSet<Wording>,
}

fn add<T: PartialEq>(counts: &mut Vec<(T, u32)>, key: T) {
    match counts.iter_mut().find(|(known, _)| *known == key) {
        Some((_, count)) => *count += 1,
        None => counts.push((key, 1)),
    }
}

fn count(mut counts: impl Iterator<Item = (Option<LabelId>, u32)>, label: Option<LabelId>) -> u32 {
    counts.find(|(known, _)| *known == label).map_or(0, |(_, count)| count)
}

impl Sentence<'_> {
    fn words(&self, span: Span) -> impl Iterator<Item = &str> {
        let first = self.tokens.partition_point(|token| token.end <= span.start);
        self.tokens[first..]
            .iter()
            .take_while(move |token| token.start < span.end)
            .map(|token| token.of(self.text))
    }

    /// Some words as a place to ask about, where `name` is what is marked there.
    pub fn occurrence(&self, span: Span, name: Option<Annotation>) -> Occurrence {
        let is_capitalised =
            span.of(self.text).contains(|c: char| !c.is_lowercase() && c.is_alphanumeric());
        Occurrence { span, name, wording: self.wording(span), is_capitalised }
    }

    pub fn wording(&self, span: Span) -> Wording {
        self.words(span).fold(Wording::default(), Wording::and)
    }
}

impl Usage {
    /// The first pass: counts the names that are marked.
    pub fn learn(&mut self, sentence: Sentence<'_>) {
        for name in sentence.names {
            add(&mut self.tally(sentence, name.span).marked, name.label);
        }
    }

    /// Notes that a reader gave some words a type, or said that they are no name.
    pub fn learn_ruling(&mut self, sentence: Sentence<'_>, span: Span, label: Option<LabelId>) {
        add(&mut self.tally(sentence, span).rulings, label);
    }

    fn tally(&mut self, sentence: Sentence<'_>, span: Span) -> &mut Tally {
        let mut wording = Wording::default();
        for word in sentence.words(span) {
            wording = wording.and(word);
            self.openings.insert(wording);
        }
        self.tallies.entry(wording).or_default()
    }

    /// The second pass: the names of a sentence, and the places where a name's words stand without being it.
    pub fn occurrences(&self, sentence: Sentence<'_>) -> Vec<Occurrence> {
        let Sentence { text, tokens, names } = sentence;
        let mut found: Vec<_> =
            names.iter().map(|&name| sentence.occurrence(name.span, Some(name))).collect();
        let mut index = 0;
        while index < tokens.len() {
            let (mut wording, mut longest) = (Wording::default(), None);
            for (length, token) in (1..).zip(&tokens[index..]).take(MOST_WORDS) {
                wording = wording.and(token.of(text));
                if !self.openings.contains(&wording) {
                    break;
                }
                longest = self
                    .tallies
                    .contains_key(&wording)
                    .then_some((length, tokens[index].join(*token)))
                    .or(longest);
            }
            let Some((length, span)) = longest else {
                index += 1;
                continue;
            };
            let near = &names[names.partition_point(|name| name.span.end <= span.start)..];
            match near.iter().take_while(|name| name.span.start < span.end).collect::<Vec<_>>()[..]
            {
                [] => found.push(sentence.occurrence(span, None)),
                [&part] if span.contains(part.span) && span != part.span => {
                    found.push(sentence.occurrence(span, Some(part)))
                }
                _ => {}
            }
            index += length;
        }
        found
    }

    pub fn count(&mut self, occurrence: &Occurrence) {
        let Some(tally) = self.tallies.get_mut(&occurrence.wording) else { return };
        match occurrence.name {
            None if occurrence.is_capitalised => tally.unmarked += 1,
            None => tally.in_small_letters += 1,
            Some(name) => tally.partly_marked += u32::from(name.span != occurrence.span),
        }
    }

    /// The commonest treatment of an occurrence's words, once every occurrence has been counted.
    pub fn precedent(&self, occurrence: &Occurrence) -> Option<Precedent> {
        let tally = self.tallies.get(&occurrence.wording)?;
        if occurrence.name.is_none() && !occurrence.is_capitalised {
            return None;
        }
        let plain = tally.unmarked + tally.in_small_letters;
        let machine =
            tally.marked.iter().map(|&(label, count)| (Some(label), count)).chain([(None, plain)]);
        let rulings = tally.rulings.iter().copied();
        let weight =
            |label| count(machine.clone(), label) + READERS_WEIGHT * count(rulings.clone(), label);
        let label = machine
            .clone()
            .chain(rulings.clone())
            .map(|(label, _)| label)
            .max_by_key(|&label| weight(label))?;
        let places = machine.clone().map(|(_, count)| count).sum::<u32>() + tally.partly_marked;
        let all = places + READERS_WEIGHT * rulings.clone().map(|(_, count)| count).sum::<u32>();
        Some(Precedent {
            label,
            places: (count(machine.clone(), label), places),
            by_reader: count(rulings.clone(), label) > 0,
            strength: weight(label) as f32 / (all + 1) as f32,
        })
    }
}
