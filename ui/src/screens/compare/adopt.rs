//! "Use this for my archive": what it will do, and then what it changed.

use dateline_workflow::compare::{self, Changes, Comparison, Origin};
use dateline_workflow::words::{count, duration};
use egui::Ui;

use crate::exhibit;
use crate::shell::{Desk, Place, Running};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct Adopt {
    /// With the least confidence to keep.
    asked: Option<(Origin, f32)>,
    running: Option<Running<Changes>>,
    changes: Option<Changes>,
}

impl Adopt {
    pub(super) fn ask(&mut self, origin: Origin, threshold: f32) {
        self.asked = Some((origin, threshold));
    }

    pub(super) fn dialog(&mut self, ui: &Ui, desk: &Desk, all: &Comparison) {
        let Some((origin, threshold)) = self.asked else { return };
        let stays = all.position(origin).is_some_and(|at| {
            let entry = &all.entries[at];
            widgets::dialog(ui, &format!("Use “{}” for the archive", entry.name), 520.0, |ui| {
                let (documents, words) = (count(desk.overview().documents, "document"), count(desk.overview().words, "word"));
                ui.label(match all.time_to_tag(at) {
                    _ if entry.run.is_none() => "The archive will show this layer's names, at once.".to_owned(),
                    Some(time) if time.as_secs() < 5 => format!("Tagging {documents} ({words}) will take a few seconds."),
                    Some(time) => format!("Tagging {documents} ({words}) will take about {}.", duration(time)),
                    None => format!("{documents} ({words}) will be tagged. The time left shows once it has begun."),
                });
                if threshold > 0.0 {
                    ui.label(format!("Names with a confidence below {threshold:.2} are left out."));
                }
                widgets::note(ui, "Your own decisions, merged names and notes stay as they are, and Undo takes it back.");
                if widgets::dialog_buttons(ui, "Use it", self.running.is_none()) {
                    let work = move |project: &_, job: &_| compare::use_for_archive(project, origin, threshold, job);
                    (self.running, self.changes) = (Some(desk.start(&format!("Using “{}”", entry.name), work)), None);
                    ui.close();
                }
            })
        });
        self.asked.take_if(|_| !stays);
    }

    /// What the last adoption changed, until it is dismissed.
    pub(super) fn outcome(&mut self, ui: &mut Ui, desk: &Desk) {
        if let Some(result) = self.running.as_mut().and_then(Running::take) {
            (self.running, self.changes) = (None, result.ok());
        }
        self.changes.take_if(|changes| {
            !widgets::dialog(ui, "What changed", 620.0, |ui| {
                widgets::notice(ui, Tone::Success, &changes.summary());
                exhibit::table(ui, desk, &changes.table());
                widgets::split(
                    ui,
                    |_| (),
                    |ui| {
                        if widgets::primary(ui, "See the names").clicked() {
                            desk.go(Place::Names);
                            ui.close();
                        }
                        if widgets::quiet(ui, "Close").clicked() {
                            ui.close();
                        }
                    },
                );
            })
        });
    }
}
