//! Train: choose a method and its labels, see what will be used, and watch it learn.

mod classic;
mod form;

use dateline_figures::Figure;
use dateline_workflow::runs::Run;
use dateline_workflow::train::{self, Method};
use egui::Ui;

use crate::exhibit;
use crate::shell::{Desk, Errand, Place, Running, Screen};
use crate::theme::Icon;
use crate::widgets::{self, Tone};
use form::Form;

#[derive(Default)]
pub(crate) struct Train {
    form: Form,
    running: Option<Running<Run>>,
    finished: Option<Run>,
}

impl Screen for Train {
    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        if let Some(Errand::Train(method)) = desk.take_errand(Place::Train) {
            self.form.options.method = method.to_owned();
            self.finished = None;
        }
        if let Some(result) = self.running.as_mut().and_then(Running::take) {
            if result.is_ok() {
                self.form.name.clear();
            }
            (self.running, self.finished) = (None, result.ok());
        }
        widgets::page(ui, 860.0, |ui| {
            let about = "A model learns from a layer's names, and from the passages that you reviewed as guidance.";
            let outlook = self.form.outlook(desk);
            let ready = self.running.is_none() && outlook.as_deref().is_some_and(Result::is_ok);
            let start = widgets::header(ui, "Train", about, |ui| {
                desk.overview().documents > 0
                    && ui
                        .add_enabled_ui(ready, |ui| widgets::primary(ui, "Start training"))
                        .inner
                        .clicked()
            });
            if desk.overview().documents == 0 {
                return widgets::empty_state(
                    ui,
                    Icon::Train,
                    "Nothing to learn from yet",
                    "Import some pages and find their names by rules first.",
                    |ui| {
                        if widgets::primary(ui, "Go to the archive").clicked() {
                            desk.go(Place::Archive);
                        }
                    },
                );
            }
            if start {
                self.start(desk);
            }
            self.progress(ui, desk);
            self.result(ui, desk);
            self.form.show(ui, desk, outlook.as_deref());
        });
    }
}

impl Train {
    fn start(&mut self, desk: &Desk) {
        let options = self.form.options(desk);
        let title = format!("Training {}", Method::title_of(&options.method));
        self.running =
            Some(desk.start(&title, move |project, job| train::train(project, &options, job)));
        self.finished = None;
    }

    /// The live curve. The bar at the foot of the window has the time left and Cancel.
    fn progress(&self, ui: &mut Ui, desk: &Desk) {
        let Some(job) = self.running.as_ref().map(Running::job) else { return };
        let curve = job.curve();
        if curve.is_empty() {
            widgets::notice(
                ui,
                Tone::Info,
                &format!("{}… You can go on reviewing meanwhile.", job.progress().stage),
            );
        } else {
            exhibit::figure(
                ui,
                desk,
                &Figure::curve(curve, "Live. The loss falls as the model comes to fit its labels."),
            );
        }
        for warning in job.warnings() {
            widgets::notice(ui, Tone::Warning, &warning);
        }
    }

    fn result(&self, ui: &mut Ui, desk: &Desk) {
        let Some(run) = &self.finished else { return };
        widgets::card(ui, |ui| {
            let done = format!("Trained “{}” in {}", run.name, run.record.time_taken());
            let compare = |ui: &mut Ui| widgets::button(ui, Icon::Compare, "See it in Compare");
            if widgets::split(ui, |ui| widgets::heading(ui, &done), compare).1.clicked() {
                desk.go(Place::Compare);
            }
            for line in run.record.results() {
                ui.label(line);
            }
            for warning in &run.record.warnings {
                widgets::notice(ui, Tone::Warning, warning);
            }
        });
    }
}
