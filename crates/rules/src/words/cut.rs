//! Joins atoms into words: abbreviations with their stops, O'Neill, 1,200, and broken words.

use std::cell::OnceCell;

use dateline_core::Span;

use super::atoms::{Atom, Gap, Spacing, atoms};
use super::fold::{chain, mark_key, word_key};
use super::lexicon::{Lexeme, Use};
use super::pos::Pos;
use super::{Class, Classes, Reader, Vocabulary, Word};

/// OCR can break a word over several short lines, but a longer chain is a table or noise.
const MOST_PIECES: usize = 4;

/// The words of a text, with an edge at both ends and between sentences.
pub(super) fn text_words(text: &str, atoms: &[Atom], reader: &Reader) -> Vec<Word> {
    let mut cutter = Cutter::new(text, atoms, Some(reader));
    let mut words = Vec::with_capacity(atoms.len() + atoms.len() / 8 + 2);
    words.push(Word::edge(0));
    while let Some(&atom) = atoms.get(cutter.at) {
        let last = words[words.len() - 1];
        // A source that does not know an abbreviation ends the sentence at its full stop.
        let given = atom.gap == Gap::Line && cutter.spacing.tokenised;
        if atom.opens_sentence && !last.is(Class::Edge) && (!last.is(Class::Dotted) || given) {
            words.push(Word::edge(atom.span.start));
        }
        let mut word = cutter.word(atom);
        word.classes.add_if(Class::Opening, atom.opens_sentence);
        word.classes.add_if(Class::LineStart, atom.gap == Gap::Line);
        words.push(word);
    }
    words.push(Word::edge(words[words.len() - 1].span.end));
    words
}

/// The words of an entry in a list. Any word may be an abbreviation here.
pub(crate) fn entry_words(entry: &str) -> Vec<Word> {
    let atoms = atoms(entry, Span::from(0..entry.len()), std::iter::empty());
    let mut cutter = Cutter::new(entry, &atoms, None);
    std::iter::from_fn(|| atoms.get(cutter.at).map(|&atom| cutter.word(atom))).collect()
}

struct Cutter<'a> {
    text: &'a str,
    atoms: &'a [Atom],
    at: usize,
    reader: Option<&'a Reader>,
    spacing: Spacing,
    own_vocabulary: OnceCell<Vocabulary>,
    scratch: Vec<u8>,
}

impl<'a> Cutter<'a> {
    fn new(text: &'a str, atoms: &'a [Atom], reader: Option<&'a Reader>) -> Self {
        let (own_vocabulary, scratch) = Default::default();
        let spacing = reader.map(|_| Spacing::of(atoms)).unwrap_or_default();
        Self { text, atoms, at: 0, reader, spacing, own_vocabulary, scratch }
    }

    /// Takes the word that starts with `atom`, the next one.
    fn word(&mut self, atom: Atom) -> Word {
        self.at += 1;
        if atom.is_mark {
            return self.mark(atom);
        }
        let mut word = self.spell(atom.span);
        for _ in 1..MOST_PIECES {
            let Some((longer, taken)) = self.extend(&word) else { break };
            (word, self.at) = (longer, self.at + taken);
        }
        if let Some(stop) = self.ahead(0).filter(|stop| stop.is('.') && self.touches(*stop, *stop))
            && self.is_abbreviation(&word)
        {
            word.span.end = stop.span.end;
            word.classes.add(Class::Dotted);
            self.at += 1;
        }
        word
    }

    fn ahead(&self, by: usize) -> Option<Atom> {
        self.atoms.get(self.at + by).copied().filter(|atom| !atom.opens_sentence)
    }

    /// Whether `atom` touched the one before it on the page, when one of the two is `mark`.
    fn touches(&self, atom: Atom, mark: Atom) -> bool {
        let apart = if mark.is('-') { self.spacing.hyphens } else { self.spacing.stops };
        atom.gap == Gap::None || apart && atom.gap == Gap::Space
    }

    fn spell(&mut self, span: Span) -> Word {
        let written = span.of(self.text);
        let key = word_key(written, &mut self.scratch);
        let mut word = Word::new(span, key, Classes::of_spelling(written));
        if let Some(reader) = self.reader {
            word.look_up(&reader.lists);
        }
        word
    }

    fn mark(&mut self, atom: Atom) -> Word {
        let mut word = Word::new(atom.span, mark_key(atom.first), Class::Punctuation.into());
        word.mark = atom.first;
        word.classes.add_if(Class::Quote, atom.is('"') || atom.is('\''));
        let before = self.at.checked_sub(2).map(|at| self.atoms[at]).filter(|atom| !atom.is_mark);
        if let Some(next) = self.ahead(0).filter(|next| !next.is_mark) {
            let joins =
                self.touches(atom, atom) && (self.touches(next, atom) || next.gap == Gap::Line);
            word.classes.add_if(Class::Hyphen, atom.is('-') && before.is_some() && joins);
            if atom.is('\'')
                && self.touches(next, atom)
                && next.span.of(self.text).eq_ignore_ascii_case("s")
            {
                word = Word::new(
                    atom.span.join(next.span),
                    chain(word.key, 1),
                    Class::Possessive.into(),
                );
                self.at += 1;
            }
        }
        if let Some(reader) = self.reader {
            word.entry = reader.lists.entry(word.key);
        }
        word
    }

    fn is_abbreviation(&self, word: &Word) -> bool {
        let Some(_) = self.reader else { return word.is(Class::Word) };
        let everyday = word.lexeme.is_some_and(|lexeme| lexeme.usage >= Use::Frequent);
        word.is(Class::Initial)
            || word.entry.is_abbreviation && (word.is(Class::Capitalised) || !everyday)
    }

    /// The word with its next piece, and the number of atoms that adds.
    fn extend(&mut self, word: &Word) -> Option<(Word, usize)> {
        let next = self.ahead(0)?;
        if !next.is_mark {
            let broken = next.gap == Gap::Line && word.is(Class::Word);
            return Some((broken.then(|| self.mend(word, next, false))??, 1));
        }
        let piece = self.ahead(1).filter(|piece| !piece.is_mark)?;
        let written = piece.span.of(self.text);
        let tight = next.gap == Gap::None && piece.gap == Gap::None;
        let whole = word.span.join(piece.span);
        let joined = match next.first {
            '¬' | '\u{ad}' => self.spell(whole),
            '-' | '='
                if word.is(Class::Word) && (piece.gap != Gap::None || self.spacing.hyphens) =>
            {
                (self.touches(next, next) || piece.gap == Gap::Line)
                    .then(|| self.mend(word, piece, true))??
            }
            ',' | '.' if tight && word.is(Class::Number) && piece.first.is_ascii_digit() => {
                (written.len() == 3 || next.is('.') && written.len() < 3)
                    .then(|| self.spell(whole))?
            }
            '\'' if word.is(Class::Word)
                && self.touches(next, next)
                && self.touches(piece, next) =>
            {
                self.elide(word, written, whole, tight)?
            }
            _ => return None,
        };
        Some((joined, 2))
    }

    /// Joins across an apostrophe, as in "O'Neill", "d'Urfel" and "don't".
    fn elide(&mut self, word: &Word, piece: &str, whole: Span, tight: bool) -> Option<Word> {
        let is = |endings: &[&str]| endings.iter().any(|ending| piece.eq_ignore_ascii_case(ending));
        if is(&["t", "ll", "ve", "re", "m"]) {
            let lexeme = Some(Lexeme { pos: Pos::MD, usage: Use::Function });
            return Some(Word { span: whole, key: chain(word.key, 1), lexeme, ..*word });
        }
        let prefix = matches!(word.span.of(self.text), "O" | "D" | "M" | "L" | "d" | "l")
            && piece.starts_with(char::is_uppercase);
        let mut joined = (prefix || tight && !is(&["s"])).then(|| self.spell(whole))?;
        if prefix {
            joined.classes = Classes::of_spelling(piece);
        }
        Some(joined)
    }

    /// Joins two pieces that a line break parted, if they are likelier one word than two.
    fn mend(&mut self, word: &Word, piece: Atom, hyphenated: bool) -> Option<Word> {
        let reader = self.reader?;
        if word.span.of(self.text) == "Mc" && piece.first.is_uppercase() {
            return Some(self.spell(word.span.join(piece.span)));
        }
        if !piece.first.is_lowercase() && !word.is(Class::Capitals) {
            return None;
        }
        let (rest, joined) = (self.spell(piece.span), self.spell(word.span.join(piece.span)));
        if !rest.is(Class::Lowercase) && !rest.is(Class::Capitals) {
            return None;
        }
        let usage = |word: &Word| word.lexeme.map(|lexeme| lexeme.usage);
        let named = word.is(Class::Capitalised) && !word.is(Class::Capitals);
        let whole = joined.is_known()
            || named && reader.vocabulary.has(joined.key)
            || named && self.own_vocabulary().has(joined.key);
        let mends = match (usage(word), usage(&rest)) {
            _ if whole && hyphenated => true,
            (_, None) if !whole => {
                rest.is(Class::Lowercase) && (hyphenated || named && !word.is_known())
            }
            _ if !whole => false,
            (None, Some(Use::Function)) => {
                !word.is_known() || joined.lexeme.is_some() || word.span.len() < 4
            }
            (Some(first), Some(second)) => {
                first < Use::Function && second < Use::Function && !word.is(Class::Capitals)
            }
            _ => true,
        };
        mends.then_some(joined)
    }

    fn own_vocabulary(&self) -> &Vocabulary {
        self.own_vocabulary.get_or_init(|| Vocabulary::of_atoms(self.text, self.atoms))
    }
}
