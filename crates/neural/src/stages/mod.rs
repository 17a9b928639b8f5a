//! Runs a method's stages in order, from the last one that a checkpoint has finished.

mod data;
mod keys;
mod run;
mod state;

use std::fs;

use dateline_engine::{Card, Event, Stage, Train, WEIGHTS_FILE, plan, read_lines};

use self::data::Sentences;
use self::run::Run;
use self::state::State;
use crate::compute::Compute;
use crate::hub::{self, CONFIG_FILE, TOKENIZER_FILE};
use crate::model::{Base, Design, Tagger, export};
use crate::train::{Checkpoint, Tagging, Trainer};
use crate::{Error, Link, Result};

pub(crate) fn train(task: &Train, compute: Compute, link: &Link) -> Result<()> {
    let settings = &task.settings;
    settings.check()?;
    let sentences = Sentences::read(task)?;
    let base = &Base::open(hub::locate(&settings.model, link)?)?;
    let data = &sentences.encode(base, task.types.len())?;
    for (name, _) in task.types.iter().zip(&data.examples).filter(|(_, count)| **count == 0) {
        link.note(format!("{name} has no examples, so the model will never find one."));
    }
    fs::create_dir_all(&task.checkpoints).map_err(Error::file(&task.checkpoints))?;

    let sizes = data.sizes();
    let stages = plan(task.method, settings, &sizes);
    let keys = keys::keys(task, &base.folder, data, &stages)?;
    let finished = |stage: usize| Checkpoint::new(&task.checkpoints, &keys[stage]);
    let run = Run {
        task,
        link,
        design: Design { base, types: task.types.len(), compute, frozen: settings.frozen_layers },
        data,
        watched: &base.corpus(read_lines(&task.watched)?)?,
        trainer: &Trainer::new(compute, link),
        stage: 0,
        key: "",
    };

    let (mut state, mut skipped) = (State::default(), 0);
    for stage in (0..stages.len()).rev() {
        if let Some(saved) = finished(stage).load()? {
            (state, skipped) = (State::restore(&saved, &run)?, stage + 1);
            break;
        }
    }
    link.send(Event::Plan { stages: stages.clone(), sizes, skipped });
    for (index, stage) in stages.iter().enumerate().skip(skipped) {
        let run = Run { stage: index, key: &keys[index], ..run };
        perform(stage, &run, &mut state)?;
        state.tagger.as_ref().map_or(Ok(()), |tagger| run.watch(tagger, None))?;
        if index + 1 < stages.len() {
            finished(index).save(&state.save())?;
            run.unfinished().remove();
            index.checked_sub(1).inspect(|&earlier| finished(earlier).remove());
        }
    }
    save(state.tagger(&run)?, &run)
}

fn perform(stage: &Stage, run: &Run, state: &mut State) -> Result<()> {
    match *stage {
        Stage::Supervised { labels, schedule } => {
            let (tagger, (corpus, targets)) = (state.tagger(run)?, run.data.labelled(labels));
            run.teach(&mut Tagging::new(tagger, corpus, targets), schedule, Some(tagger))
        }
    }
}

/// Writes a folder that needs nothing else to tag with. The card, which marks it whole, goes last.
fn save(tagger: &Tagger, run: &Run) -> Result<()> {
    let Train { out, method, settings, types, .. } = run.task;
    fs::create_dir_all(out).map_err(Error::file(out))?;
    for file in [CONFIG_FILE, TOKENIZER_FILE] {
        let (from, to) = (run.design.base.folder.join(file), out.join(file));
        // Not `fs::copy`, which would carry over a read-only cache's permissions.
        fs::read(from).and_then(|bytes| fs::write(&to, bytes)).map_err(Error::file(&to))?;
    }
    let card = Card {
        format: Card::FORMAT,
        method: *method,
        base: settings.model.clone(),
        types: types.clone(),
        examples: run.data.examples.clone(),
        sha256: export(&tagger.parameters).write(&out.join(WEIGHTS_FILE))?,
    };
    Ok(card.write(out)?)
}
