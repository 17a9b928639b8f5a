//! The reader's decisions on one document. Each function is one step of the history.
//!
//! They take the [`Page`] that the reader was looking at, so a decision is about the text and the
//! suggestions that were on screen, whatever a job has published since.

use dateline_core::{
    Annotation, Decision, LabelId, Outcome, Review, ReviewedRange, Role, Span, Status,
};
use dateline_store::View;

use crate::reading::Page;
use crate::{Error, LayerId, Project, Result};

/// Marks a name, in place of any that it overlaps. This also accepts, retypes and redraws one.
pub fn label(project: &Project, page: &Page, span: Span, label: LabelId) -> Result<()> {
    let span = selected(page, span)?;
    let name = Annotation { span, label };
    let title = format!("Mark “{}” as {}", quote(page, span), project.labels()?.name(label));
    decide(project, page, &title, |_, review| {
        let shown = page.names.iter().map(|shown| shown.annotation);
        // A name that keeps its place keeps what is nested in it or around it.
        let stays = shown.clone().any(|old| old.span == span);
        let replaced = |old: &Annotation| {
            *old != name && if stays { old.span == span } else { old.span.overlaps(span) }
        };
        let old = shown.chain(review.names().iter().copied()).filter(replaced);
        Ok(old.map(Decision::Reject).chain([Decision::Accept(name)]).collect())
    })
}

/// Says that this is not a name, so that no later layer suggests it again.
pub fn remove(project: &Project, page: &Page, name: Annotation) -> Result<()> {
    let title = format!("Remove “{}”", quote(page, selected(page, name.span)?));
    decide(project, page, &title, |_, _| Ok(vec![Decision::Reject(name)]))
}

/// Marks a passage as checked for every type, and accepts the suggestions that stand in it.
pub fn mark_reviewed(project: &Project, page: &Page, span: Span, role: Role) -> Result<()> {
    let span = selected(page, span)?;
    let title = format!("Mark “{}” as reviewed", quote(page, span));
    decide(project, page, &title, |view, review| {
        let standing = page.names.iter().filter(|name| {
            name.annotation.span.overlaps(span) && !review.rejected().contains(&name.annotation)
        });
        // A name astride the edge would be half gold, so the passage grows to hold it.
        let span = standing.clone().fold(span, |span, name| span.join(name.annotation.span));
        let outcome = Outcome::Checked(view.labels()?.ids());
        let suggested = standing.filter(|name| name.status == Status::Suggested);
        let accepted = suggested.map(|name| Decision::Accept(name.annotation));
        Ok(accepted.chain([Decision::Review(ReviewedRange { span, role, outcome })]).collect())
    })
}

/// Marks a passage as unreadable, which keeps it out of training and scoring.
pub fn mark_illegible(project: &Project, page: &Page, span: Span, role: Role) -> Result<()> {
    let range = ReviewedRange { span: selected(page, span)?, role, outcome: Outcome::Illegible };
    let title = format!("Mark “{}” as illegible", quote(page, span));
    decide(project, page, &title, |_, _| Ok(vec![Decision::Review(range)]))
}

/// Makes a passage count as unread again. The reader's names in it stay.
pub fn mark_unread(project: &Project, page: &Page, span: Span) -> Result<()> {
    let span = selected(page, span)?;
    let title = format!("Mark “{}” as unread", quote(page, span));
    decide(project, page, &title, |_, _| Ok(vec![Decision::Unreview(span)]))
}

/// `choose` sees the reader's decisions as they are now, which may be ahead of the page's.
fn decide(
    project: &Project,
    page: &Page,
    title: &str,
    choose: impl FnOnce(&View, &Review) -> Result<Vec<Decision>>,
) -> Result<()> {
    project.store.act(title, |action| {
        let revision = action.document_info(page.document.info.id)?.revision;
        if revision != page.document.info.revision {
            return Err(Error::refused("The text of this page has just changed. Try again."));
        }
        let decisions = choose(action, &action.review(LayerId::READER, revision)?)?;
        Ok(action.decide(LayerId::READER, revision, &decisions)?)
    })
}

fn selected(page: &Page, span: Span) -> Result<Span> {
    span.trim(&page.document.text).ok_or_else(|| Error::refused("Select some words first."))
}

/// The start of a span's text, on one line, for the history.
fn quote(page: &Page, span: Span) -> String {
    const MOST: usize = 6;
    let words: Vec<_> = span.of(&page.document.text).split_whitespace().take(MOST + 1).collect();
    let more = if words.len() > MOST { "…" } else { "" };
    format!("{}{more}", words[..words.len().min(MOST)].join(" "))
}
