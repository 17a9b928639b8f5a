//! Tags a whole archive with a neural model, in memory that does not grow with it.

use std::path::Path;

use dateline_engine::{Card, Event, Found, Hardware, LineReader, LineWriter, Tag, Task};

use super::{sentences, worker};
use crate::new_layer::NewLayer;
use crate::runs::Model;
use crate::{Error, Job, Project, Result};

pub(super) fn tag(project: &Project, model: &Model, layer: &NewLayer, job: &Job) -> Result<()> {
    let Model::Folder(folder) = model else {
        return Err(Error::refused("This model has no neural weights. Train it again."));
    };
    let labels = layer.labels(&Card::read(folder)?.types)?;
    let worker = worker::prepare(job)?;
    let scratch = scratch_beside(project)?;
    let (input, output) = (scratch.path().join("input.jsonl"), scratch.path().join("output.jsonl"));
    let tokens = write_sentences(project, layer, &input, job)?;

    job.stage("Finding names", tokens);
    let task = Task::Tag(Tag { model: folder.clone(), input, output: output.clone() });
    worker::run(&worker, (Hardware::default(), task), scratch.path(), job, &mut |event| {
        job.advance(if let Event::Tagged { words } = event { words as u64 } else { 0 })
    })?;

    job.stage("Saving the names", layer.words());
    let mut lines = LineReader::<Vec<Found>>::open(&output)?;
    for batch in layer.batches() {
        let mut done = Vec::new();
        for info in batch {
            let document = project.view()?.document_as_of(info.clone())?;
            let mut findings = Vec::new();
            for (tokens, found) in document.tokens.sentences().zip(lines.by_ref()) {
                findings.extend(sentences::findings(&document, &tokens, &found?, &labels));
            }
            done.push((info.revision, findings));
            job.advance(info.words.into())?;
        }
        layer.put(&done)?;
    }
    Ok(())
}

/// A folder that goes with its value. The system's own may be too small for an archive's text.
pub(super) fn scratch_beside(project: &Project) -> Result<tempfile::TempDir> {
    let folder = project.path().parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".dateline-").tempdir_in(folder).map_err(Error::at(folder))
}

/// Returns the number of tokens written.
fn write_sentences(project: &Project, layer: &NewLayer, path: &Path, job: &Job) -> Result<u64> {
    job.stage("Gathering the text", layer.words());
    let (mut writer, mut tokens) = (LineWriter::create(path)?, 0);
    for info in &layer.documents {
        let document = project.view()?.document_as_of(info.clone())?;
        for sentence in document.tokens.sentences() {
            writer.push(&sentences::plain(&document, sentence))?;
        }
        tokens += document.tokens.tokens.len() as u64;
        job.advance(info.words.into())?;
    }
    writer.flush()?;
    Ok(tokens)
}
