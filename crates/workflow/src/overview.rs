//! Where a project stands on the path from pages to names, cheaply enough to ask after every key.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use dateline_core::{LabelId, MAX_PASSAGE_WORDS, Outcome, Review, Role};
use dateline_store::View;
use serde::Deserialize;

use crate::project::lock;
use crate::train::Method;
use crate::{Document, DocumentId, Labels, Layer, LayerId, LayerKind, Project, Result, Revision};

/// The Self-Cleaning paper's guidance set for news text, in sentences.
const GUIDANCE_WANTED: u64 = 200;
/// The sample that gives any share to within 5 points, 19 times in 20: 1.96² × ½ × ½ ÷ 0.05².
const TEST_NAMES_WANTED: u64 = 385;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    pub documents: u64,
    pub words: u64,
    pub labels: Labels,
    pub layers: Vec<Layer>,
    pub runs: u64,
    pub has_neural_run: bool,
    pub guidance: Reviewed,
    pub test: Reviewed,
    /// The titles of what undo and redo would act on.
    pub undo: Option<String>,
    pub redo: Option<String>,
}

/// An amount of text that the reader has checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reviewed {
    pub passages: u64,
    pub words: u64,
    pub names: BTreeMap<LabelId, u64>,
    /// Of the passages, those that were checked before some type was added.
    pub outdated: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    Import,
    Annotate,
    Guidance,
    Test,
    Train,
    TrainNeural,
    Tag,
    Export,
}

impl Reviewed {
    pub fn all_names(&self) -> u64 {
        self.names.values().sum()
    }

    fn add(&mut self, other: &Self) {
        self.passages += other.passages;
        self.words += other.words;
        self.outdated += other.outdated;
        other
            .names
            .iter()
            .for_each(|(&label, count)| *self.names.entry(label).or_default() += count);
    }
}

impl Overview {
    /// How many guidance passages training needs. A small archive cannot spare the usual number.
    pub fn guidance_wanted(&self) -> u64 {
        (self.words / 160).clamp(1, GUIDANCE_WANTED)
    }

    pub fn test_names_wanted(&self) -> u64 {
        TEST_NAMES_WANTED
    }

    /// About how many more test passages would give scores to within 5 points, going by those so far.
    pub fn test_passages_needed(&self) -> u64 {
        let names = self.test.all_names();
        // Until there are passages to go by, newspapers have about two names in each.
        (TEST_NAMES_WANTED.saturating_sub(names) * (self.test.passages + 5)).div_ceil(names + 10)
    }

    pub fn next_step(&self) -> NextStep {
        let has =
            |wanted: fn(LayerKind) -> bool| self.layers.iter().any(|layer| wanted(layer.kind));
        let enough_test =
            self.test.all_names() >= TEST_NAMES_WANTED || self.test.words * 5 >= self.words;
        match self.runs {
            _ if self.documents == 0 => NextStep::Import,
            0 if !has(|kind| kind != LayerKind::Reader) => NextStep::Annotate,
            1.. if has(|kind| kind == LayerKind::Model) => NextStep::Export,
            // A quick first try of a classifier must not end the advice to review.
            _ if !self.has_neural_run && self.guidance.passages < self.guidance_wanted() => {
                NextStep::Guidance
            }
            _ if !self.has_neural_run && !enough_test => NextStep::Test,
            0 => NextStep::Train,
            _ if !self.has_neural_run => NextStep::TrainNeural,
            _ => NextStep::Tag,
        }
    }
}

pub fn overview(project: &Project) -> Result<Overview> {
    #[derive(Deserialize)]
    struct Run {
        method: String,
    }
    let view = project.view()?;
    let pages = crate::archive::ordered(project, &view)?;
    let (documents, words) =
        (pages.len() as u64, pages.iter().map(|info| u64::from(info.words)).sum());
    let ((undo, redo), runs) = (view.next_undo_and_redo()?, view.runs::<Run>()?);
    let (mut guidance, mut test) = (Reviewed::default(), Reviewed::default());
    for progress in progress(project, &view)?.values() {
        guidance.add(&progress.guidance);
        test.add(&progress.test);
    }
    Ok(Overview {
        documents,
        words,
        labels: view.labels()?,
        layers: view.layers()?,
        runs: runs.len() as u64,
        has_neural_run: runs
            .iter()
            .any(|run| Method::named(&run.record.method).is_ok_and(|method| method.is_neural)),
        guidance,
        test,
        undo,
        redo,
    })
}

/// How far one document has been reviewed.
#[derive(Debug)]
pub(crate) struct DocumentProgress {
    /// What it was worked out from.
    basis: (Revision, i64, Vec<LabelId>),
    pub(crate) guidance: Reviewed,
    pub(crate) test: Reviewed,
    /// From 0 to 1, with illegible text counted as read.
    pub(crate) share: f32,
}

pub(crate) type ProgressByDocument = HashMap<DocumentId, Arc<DocumentProgress>>;

/// The documents that have reviewed passages. Only those that changed since the last call are read.
pub(crate) fn progress(project: &Project, view: &View) -> Result<ProgressByDocument> {
    let (known, labels) = (lock(&project.caches.progress).clone(), view.labels()?.ids());
    let mut all = HashMap::new();
    for (id, mark) in view.passage_marks(LayerId::READER)? {
        let basis = (view.document_info(id)?.revision, mark, labels.clone());
        let progress = match known.get(&id).filter(|known| known.basis == basis) {
            Some(known) => known.clone(),
            None => Arc::new(measure(
                &view.document(id)?,
                &view.review(LayerId::READER, basis.0)?,
                basis,
            )),
        };
        all.insert(id, progress);
    }
    lock(&project.caches.progress).clone_from(&all);
    Ok(all)
}

fn measure(
    document: &Document,
    review: &Review,
    basis: (Revision, i64, Vec<LabelId>),
) -> DocumentProgress {
    let (mut guidance, mut test, mut read) = (Reviewed::default(), Reviewed::default(), 0);
    for range in review.ranges() {
        let tokens = document.tokens.tokens_in(range.span);
        read += tokens.len();
        let Outcome::Checked(checked) = &range.outcome else { continue };
        if tokens.is_empty() {
            continue;
        }
        let sentences = document.tokens.sentence_of(tokens.end - 1) + 1
            - document.tokens.sentence_of(tokens.start);
        let passages = sentences.max(tokens.len() / MAX_PASSAGE_WORDS) as u64;
        let amount = if range.role == Role::Test { &mut test } else { &mut guidance };
        amount.passages += passages;
        amount.words += range.span.of(&document.text).split_whitespace().count() as u64;
        amount.outdated +=
            if basis.2.iter().all(|label| checked.contains(label)) { 0 } else { passages };
    }
    for name in review.names() {
        if let Some(range) = review
            .ranges_over(name.span)
            .first()
            .filter(|range| range.outcome != Outcome::Illegible)
        {
            let amount = if range.role == Role::Test { &mut test } else { &mut guidance };
            *amount.names.entry(name.label).or_default() += 1;
        }
    }
    let share = (read as f32 / document.tokens.tokens.len().max(1) as f32).min(1.0);
    DocumentProgress { basis, guidance, test, share }
}
