//! Makes one layer of several readers' layers, by majority vote.

use dateline_core::Outcome;
use dateline_eval::{Ballot, majority};

use crate::new_layer::NewLayer;
use crate::reading::names_in;
use crate::{Error, Job, LayerKind, LayerReport, Project, Result, layers};

/// A reader votes on the text that they reviewed, and any other layer on the documents it covers.
pub fn vote(project: &Project, voters: &[String], layer: &str, job: &Job) -> Result<LayerReport> {
    let view = project.view()?;
    let mut voters =
        voters.iter().map(|it| layers::named(&view, it)).collect::<Result<Vec<_>>>()?;
    drop(view);
    voters.sort_by_key(|voter| voter.id);
    voters.dedup();
    if voters.len() < 2 || voters.iter().any(|voter| voter.name == layer) {
        return Err(Error::refused("A vote needs two layers or more, and a new name for its own."));
    }
    let names: Vec<_> = voters.iter().map(|voter| format!("“{}”", voter.name)).collect();
    let source = format!("a majority vote among {}", names.join(", "));
    let layer = NewLayer::start(project, "Take a majority vote", layer, LayerKind::Model, &source)?;
    layer.fill(job, "Counting the votes", |view, document| {
        let (revision, tokens) = (document.info.revision, &document.tokens.tokens);
        let mut ballots = Vec::new();
        for voter in &voters {
            let read = if voter.kind == LayerKind::Reader {
                let review = view.review(voter.id, revision)?;
                let checked = |&token| {
                    review
                        .ranges_over(token)
                        .iter()
                        .any(|it| matches!(it.outcome, Outcome::Checked(_)))
                };
                tokens.iter().map(checked).collect()
            } else {
                vec![view.covers(voter.id, revision.document)?; tokens.len()]
            };
            let names = names_in(view, voter, revision)?.iter().map(|it| it.annotation).collect();
            ballots.push(Ballot { names, read });
        }
        Ok(majority(&document.tokens, &ballots).into_iter().map(Into::into).collect())
    })?;
    layer.publish(job)
}
