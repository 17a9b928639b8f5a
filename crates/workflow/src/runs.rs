//! What is recorded about a training run, and where its model is.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dateline_eval::{Confusion, Counts, Curve};
use serde::{Deserialize, Serialize};

use crate::report::model_card;
use crate::words::{count, duration, number};
use crate::{Error, LayerId, Project, Result, local_paths, weights};

/// In a model folder, the [`RunRecord`] of the run that made it.
const RECORD_FILE: &str = "run.json";
/// In a model folder, its description for people.
const CARD_FILE: &str = "README.txt";
/// In a model folder, a model that the project would hold in its own file.
const SMALL_MODEL_FILE: &str = "classifier.json";

pub type Run = dateline_store::Run<RunRecord>;

/// Its JSON is part of the project's format, so a field added later needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    /// The method's name on the command line.
    pub method: String,
    pub seed: u64,
    /// Whatever else shaped the result, as the method describes it.
    pub settings: serde_json::Value,
    /// The version of Dateline.
    pub version: String,
    pub device: String,
    pub data: DataRecord,
    pub curves: Vec<Curve>,
    pub cross_validation: Option<CrossValidation>,
    /// Strict counts on the text that was then reviewed for testing, if there was any.
    pub test: Option<Counts>,
    /// The whole run, and the part of it that went on tagging the test text.
    pub seconds: f64,
    pub test_seconds: f64,
    /// The name of its folder within the project's folder of weights.
    pub weights: Option<String>,
    pub warnings: Vec<String>,
}

impl RunRecord {
    /// How long the run took, in words.
    pub fn time_taken(&self) -> String {
        duration(Duration::try_from_secs_f64(self.seconds).unwrap_or_default())
    }

    /// The words a second at which it tagged its test text.
    pub fn speed(&self) -> Option<f64> {
        let words = self.data.test.words as f64;
        (words > 0.0 && self.test_seconds > 0.0).then(|| words / self.test_seconds)
    }

    /// For a quick tagger, the name of the run or model folder that it learnt from.
    pub fn teacher(&self) -> Option<&str> {
        self.settings["teacher"].as_str()
    }

    /// Its teacher's F1 on the same test text.
    pub fn teacher_f1(&self) -> Option<f64> {
        self.settings["teacher_f1"].as_f64()
    }

    /// How a quick tagger's score stands to its teacher's, in a sentence.
    pub fn beside_teacher(&self) -> Option<String> {
        let (own, teachers) = (self.test?.f1(), self.teacher_f1().filter(|&f1| f1 > 0.0)?);
        Some(format!(
            "The quick tagger has {:.0}% of the F1 of “{}”: {own:.3} against {teachers:.3}.",
            (100.0 * own / teachers).floor(),
            self.teacher()?,
        ))
    }

    /// What was measured when the run ended, a sentence for each thing.
    pub fn results(&self) -> Vec<String> {
        let test = match self.test {
            Some(test) => format!(
                "Found {} of {} in the test text: precision {:.3}, recall {:.3}, F1 {:.3}.",
                number(test.correct),
                count(test.gold, "name"),
                test.precision(),
                test.recall(),
                test.f1()
            ),
            None => "No text is reviewed for testing, so its accuracy is unknown.".into(),
        };
        let folded =
            self.cross_validation.as_ref().map(|CrossValidation { folds, against, confusion }| {
                format!(
                    "Agreement with {against}: {:.1}% over {folds} folds.",
                    100.0 * confusion.accuracy()
                )
            });
        folded.into_iter().chain([test]).chain(self.beside_teacher()).collect()
    }
}

/// The text that a run learnt from and was tried on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DataRecord {
    /// The layer whose labels it learnt from.
    pub layer: Option<String>,
    /// Which of the layers that have had that name.
    pub layer_id: Option<LayerId>,
    /// The types that had examples, and those that had none.
    pub types: Vec<String>,
    pub types_without_examples: Vec<String>,
    pub noisy: Amount,
    pub guidance: Amount,
    pub test: Amount,
    /// Training sentences that were left out because they repeat test text.
    pub reprints: u64,
    /// SHA-256 over the training text and its labels, to tell whether two runs had the same.
    pub digest: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Amount {
    pub documents: u64,
    pub sentences: u64,
    pub words: u64,
    pub names: u64,
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        self.documents += other.documents;
        self.sentences += other.sentences;
        self.words += other.words;
        self.names += other.names;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrossValidation {
    pub folds: usize,
    /// Whose labels the classifier was compared with, in words that follow "agreement with".
    pub against: String,
    pub confusion: Confusion,
}

/// The runs, oldest first.
pub fn list(project: &Project) -> Result<Vec<Run>> {
    Ok(project.view()?.runs()?)
}

/// The run of this name, or a message that lists the others.
pub fn named(project: &Project, name: &str) -> Result<Run> {
    let runs = list(project)?;
    let found = runs.iter().find(|run| run.name == name).cloned();
    found.ok_or_else(|| Error::unknown("run", name, runs.iter().map(|run| run.name.as_str())))
}

/// A trained model, as its method wrote it.
pub(crate) enum Model {
    /// JSON that lives in the project file.
    Small(Vec<u8>),
    Folder(PathBuf),
}

impl Model {
    /// A small model's JSON. A folder has none.
    pub(crate) fn small(&self) -> &[u8] {
        match self {
            Self::Small(bytes) => bytes,
            Self::Folder(_) => &[],
        }
    }

    pub(crate) fn of_run(project: &Project, run: &Run) -> Result<Self> {
        if let Some(bytes) = project.view()?.run_model(run.id)? {
            return Ok(Self::Small(bytes));
        }
        let (beside, name) = (project.checked_weights()?, run.record.weights.as_deref());
        let folder = name.and_then(|name| weights::of_run(&beside, name));
        folder.filter(|folder| folder.is_dir()).map(Self::Folder).ok_or_else(|| {
            Error::refused(format!(
                "The model of “{}” is missing. Put the folder {} back beside the project, \
                 or train it again.",
                run.name,
                project.weights_folder().display()
            ))
        })
    }

    pub(crate) fn in_folder(folder: &Path) -> Result<(RunRecord, Self)> {
        if folder.join(RECORD_FILE).symlink_metadata().is_ok() {
            weights::refuse_links(folder)?;
        }
        let record = fs::read(folder.join(RECORD_FILE)).ok();
        let record = record.and_then(|json| serde_json::from_slice::<RunRecord>(&json).ok());
        let record = record.ok_or_else(|| {
            Error::refused(format!(
                "{} is not a Dateline model: it has no readable {RECORD_FILE}.",
                folder.display()
            ))
        })?;
        if record.weights.is_some() {
            return Ok((record, Self::Folder(folder.into())));
        }
        let small = folder.join(SMALL_MODEL_FILE);
        Ok((record, Self::Small(fs::read(&small).map_err(Error::at(&small))?)))
    }
}

/// Saves a run's model as a new folder, which `tag` accepts in any project.
pub fn save_model(project: &Project, run: &Run, folder: &Path) -> Result<()> {
    if folder.exists() {
        let folder = folder.display();
        return Err(Error::refused(format!("{folder} already exists. Choose another name.")));
    }
    let model = Model::of_run(project, run)?;
    let write = || {
        let parent = std::path::absolute(folder)?.parent().map(Path::to_owned).unwrap_or_default();
        let partial = tempfile::Builder::new().prefix(".model-").tempdir_in(parent)?;
        let mut record = serde_json::to_value(&run.record)?;
        local_paths::clean_run(&mut record);
        fs::write(partial.path().join(RECORD_FILE), serde_json::to_vec_pretty(&record)?)?;
        fs::write(partial.path().join(CARD_FILE), model_card(&run.name, &run.record))?;
        match &model {
            Model::Small(bytes) => fs::write(partial.path().join(SMALL_MODEL_FILE), bytes)?,
            Model::Folder(weights) => {
                for file in files_in(weights)? {
                    let copy = partial.path().join(file.file_name().unwrap_or_default());
                    match local_paths::clean_model_file(&file)? {
                        Some(cleaned) => fs::write(copy, cleaned)?,
                        None => fs::copy(&file, copy).map(drop)?,
                    }
                }
            }
        }
        fs::rename(partial.path(), folder)
    };
    write().map_err(Error::at(folder))
}

/// Whether a folder looks like one that [`save_model`] made.
pub fn is_model_folder(path: &Path) -> bool {
    path.join(RECORD_FILE).is_file()
        && (path.join(CARD_FILE).is_file() || path.join(SMALL_MODEL_FILE).is_file())
}

/// The plain files directly in a folder, by name. Links are left out, as they could lead anywhere.
pub(crate) fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        files.extend(entry.file_type()?.is_file().then(|| entry.path()));
    }
    files.sort();
    Ok(files)
}
