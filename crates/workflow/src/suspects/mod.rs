//! Likely errors in a layer, worst first, each with its reason and its fix.
//!
//! Two kinds of evidence need no neural model: what classifiers that have not seen a name make of it, and how
//! the layer and the reader treat the same words elsewhere.

mod jury;
mod report;

use std::cmp::Reverse;

use dateline_core::{Annotation, LabelId, Review, Span};
use dateline_index::{Occurrence, Precedent, Sentence, Usage};
use rayon::prelude::*;
use serde::Serialize;

use self::jury::{Jury, Votes};
pub use self::report::{Reported, Suggestion, report};
use crate::queues::{About, Question};
use crate::train::{LabelledPage, Passage, TrainingSet};
use crate::words::number;
use crate::{DocumentId, Error, Job, Labels, LayerId, Project, Result, Revision, layers};

/// Pages are read this many at a time, so that memory does not grow with the archive's text.
const BATCH: usize = 64;
const LEAST_SCORE: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// The layer's name, or `None` if it missed one.
    pub name: Option<Annotation>,
    /// What should stand there, or `None` if nothing should.
    pub fix: Option<Annotation>,
    /// From 0 to 1. It orders the list, and is no probability.
    pub score: f32,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Span,
    Category,
    Missed,
    Spurious,
}

impl Suspect {
    pub fn span(&self) -> Span {
        self.name.or(self.fix).map(|name| name.span).unwrap_or_default()
    }

    pub fn kind(&self) -> Kind {
        match (self.name, self.fix) {
            (None, _) => Kind::Missed,
            (_, None) => Kind::Spurious,
            (Some(name), Some(fix)) if name.span == fix.span => Kind::Category,
            _ => Kind::Span,
        }
    }

    /// Whether the reader has had a say about these words.
    pub(crate) fn is_settled_by(&self, review: &Review) -> bool {
        let span = self.span();
        !review.ranges_over(span).is_empty()
            || review.names().iter().chain(review.rejected()).any(|name| name.span.overlaps(span))
    }
}

/// Finds the suspects in a layer, or in the adopted one. Test text, its reprints and whatever the reader has
/// decided are left out.
pub fn find(project: &Project, layer: Option<&str>, job: &Job) -> Result<Vec<Question>> {
    let adopted =
        layers::by_preference(&project.view()?)?.into_iter().next().map(|layer| layer.name);
    let no_layer =
        || Error::refused("There is no machine's layer to check. Find names by rules first.");
    let set = TrainingSet::new(project, Some(layer.or(adopted.as_deref()).ok_or_else(no_layer)?))?;
    set.layer.as_ref().ok_or_else(no_layer)?;
    let (jury, labels) = (Jury::convene(&set, job)?, project.labels()?);

    let mut usage = Usage::default();
    for batch in batches(&set, job, "Counting how names are marked") {
        for (page, review) in read(&set, batch, job)? {
            page.passages.iter().for_each(|passage| learn(&mut usage, &page, passage, &review));
        }
    }
    let mut heard = Vec::new();
    for batch in batches(&set, job, "Asking the classifiers") {
        let pages: Vec<_> =
            read(&set, batch, job)?.par_iter().map(|(page, _)| hear(page, &usage, &jury)).collect();
        pages.iter().flat_map(|(_, cases)| cases).for_each(|case| usage.count(&case.occurrence));
        heard.extend(pages);
    }

    let (view, mut questions) = (project.view()?, Vec::new());
    for (revision, cases) in heard {
        let review = view.review(LayerId::READER, revision)?;
        let mut suspects: Vec<_> = cases
            .iter()
            .filter_map(|case| {
                Some((case.passage, judge(case, usage.precedent(&case.occurrence), &labels)?))
            })
            .collect();
        suspects
            .retain(|(_, suspect)| suspect.score >= LEAST_SCORE && !suspect.is_settled_by(&review));
        // One name gets one question: the gravest.
        suspects.sort_by_key(|(_, suspect)| (suspect.span(), Reverse(suspect.score.to_bits())));
        suspects.dedup_by_key(|(_, suspect)| suspect.span());
        questions.extend(suspects.into_iter().map(|(passage, suspect)| Question {
            revision,
            passage,
            about: About::Suspect(suspect),
        }));
    }
    questions
        .sort_by_key(|question| Reverse(question.suspect().map(|suspect| suspect.score.to_bits())));
    Ok(questions)
}

fn batches<'a>(set: &'a TrainingSet, job: &Job, stage: &str) -> std::slice::Chunks<'a, DocumentId> {
    job.stage(stage, set.noisy_documents().len() as u64);
    set.noisy_documents().chunks(BATCH)
}

fn read(set: &TrainingSet, batch: &[DocumentId], job: &Job) -> Result<Vec<(LabelledPage, Review)>> {
    let read = |&id| {
        let page = set.noisy_page(id)?;
        let review = set.project.view()?.review(LayerId::READER, page.document.info.revision)?;
        job.advance(1).map(|()| (page, review))
    };
    batch.par_iter().map(read).collect()
}

fn sentence<'a>(page: &'a LabelledPage, passage: &'a Passage) -> Sentence<'a> {
    Sentence {
        text: &page.document.text,
        tokens: &page.document.tokens.tokens[passage.tokens.clone()],
        names: &passage.names,
    }
}

fn learn(usage: &mut Usage, page: &LabelledPage, passage: &Passage, review: &Review) {
    let sentence = sentence(page, passage);
    usage.learn(sentence);
    let at = |offset| Annotation { span: Span::new(offset, 0), label: LabelId(0) };
    let here = at(passage.span.start)..at(passage.span.end);
    let own = review.names().range(here.clone());
    own.clone().for_each(|name| usage.learn_ruling(sentence, name.span, Some(name.label)));
    // A name that was only retyped or redrawn was not called no name.
    for name in review
        .rejected()
        .range(here)
        .filter(|name| own.clone().all(|own| !own.span.overlaps(name.span)))
    {
        usage.learn_ruling(sentence, name.span, None);
    }
}

struct Case {
    occurrence: Occurrence,
    passage: Span,
    votes: Votes,
}

fn hear(page: &LabelledPage, usage: &Usage, jury: &Jury) -> (Revision, Vec<Case>) {
    let (mut court, mut cases) = (jury.page(&page.document), Vec::new());
    for passage in &page.passages {
        let sentence = sentence(page, passage);
        for occurrence in usage.occurrences(sentence) {
            let is_marked = occurrence.name.is_some_and(|name| name.span == occurrence.span);
            let votes = if is_marked {
                jury.votes(&mut court, sentence, occurrence.span)
            } else {
                Votes::default()
            };
            cases.push(Case { occurrence, passage: passage.span, votes });
        }
    }
    (page.document.info.revision, cases)
}

fn judge(
    Case { occurrence, votes, .. }: &Case,
    precedent: Option<Precedent>,
    labels: &Labels,
) -> Option<Suspect> {
    let Occurrence { span, name, .. } = *occurrence;
    let stands = name.filter(|name| name.span == span).map(|name| name.label);
    let against = precedent.filter(|precedent| {
        precedent.label != stands && (precedent.label.is_some() || stands.is_some())
    });
    let by_precedent = against.map(|precedent| {
        let (label, (some, all)) = (precedent.label, precedent.places);
        let places = format!("{} of {} places", number(some), number(all));
        let reason = match (label.map(|label| labels.name(label)), precedent.by_reader) {
            (Some(label), true) => format!("You marked these words {label} elsewhere."),
            (None, true) => "You removed this name elsewhere.".into(),
            (Some(label), _) if name.is_some() && stands.is_none() => {
                format!("The longer name is marked {label} in {places}.")
            }
            (Some(label), _) => format!("These words are marked {label} in {places}."),
            (None, _) => format!("These words are no name in {places}."),
        };
        // A word that is often no name, such as Bath or March, may still be one here.
        let weight = if label.is_none() && !precedent.by_reader { 0.6 } else { 0.85 };
        Suspect {
            name,
            fix: label.map(|label| Annotation { span, label }),
            score: weight * precedent.strength,
            reason,
        }
    });
    let Some(verdict) = stands.and_then(|stands| votes.against(stands)) else {
        return by_precedent;
    };
    let fix = Some(Annotation { span, label: verdict.label });
    let reason = format!("{} take it for {}.", verdict.voters, labels.name(verdict.label));
    Some(match by_precedent {
        Some(other) if other.fix == fix => Suspect {
            score: 1.0 - (1.0 - other.score) * (1.0 - verdict.strength),
            reason: format!("{reason} {}", other.reason),
            ..other
        },
        Some(other) if other.score > verdict.strength => other,
        _ => {
            let backing = precedent
                .filter(|precedent| precedent.label == stands)
                .map_or(0.0, |precedent| precedent.strength);
            Suspect {
                name,
                fix,
                score: verdict.strength * (1.0 - (backing - 0.5).max(0.0)),
                reason,
            }
        }
    })
}
