//! Compare: which model to use, how far to trust it, and where it goes wrong.

mod adopt;
mod charts;
mod choices;
mod disagreements;
mod dropped;
mod examples;
mod gazette;
mod publish;
mod quick;
mod ranking;
mod stopped;

use dateline_workflow::compare::{Comparison, Reference, Scope};
use egui::Ui;

pub(crate) use dropped::DroppedModel;

use crate::shell::{Command, Desk, Place, Query, Queue, Screen};
use crate::theme::{Icon, size};
use crate::widgets;
use choices::Choices;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum View {
    #[default]
    Ranking,
    Confusion,
    Curves,
    Breakdown,
    Errors,
    Disagreements,
    CrossValidation,
    Study,
    Tree,
    Corrections,
}

const VIEWS: &[(View, &str)] = &[
    (View::Ranking, "Ranking"),
    (View::Confusion, "Confusion"),
    (View::Curves, "Curves"),
    (View::Breakdown, "Breakdown"),
    (View::Errors, "Errors"),
    (View::Disagreements, "Disagreements"),
    (View::CrossValidation, "Cross-validation"),
    (View::Study, "Study"),
    (View::Tree, "Tree"),
    (View::Corrections, "Corrections"),
];

#[derive(Default)]
pub(crate) struct Compare {
    view: View,
    comparison: Query<Scope, Comparison>,
    choices: Choices,
    ranking: ranking::Ranking,
    charts: charts::Charts,
    examples: Option<examples::Examples>,
    disagreements: disagreements::Disagreements,
    adopt: adopt::Adopt,
    stopped: stopped::Stopped,
    publish: publish::Publish,
    study: gazette::StudyView,
    tree: gazette::TreeOutline,
    corrections: gazette::CorrectionsView,
}

impl Screen for Compare {
    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        let comparison = self.comparison.latest(desk, self.choices.scope.clone(), Comparison::load);
        widgets::page(ui, 1180.0, |ui| {
            let about = if comparison.is_some() && !self.comparison.is_fresh(desk) {
                "Scoring again…"
            } else {
                "Which model to use, how far to trust it, and where it goes wrong."
            };
            let has_results = comparison
                .as_ref()
                .is_some_and(|all| all.reference != Reference::Nothing || !all.entries.is_empty());
            widgets::header(ui, "Compare", about, |ui| {
                has_results.then(|| self.publish.buttons(ui, desk))
            });
            self.stopped.show(ui, desk, self.adopt.is_running());
            let Some(all) = &comparison else {
                if !self.comparison.has_failed() {
                    widgets::loading(ui);
                }
                return;
            };
            if !has_results {
                let about =
                    "Rules and trained models are set side by side here, on the same test text.";
                return widgets::empty_state(
                    ui,
                    Icon::Compare,
                    "Nothing to compare yet",
                    about,
                    |ui| {
                        if widgets::primary(ui, "Train a model").clicked() {
                            desk.go(Place::Train);
                        }
                    },
                );
            }
            widgets::tabs(ui, &mut self.view, VIEWS);
            ui.add_space(2.0);
            self.adopt.outcome(ui, desk);
            let Self { choices, charts, examples, adopt, .. } = self;
            ui.push_id(self.view, |ui| match self.view {
                View::Ranking => {
                    self.ranking.show(ui, desk, all, choices, adopt, &mut self.publish)
                }
                View::Confusion => charts.confusion(ui, desk, all, choices, examples),
                View::Curves => charts.curves(ui, desk, all, choices, adopt),
                View::Breakdown => charts.breakdown(ui, desk, all, choices),
                View::Errors => charts::errors(ui, desk, all, choices, examples),
                View::Disagreements => self.disagreements.show(ui, desk, choices),
                View::CrossValidation => charts.cross_validation(ui, desk, all, choices),
                View::Study => self.study.show(ui, desk),
                View::Tree => self.tree.show(ui, desk),
                View::Corrections => self.corrections.show(ui, desk),
            });
            self.examples.take_if(|examples| !examples.show(ui, desk));
            self.adopt.dialog(ui, desk, all);
            self.publish.dialog(ui, desk, &self.choices.scope);
        });
    }
}

/// A sentence with the button that follows from it.
fn offer(ui: &mut Ui, text: &str, button: impl FnOnce(&mut Ui) -> egui::Response) -> bool {
    let shown = widgets::card(ui, |ui| {
        let sides = egui::Sides::new().height(size::ROW).spacing(size::MARGIN).shrink_left().wrap();
        sides.show(ui, |ui| ui.label(text), button).1.clicked()
    });
    shown.inner
}

fn offer_test_sample(ui: &mut Ui, desk: &Desk) {
    let text = "No test text has been reviewed, so nobody knows yet how many names are right. \
                Review a random sample, and then train: the sample is kept out of training.";
    if offer(ui, text, |ui| widgets::primary(ui, "Start a test sample")) {
        desk.run(Command::Queue(Queue::Test));
    }
}

fn offer_roberta(ui: &mut Ui, desk: &Desk) {
    let text = "The classifiers can only retype what the rules found. Self-Cleaning, a RoBERTa \
                model, reads each sentence and can find the names that they missed.";
    if offer(ui, text, |ui| widgets::button(ui, Icon::Train, "Train Self-Cleaning")) {
        desk.try_roberta();
    }
}
