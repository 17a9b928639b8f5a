//! Trains a neural model on a training set.

use std::fs;
use std::path::{Path, PathBuf};

use dateline_core::LabelId;
use dateline_engine::{Card, Sentence, Settings, Sizes, Task, Train, Worker, write_lines};
use serde_json::json;

use super::monitor::Monitor;
use super::sentences::{self, Sample};
use super::unfinished::Workplace;
use super::worker;
use crate::runs::Model;
use crate::train::{LabelledPage, Method, TrainOptions, Trained, TrainingSet};
use crate::words::number;
use crate::{Error, Job, Result};

/// A run's choices and text, as the worker takes them.
pub(super) struct Material {
    pub(super) method: dateline_engine::Method,
    pub(super) settings: Settings,
    types: Vec<LabelId>,
    noisy: Vec<Sentence>,
    guidance: Vec<Sentence>,
    /// How many words the noisy sentences were drawn from, if they are a sample.
    pub(super) out_of: Option<u64>,
}

impl Material {
    /// Takes from the set only what the method learns from, and refuses if that is nothing.
    pub(super) fn gather(set: &TrainingSet, options: &TrainOptions, job: &Job) -> Result<Self> {
        let method = dateline_engine::Method::from_name(&options.method)
            .ok_or_else(|| Error::refused(format!("{} is not a neural method.", options.method)))?;
        let settings = Settings { seed: options.seed, ..options.neural.settings.clone() };
        settings.check()?;
        let types: Vec<LabelId> = set.labels.iter().map(|label| label.id).collect();
        let convert = |pages: &[LabelledPage]| {
            pages.iter().flat_map(|page| sentences::labelled(page, &types)).collect()
        };
        let (mut noisy, mut out_of) = (Vec::new(), None);
        if method.needs_noisy_labels() {
            let sample = Sample::draw(set, settings.max_words, settings.seed, job)?;
            (noisy, out_of) = (convert(&sample.pages), sample.out_of);
        }
        let guidance = if method.needs_guidance() { convert(set.guidance()) } else { Vec::new() };
        let material = Self { method, settings, types, noisy, guidance, out_of };
        method.check(&material.sizes())?;
        Ok(material)
    }

    pub(super) fn sizes(&self) -> Sizes {
        Sizes::of(&self.noisy, &self.guidance)
    }
}

pub(super) fn train(
    _: &Method,
    set: &TrainingSet,
    options: &TrainOptions,
    job: &Job,
) -> Result<Trained> {
    let material = Material::gather(set, options, job)?;
    if let Some(total) = material.out_of {
        let (taken, total) = (number(material.sizes().noisy_words), number(total));
        job.warn(format!(
            "It learnt from a random sample of {taken} of the layer's {total} words."
        ));
    }
    let worker = worker::prepare(job)?;
    let workplace = Workplace::of(&set.project, options)?;
    let result = train_in(&workplace, &worker, &material, set, options, job);
    if matches!(result, Ok(_) | Err(Error::Cancelled)) || !workplace.has_checkpoint() {
        workplace.clear();
    }
    result
}

fn train_in(
    workplace: &Workplace,
    worker: &Worker,
    material: &Material,
    set: &TrainingSet,
    options: &TrainOptions,
    job: &Job,
) -> Result<Trained> {
    let task = Train {
        method: material.method,
        settings: material.settings.clone(),
        types: set.labels.iter().map(|label| label.name.clone()).collect(),
        noisy: workplace.file("noisy.jsonl"),
        guidance: workplace.file("guidance.jsonl"),
        watched: workplace.file("watched.jsonl"),
        checkpoints: workplace.folder.clone(),
        out: workplace.file("model"),
    };
    write_lines(&task.noisy, &material.noisy)?;
    write_lines(&task.guidance, &material.guidance)?;
    let unlabelled = set.test().iter().flat_map(|page| {
        page.passages.iter().map(|it| sentences::plain(&page.document, it.tokens.clone()))
    });
    write_lines(&task.watched, unlabelled)?;

    job.stage("Loading the model", 0);
    let mut monitor = Monitor::new(job, set.test(), &material.types, workplace.file("curves.json"));
    let out = task.out.clone();
    let task = (options.neural.hardware, Task::Train(task));
    worker::run(worker, task, &workplace.folder, job, &mut |event| monitor.hear(event))?;

    let mut settings = json!(material.settings);
    settings["stages"] = monitor.stages().into();
    Ok(Trained {
        model: Model::Folder(shelve(&out, &set.project.weights_folder())?),
        settings,
        curves: monitor.curves(),
        device: monitor.device,
        predictions: monitor.predictions,
        test_seconds: monitor.test_seconds,
        cross_validation: None,
    })
}

/// Moves a finished model among the project's weights, under a name that no other has.
fn shelve(model: &Path, weights: &Path) -> Result<PathBuf> {
    let prefix = format!("{}-", Card::read(model)?.method.name());
    let shelved = || {
        let place = tempfile::Builder::new().prefix(&prefix).tempdir_in(weights)?.path().to_owned();
        fs::rename(model, &place).map(|()| place)
    };
    shelved().map_err(Error::at(weights))
}
