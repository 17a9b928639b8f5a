//! Train: choose a method and its labels, see what will be used, and watch it learn.

mod classic;
mod form;
mod gpu;
mod neural;
mod prospects;
mod queue;
mod studies;

use egui::{RichText, Ui};

use crate::shell::{Desk, Errand, Place, Screen};
use crate::theme::{Icon, fonts};
use crate::widgets;
use form::Form;

#[derive(Default)]
pub(crate) struct Train {
    form: Form,
    forecaster: prospects::Forecaster,
    queue: queue::Queue,
    studies: studies::Studies,
}

impl Screen for Train {
    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        if let Some(Errand::Train(method)) = desk.take_errand(Place::Train) {
            self.form.choose(method);
            self.queue.finished.clear();
        }
        widgets::page(ui, 860.0, |ui| {
            let about = "A model learns from a layer's names, and from the passages that you reviewed \
                as guidance.";
            let outlook = self.form.outlook(desk);
            let options = self.form.options(desk);
            let cost = self.forecaster.cost(desk, &options);
            let ready = !self.queue.has(&options)
                && outlook.as_deref().is_some_and(Result::is_ok)
                && cost.as_deref().is_none_or(Result::is_ok);
            let waits = self.queue.is_busy() && cost.is_some();
            let action = if waits { "Add to the queue" } else { "Start training" };
            let start = widgets::header(ui, "Train", about, |ui| {
                desk.overview().documents > 0
                    && ui.add_enabled_ui(ready, |ui| widgets::primary(ui, action)).inner.clicked()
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
                self.queue.start(desk, options.clone());
                self.form.name.clear();
            }
            self.queue.show(ui, desk);
            self.form.show(ui, desk, outlook.as_deref(), cost.as_deref());
            if let Some(Ok(outlook)) = outlook.as_deref() {
                let guidance = outlook.guidance.sentences as usize;
                egui::CollapsingHeader::new(RichText::new("Studies").font(fonts::strong(14.0)))
                    .show_unindented(ui, |ui| self.studies.show(ui, desk, &options, guidance));
            }
        });
    }
}
