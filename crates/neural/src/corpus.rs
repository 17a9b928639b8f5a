//! Sentences made ready for a model.
//!
//! Words are numbered through the whole corpus, and labels and predictions are tables with a row
//! for each. A sentence too long for the model is seen through overlapping windows. Each word
//! belongs to one window and is context in the others, so it has exactly one row.

use std::collections::BinaryHeap;
use std::ops::Range;
use std::path::Path;

use dateline_engine::{LineReader, Sentence};

use crate::model::Input;
use crate::vocabulary::{MAX_SUBWORDS_IN_WORD, Vocabulary};
use crate::{Error, Result};

/// The shortest limit on a sequence that leaves a window room for context and one word.
pub(crate) const MIN_LIMIT: usize = 2 * MAX_SUBWORDS_IN_WORD + 2;

pub(crate) struct Corpus {
    pub(crate) sentences: Vec<Sentence>,
    /// Each sentence's first word, and at the end the number of words.
    starts: Vec<usize>,
    /// The words that belong to each window.
    pub(crate) windows: Vec<Range<usize>>,
    /// What the model reads for each window.
    pub(crate) inputs: Vec<Input>,
}

impl Corpus {
    /// `limit` is the most subwords that the model takes in one sequence.
    pub(crate) fn new(
        sentences: Vec<Sentence>,
        vocabulary: &Vocabulary,
        limit: usize,
    ) -> Result<Self> {
        let (mut starts, mut windows, mut inputs) = (vec![0], Vec::new(), Vec::new());
        let mut start = 0;
        for sentence in &sentences {
            let words = sentence.words.iter().map(|word| vocabulary.word(word));
            let words = words.collect::<Result<Vec<_>>>()?;
            let lengths: Vec<usize> = words.iter().map(Vec::len).collect();
            for (seen, owned) in split(&lengths, limit - 2) {
                let mut input = Input { ids: Vec::from_iter(vocabulary.first), picks: Vec::new() };
                for index in seen {
                    if owned.contains(&index) {
                        input.picks.push(input.ids.len());
                    }
                    input.ids.extend(&words[index]);
                }
                input.ids.push(vocabulary.last);
                inputs.push(input);
                windows.push(start + owned.start..start + owned.end);
            }
            start += words.len();
            starts.push(start);
        }
        Ok(Self { sentences, starts, windows, inputs })
    }

    pub(crate) fn words(&self) -> usize {
        self.starts[self.sentences.len()]
    }

    pub(crate) fn words_of(&self, sentence: usize) -> Range<usize> {
        self.starts[sentence]..self.starts[sentence + 1]
    }

    /// The words of some windows, in the order in which a model returns them.
    pub(crate) fn rows(&self, windows: &[usize]) -> tch::Tensor {
        let words = windows.iter().flat_map(|&window| self.windows[window].clone());
        tch::Tensor::from_slice(&words.map(|word| word as i64).collect::<Vec<_>>())
    }
}

/// Widens a range of words by up to `margin` subwords on each side.
pub(crate) fn widen(lengths: &[usize], words: &Range<usize>, margin: usize) -> Range<usize> {
    let before = fitting(lengths[..words.start].iter().rev(), margin);
    words.start - before..words.end + fitting(lengths[words.end..].iter(), margin)
}

/// How many of the first words fit into `room` subwords.
fn fitting<'a>(lengths: impl Iterator<Item = &'a usize>, room: usize) -> usize {
    let totals = lengths.scan(0, |total, length| {
        *total += length;
        Some(*total)
    });
    totals.take_while(|&total| total <= room).count()
}

/// A sentence's windows of at most `room` subwords: the words seen, and those that belong to it.
fn split(lengths: &[usize], room: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let margin = if lengths.iter().sum::<usize>() <= room { 0 } else { room / 8 };
    let mut windows = Vec::new();
    let mut start = 0;
    while start < lengths.len() {
        let owned = start..start + fitting(lengths[start..].iter(), room - 2 * margin).max(1);
        start = owned.end;
        windows.push((widen(lengths, &owned, margin), owned));
    }
    windows
}

/// A file's sentences, or a random sample of `max_words` words of them, with the file's word count.
pub(crate) fn sample(
    path: &Path,
    types: usize,
    max_words: usize,
    seed: u64,
) -> Result<(Vec<Sentence>, usize)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut lots = BinaryHeap::new();
    let mut kept = std::collections::BTreeMap::new();
    let (mut words, mut total) = (0, 0);
    // Once a lot has lost, so have all higher ones. Otherwise short sentences would slip in.
    let mut losing = u64::MAX;
    for (index, sentence) in LineReader::<Sentence>::open(path)?.enumerate() {
        let sentence = sentence?;
        if !sentence.is_sound(types) {
            return Err(Error::file(path)(format!("the names on line {} do not fit", index + 1)));
        }
        total += sentence.words.len();
        let lot = random.u64(..u64::MAX);
        if sentence.words.is_empty() || lot >= losing {
            continue;
        }
        words += sentence.words.len();
        lots.push((lot, index));
        kept.insert(index, sentence);
        while words > max_words
            && lots.len() > 1
            && let Some((lot, loser)) = lots.pop()
        {
            losing = lot;
            words -= kept.remove(&loser).map_or(0, |sentence| sentence.words.len());
        }
    }
    Ok((kept.into_values().collect(), total))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::testing::sentence;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_word_belongs_to_one_window_that_fits(
            lengths in prop::collection::vec(1..=MAX_SUBWORDS_IN_WORD, 0..300),
            room in MIN_LIMIT - 2..600,
        ) {
            let windows = split(&lengths, room);
            let owned: Vec<usize> = windows.iter().flat_map(|(_, owned)| owned.clone()).collect();
            prop_assert_eq!(owned, (0..lengths.len()).collect::<Vec<_>>());
            for (seen, owned) in windows {
                prop_assert!(seen.start <= owned.start && owned.end <= seen.end);
                prop_assert!(lengths[seen].iter().sum::<usize>() <= room);
            }
        }
    }

    #[test]
    fn a_sentence_that_fits_is_not_split() {
        assert_eq!(split(&[1; 510], 510), [(0..510, 0..510)]);
        assert_eq!(split(&[1; 511], 510), [(0..447, 0..384), (321..511, 384..511)]);
    }

    #[test]
    fn a_sample_is_bounded_and_comes_from_the_whole_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sentences");
        let sentences = (0..1000).map(|number| sentence(&format!("{number} ships in")));
        dateline_engine::write_lines(&path, sentences).unwrap();
        let (kept, total) = sample(&path, 1, 300, 1).unwrap();
        assert_eq!((kept.len(), total), (100, 3000));
        let late = kept.iter().filter(|it| it.words[0].parse::<u32>().unwrap() >= 500).count();
        assert!((35..65).contains(&late), "{late}");
        assert_eq!(sample(&path, 1, 3000, 1).unwrap().0.len(), 1000);
    }
}
