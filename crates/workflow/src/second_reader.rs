//! A colleague's reading: bringing it in from their copy of the project, and settling the differences.

use std::collections::HashMap;
use std::path::Path;

use dateline_core::{Annotation, Decision, Edits, Outcome, Review, ReviewedRange, Span};
use dateline_eval::{NoiseProfile, Outcome as Match};
use dateline_store::{Action, Record};
use serde::{Deserialize, Serialize};

use crate::archive::Excerpt;
use crate::review::{quote, refuse_if_changed};
use crate::words::count;
use crate::{Error, Labels, LayerId, LayerKind, Project, Result, Revision, layers};

/// How two readers' names compare, in the text that both have checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub words: u64,
    pub same: u64,
    pub other_type: u64,
    pub other_span: u64,
    pub only_mine: u64,
    pub only_theirs: u64,
    /// The strict F1 of either reader against the other, from 0 to 1.
    pub f1: f64,
}

/// Kept under the layer's name from before anything was settled, since settling makes any two readers agree.
impl Record for Agreement {
    const KIND: &'static str = "first-agreement";
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Brought {
    pub layer: String,
    pub documents: usize,
    /// The colleague's reviewed documents that this project does not have.
    pub missing: Vec<String>,
    pub agreement: Agreement,
}

impl Brought {
    pub fn summary(&self) -> String {
        let Agreement { words, f1, .. } = self.agreement;
        let mut text =
            format!("Brought in {}’s decisions on {}.", self.layer, count(self.documents, "page"));
        if words > 0 {
            text += &format!(
                " Agreement is F1 {f1:.2} in the {} that you both reviewed.",
                count(words, "word")
            );
        }
        if let Some(first) = self.missing.first() {
            let pages = count(self.missing.len(), "page");
            text += &format!(" Left out: {pages} that this project lacks, such as {first}.");
        }
        text
    }
}

/// A stretch that the readers marked differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    revision: Revision,
    pub excerpt: Excerpt,
    pub mine: Vec<Annotation>,
    pub theirs: Vec<Annotation>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub first: Option<Agreement>,
    pub now: Agreement,
    pub differences: Vec<Difference>,
}

/// Copies the reader's layer of another project file into a layer called `name`, in place of an earlier copy.
pub fn bring_in(project: &Project, path: &Path, name: &str) -> Result<Brought> {
    let (other, name) = (Project::open(path)?, name.trim());
    if std::fs::canonicalize(other.path()).ok() == std::fs::canonicalize(project.path()).ok() {
        return Err(Error::refused("That is this project. Choose your colleague’s copy of it."));
    }
    let theirs = other.view()?;
    let (reviews, their_labels) = (theirs.reviews(LayerId::READER)?, theirs.labels()?);
    project.store.act(&format!("Bring in the reading by {name}"), |action| {
        match action.layer_named(name)? {
            Some(layer) if layer.kind == LayerKind::Reader && layer.id != LayerId::READER => {
                action.remove_layer(&layer)?
            }
            Some(_) => {
                return Err(
                    dateline_store::Error::NameTaken { what: "layer", name: name.into() }.into()
                );
            }
            None => {}
        }
        let source =
            format!("a second reader, from {}", path.file_name().unwrap_or_default().display());
        let layer = action.new_layer(name, LayerKind::Reader, &source)?;
        let types = match_types(action, &their_labels, &reviews)?;
        let ours: HashMap<_, _> =
            action.documents()?.into_iter().map(|info| (info.uuid.clone(), info)).collect();
        let (mut documents, mut missing) = (0, Vec::new());
        for (info, review) in &reviews {
            let Some(here) = ours.get(&info.uuid).cloned().or(action.document_named(&info.name)?)
            else {
                missing.push(info.name.clone());
                continue;
            };
            // Either of them may have corrected the text since the copy was made.
            let (their_text, our_text) = (theirs.text(info.revision)?, action.text(here.revision)?);
            // A name such as "page-1" may belong to quite another page in another project.
            if here.uuid != info.uuid && !dateline_formats::alike(&their_text, &our_text) {
                missing.push(info.name.clone());
                continue;
            }
            let edits = if their_text == our_text {
                Edits::default()
            } else {
                Edits::between(&their_text, &our_text)
            };
            action.decide(layer, here.revision, &translate(review, &edits, &types))?;
            documents += 1;
        }
        if documents == 0 {
            return Err(Error::refused(format!(
                "{} has no decisions on any page of this project.",
                path.display()
            )));
        }
        let agreement = compare_in(action, layer)?.now;
        if agreement.words > 0 && action.record::<Agreement>(name)?.is_none() {
            action.put_record(name, Some(&agreement))?;
        }
        Ok(Brought { layer: name.into(), documents, missing, agreement })
    })
}

type Types = HashMap<dateline_core::LabelId, dateline_core::LabelId>;

/// Their types by name, or by the name that a type began with. One that only they have is added if they used it.
fn match_types(
    action: &Action,
    theirs: &Labels,
    reviews: &[(crate::DocumentInfo, Review)],
) -> Result<Types> {
    let (ours, mut types) = (action.labels()?, Types::new());
    for label in theirs.iter() {
        let renamed = || {
            ours.iter().find(|ours| theirs.find(&ours.name) == Some(label.id)).map(|ours| ours.id)
        };
        let is_used = reviews
            .iter()
            .flat_map(|(_, review)| review.names())
            .any(|name| name.label == label.id);
        match ours.find(&label.name).or_else(renamed) {
            Some(id) => types.insert(label.id, id),
            None if is_used && !ours.is_deleted(&label.name) => {
                types.insert(label.id, action.add_label(&label.name)?)
            }
            None => None,
        };
    }
    Ok(types)
}

fn translate(review: &Review, edits: &Edits, types: &Types) -> Vec<Decision> {
    let name = |name: &Annotation| {
        Some(Annotation { span: edits.carry(name.span)?, label: *types.get(&name.label)? })
    };
    let range = |range: &ReviewedRange| {
        let outcome = match &range.outcome {
            Outcome::Checked(labels) => Outcome::Checked(
                labels.iter().filter_map(|label| types.get(label)).copied().collect(),
            ),
            Outcome::Illegible => Outcome::Illegible,
        };
        Some(Decision::Review(ReviewedRange {
            span: edits.carry(range.span)?,
            role: range.role,
            outcome,
        }))
    };
    review
        .names()
        .iter()
        .filter_map(name)
        .map(Decision::Accept)
        .chain(review.ranges().iter().filter_map(range))
        .collect()
}

pub fn compare(project: &Project, layer: &str) -> Result<Comparison> {
    let view = project.view()?;
    Ok(Comparison {
        first: view.record(layer)?,
        ..compare_in(&view, layers::named(&view, layer)?.id)?
    })
}

fn compare_in(view: &dateline_store::View, layer: LayerId) -> Result<Comparison> {
    let (mut profile, mut comparison) = (NoiseProfile::default(), Comparison::default());
    for (info, their_review) in view.reviews(layer)? {
        let (my_review, text) =
            (view.review(LayerId::READER, info.revision)?, view.text(info.revision)?);
        let legible = |range: &&ReviewedRange| range.outcome != Outcome::Illegible;
        for mine in my_review.ranges().iter().filter(legible) {
            for theirs in their_review.ranges_over(mine.span).iter().filter(legible) {
                let both = Span::new(
                    mine.span.start.max(theirs.span.start),
                    mine.span.end.min(theirs.span.end),
                );
                comparison.now.words += both.of(&text).split_whitespace().count() as u64;
            }
        }
        let checked = |review: &Review, name: &Annotation| {
            review
                .ranges_over(name.span)
                .iter()
                .filter(legible)
                .any(|range| range.settles(name.label))
        };
        let shared = |review: &Review| -> Vec<Annotation> {
            review
                .names()
                .iter()
                .filter(|name| checked(&my_review, name) && checked(&their_review, name))
                .copied()
                .collect()
        };
        let (mine, theirs) = (shared(&my_review), shared(&their_review));
        // A name of a type that only one of them has still answers the other's name on the same words.
        let with_rivals =
            |review: &Review, own: &[Annotation], other: &[Annotation]| -> Vec<Annotation> {
                let counts = |name: &&Annotation| {
                    own.binary_search(name).is_ok()
                        || other.iter().any(|rival| rival.span.overlaps(name.span))
                };
                review.names().iter().filter(counts).copied().collect()
            };
        let (mine, theirs) =
            (with_rivals(&my_review, &mine, &theirs), with_rivals(&their_review, &theirs, &mine));
        profile.add(&mine, &theirs);

        let only = |own: &[Annotation], other: &[Annotation], is_mine| {
            own.iter()
                .filter(|name| other.binary_search(name).is_err())
                .map(|&name| (name, is_mine))
                .collect::<Vec<_>>()
        };
        let mut disputed = [only(&mine, &theirs, true), only(&theirs, &mine, false)].concat();
        disputed.sort_unstable();
        let mut stretches: Vec<(Span, [Vec<Annotation>; 2])> = Vec::new();
        for (name, is_mine) in disputed {
            if stretches.last().is_none_or(|(span, _)| !span.overlaps(name.span)) {
                stretches.push((name.span, Default::default()));
            }
            if let Some((span, sides)) = stretches.last_mut() {
                *span = span.join(name.span);
                sides[usize::from(is_mine)].push(name);
            }
        }
        let difference = |(span, [theirs, mine]): (Span, [_; 2])| Difference {
            revision: info.revision,
            excerpt: Excerpt::new(&info, &text, span),
            mine,
            theirs,
        };
        comparison.differences.extend(stretches.into_iter().map(difference));
    }
    comparison.now = Agreement {
        words: comparison.now.words,
        same: profile.count(Match::Correct),
        other_type: profile.count(Match::Category),
        other_span: profile.count(Match::Span),
        only_mine: profile.count(Match::Missed),
        only_theirs: profile.count(Match::Spurious),
        f1: profile.counts().f1(),
    };
    Ok(comparison)
}

/// Gives both layers one reader's names for a stretch. The colleague's own file is never changed.
pub fn settle(
    project: &Project,
    layer: &str,
    difference: &Difference,
    keep_mine: bool,
) -> Result<()> {
    let Difference { revision, excerpt, mine, theirs } = difference;
    let title = format!(
        "{} reading of “{}”",
        if keep_mine { "Keep your".into() } else { format!("Take {layer}’s") },
        quote(&excerpt.text[1])
    );
    project.store.act(&title, |action| {
        refuse_if_changed(action, *revision)?;
        if action.record::<Agreement>(layer)?.is_none() {
            action.put_record(
                layer,
                Some(&compare_in(action, layers::named(action, layer)?.id)?.now),
            )?;
        }
        let (yielding, kept, dropped) = if keep_mine {
            (layers::named(action, layer)?.id, mine, theirs)
        } else {
            (LayerId::READER, theirs, mine)
        };
        let decisions: Vec<_> = dropped
            .iter()
            .copied()
            .map(Decision::Reject)
            .chain(kept.iter().copied().map(Decision::Accept))
            .collect();
        Ok(action.decide(yielding, *revision, &decisions)?)
    })
}
