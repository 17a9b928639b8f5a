//! Tags a file of any size with a saved model, in constant memory.

use dateline_engine::{Card, Event, LineReader, LineWriter, Sentence, Tag};

use crate::compute::Compute;
use crate::model::{Base, Design};
use crate::{Link, Result};

/// Enough for sentences of like length to share a batch, and few enough to report often.
const BATCHES_AT_A_TIME: usize = 4;

pub(crate) fn tag(task: &Tag, compute: Compute, link: &Link) -> Result<()> {
    let card = Card::read(&task.model)?;
    card.verify(&task.model)?;
    let base = &Base::open(task.model.clone())?;
    let design = Design { base, types: card.types.len(), compute, frozen: None };
    let tagger = design.load(&base.weights()?)?;

    let mut input = LineReader::<Sentence>::open(&task.input)?;
    let mut output = LineWriter::create(&task.output)?;

    loop {
        let (mut sentences, mut words) = (Vec::new(), 0);
        while words < BATCHES_AT_A_TIME * compute.subwords_at_once()
            && let Some(sentence) = input.next().transpose()?
        {
            words += sentence.words.len().max(1);
            sentences.push(sentence);
        }
        if sentences.is_empty() {
            return Ok(output.flush()?);
        }

        let corpus = base.corpus(sentences)?;
        for names in tagger.believe(&corpus.inputs)?.names(&corpus, &card.examples)? {
            output.push(&names)?;
        }

        link.send(Event::Tagged { words: corpus.words() });
    }
}
