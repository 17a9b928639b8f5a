//! Carries spans from one revision of a text to the next.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::{Segmentation, Span, segment};

/// After this long the comparison settles for coarser edits, which are still valid.
const PATIENCE: Duration = Duration::from_secs(5);

/// The differences between two revisions, word by word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edits(Vec<Edit>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Edit {
    old: Span,
    new: Span,
    /// How many bytes the two sides share at their start and at their end.
    shared: (u32, u32),
    /// Whether these are other words, and not the same words read better.
    rewrites: bool,
}

impl Edits {
    pub fn between(old: &str, new: &str) -> Self {
        let (old_cuts, new_cuts) = (cuts(old), cuts(new));
        let operations = capture_diff_slices_deadline(
            Algorithm::Patience,
            &pieces(old, &old_cuts),
            &pieces(new, &new_cuts),
            Some(Instant::now() + PATIENCE),
        );
        let mut edits = Vec::new();
        // Positions are counted here, so that they rise whatever indices an operation reports.
        let (mut i, mut j) = (0, 0);
        for operation in operations {
            let (next_i, next_j) =
                (i + operation.old_range().len(), j + operation.new_range().len());
            if operation.tag() != DiffTag::Equal {
                let from = Span::new(old_cuts[i], old_cuts[next_i]);
                let to = Span::new(new_cuts[j], new_cuts[next_j]);
                let shared = shared(from.of(old), to.of(new));
                edits.push(Edit { old: from, new: to, shared, rewrites: false });
            }
            (i, j) = (next_i, next_j);
        }
        Self(edits)
    }

    /// The edits from one version of a file to the next. A reader who corrects a name means it to
    /// stay a name, however garbled it was; but a file may simply say something else there.
    pub fn between_sources(old: &str, new: &str) -> Self {
        let mut edits = Self::between(old, new);
        for edit in &mut edits.0 {
            edit.rewrites = is_rewritten(edit.old.of(old), edit.new.of(new));
        }
        edits
    }

    /// As [`Self::carry`], but a name whose words were replaced by others is gone.
    pub fn carry_name(&self, span: Span) -> Option<Span> {
        let first = self.0.partition_point(|edit| edit.old.end <= span.start);
        let mut touching = self.0[first..].iter().take_while(|edit| edit.old.start < span.end);
        self.carry(span).filter(|_| !touching.any(|edit| edit.rewrites))
    }

    /// Where a span of the old text lies in the new, or `None` if all of it was deleted.
    ///
    /// A corrected word stays inside its span; a word inserted next to the span stays outside.
    pub fn carry(&self, span: Span) -> Option<Span> {
        let start = self.position(span.start, |edit| edit.old.end <= span.start, |new| new.start);
        let end = self.position(
            span.end,
            |edit| edit.old.start < span.end && edit.old.end <= span.end,
            |new| new.end,
        );
        (start < end).then_some(Span::new(start, end))
    }

    /// Maps an offset that lies after the edits that are `passed`. Inside replaced text, it goes
    /// to the given `edge` of the replacement.
    fn position(&self, at: u32, passed: impl Fn(&Edit) -> bool, edge: fn(Span) -> u32) -> u32 {
        let next = self.0.partition_point(passed);
        match self.0.get(next) {
            Some(&Edit { old, new, shared, .. }) if old.start < at && at < old.end => {
                if at - old.start <= shared.0 {
                    new.start.saturating_add(at - old.start)
                } else if old.end - at <= shared.1 {
                    new.end.saturating_sub(old.end - at)
                } else {
                    edge(new)
                }
            }
            _ => self.0[..next]
                .last()
                .map_or(at, |edit| edit.new.end.saturating_add(at.saturating_sub(edit.old.end))),
        }
    }

    /// Makes these edits, which led to `edited`, again in `other`, which `others` made from the same
    /// text. Also counts those that cannot be made, because `other` has changed the same words.
    pub fn repeat(&self, edited: &str, others: &Self, other: &str) -> (String, usize) {
        let (mut text, mut done, mut lost) = (String::with_capacity(other.len()), 0, 0);
        for edit in &self.0 {
            let next = others.0.partition_point(|theirs| {
                theirs.old.end <= edit.old.start && theirs.old != edit.old
            });
            let clashes = |theirs: &&Edit| theirs.old == edit.old || theirs.old.overlaps(edit.old);
            if let Some(rival) = others.0.get(next).filter(clashes) {
                lost += usize::from(rival.new.of(other) != edit.new.of(edited));
                continue;
            }
            let before = others.0[..next].last();
            let start = before.map_or(edit.old.start, |b| b.new.end + (edit.old.start - b.old.end));
            text.extend([Span::new(done, start).of(other), edit.new.of(edited)]);
            done = start + edit.old.len();
        }
        text.push_str(other.get(done as usize..).unwrap_or_default());
        (text, lost)
    }

    /// Carries tokens that a source gave into the corrected text, `new`. Words that no carried
    /// token covers become tokens of their own.
    pub fn carry_tokens(&self, tokens: &Segmentation, new: &str) -> Segmentation {
        let mut carried = Segmentation::default();
        let mut add = |span: Span, starts_sentence: &mut bool| {
            for word in span.of(new).split_whitespace() {
                let start = word.as_ptr() as usize - new.as_ptr() as usize;
                carried
                    .push(Span::from(start..start + word.len()), std::mem::take(starts_sentence));
            }
        };
        let (mut done, mut starts_sentence) = (0, false);
        for sentence in tokens.sentences() {
            let mut first = true;
            for span in tokens.tokens[sentence].iter().filter_map(|&token| self.carry(token)) {
                add(Span::new(done, span.start.max(done)), &mut starts_sentence);
                starts_sentence |= std::mem::take(&mut first);
                add(Span::new(span.start.max(done), span.end.max(done)), &mut starts_sentence);
                done = span.end.max(done);
            }
        }
        add(Span::new(done, new.len() as u32), &mut starts_sentence);
        carried
    }
}

/// The offsets at which tokens start or end, with both ends of the text.
fn cuts(text: &str) -> Vec<u32> {
    let edges = segment(text).tokens.into_iter().flat_map(|token| [token.start, token.end]);
    let mut cuts: Vec<u32> = [0].into_iter().chain(edges).chain([text.len() as u32]).collect();
    cuts.dedup();
    cuts
}

fn pieces<'a>(text: &'a str, cuts: &[u32]) -> Vec<&'a str> {
    cuts.windows(2).map(|pair| Span::new(pair[0], pair[1]).of(text)).collect()
}

/// Whether less than half of the letters are the same. A long stretch without one word in common is
/// not compared.
fn is_rewritten(old: &str, new: &str) -> bool {
    const LONGEST: usize = 200;
    let letters = |text: &str| -> Vec<char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let (old, new) = (letters(old), letters(new));
    let same = || -> usize {
        let operations = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, None);
        operations
            .iter()
            .filter(|op| op.tag() == DiffTag::Equal)
            .map(|op| op.old_range().len())
            .sum()
    };
    let both = old.len() + new.len();
    old.len() > 1 && !new.is_empty() && (both > LONGEST || 4 * same() < both)
}

fn shared(old: &str, new: &str) -> (u32, u32) {
    fn length(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let head = length(old.chars().zip(new.chars()));
    let tail = length(old[head..].chars().rev().zip(new[head..].chars().rev()));
    (head as u32, tail as u32)
}
