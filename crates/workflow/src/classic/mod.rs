//! Naive Bayes, J48 and SMO on a project's names, and on ARFF files.

pub mod arff;
mod finder;
pub(crate) mod gather;
mod relabeller;
pub mod study;
mod study_figures;
mod tag;
mod train;

pub use dateline_classic::{
    J48Params, NaiveBayesParams, NumericModel, Params, Scaling, SmoParams, TreeLine, TreeView,
};
pub use dateline_gazette::{FeatureSet, Folding, MAX_NAMES, Study, Trial};
use serde::Serialize;

use crate::runs::{Model, Run};
use crate::train::Method;
use crate::{Error, Job, Project, Result};
use relabeller::Saved;

/// The choices that only the three classifiers have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ClassicOptions {
    pub features: FeatureSet,
    /// Learn from the layer alone, and leave the reviewed guidance out.
    pub layer_only: bool,
    pub nb: NaiveBayesParams,
    pub j48: J48Params,
    pub smo: SmoParams,
}

impl ClassicOptions {
    /// The options of `nb`, `j48` or `smo`.
    pub fn params(&self, method: &str) -> Result<Params> {
        let all = [Params::NaiveBayes(self.nb), Params::J48(self.j48), Params::Smo(self.smo)];
        let found = all.into_iter().find(|params| params.name() == method);
        found.ok_or_else(|| Error::unknown("classifier", method, all.map(|params| params.name())))
    }
}

pub(crate) fn methods() -> Vec<Method> {
    let method = |params: Params| Method {
        name: params.name(),
        title: params.title(),
        summary: match params {
            Params::NaiveBayes(_) => {
                "Retypes the names that the rules find, by weighing each clue on its own."
            }
            Params::J48(_) => {
                "Retypes the names that the rules find, by a decision tree that you can read."
            }
            Params::Smo(_) => "Retypes the names that the rules find, by a support vector machine.",
        },
        is_neural: false,
        train: train::train,
        open: tag::open,
    };
    Params::defaults().map(method).into()
}

/// The decision tree of a J48 run, with the types as they are called now.
pub fn tree(project: &Project, run: &Run) -> Result<TreeView> {
    let no_tree = || Error::refused(format!("“{}” is not a J48 run, so it has no tree.", run.name));
    if run.record.method != "j48" {
        return Err(no_tree());
    }
    let saved = Saved::read(&Model::of_run(project, run)?)?;
    let (mut tree, labels) = (saved.tagger.tree().ok_or_else(no_tree)?, project.labels()?);
    for (class, id) in tree.classes.iter_mut().zip(&saved.types) {
        if let Some(label) = labels.get(*id) {
            class.clone_from(&label.name);
        }
    }
    Ok(tree)
}

/// A stage counts the models that it trains.
impl dateline_classic::Watch for Job {
    fn cancelled(&self) -> bool {
        self.is_cancelled()
    }

    fn fitted(&self) {
        // A cancellation is noticed at the next poll.
        self.advance(1).ok();
    }
}

impl From<dateline_classic::Error> for Error {
    fn from(error: dateline_classic::Error) -> Self {
        match error {
            dateline_classic::Error::Cancelled => Self::Cancelled,
            error => Self::Refused(format!("The classifier could not be trained: {error}.")),
        }
    }
}
