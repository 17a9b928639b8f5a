//! Measures correction rules on a layer, and applies those that the user ticks.

use std::sync::Arc;

use dateline_workflow::LayerReport;
use dateline_workflow::corrections::{self, Corrections};
use dateline_workflow::words::count;
use egui::Ui;

use super::proposals::Proposals;
use super::rule_editor::RuleEditor;
use super::{LayerChoice, offer_rules};
use crate::shell::{Command, Desk, Queue, Running};
use crate::theme::{Icon, size};
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(crate) struct CorrectionsView {
    layer: LayerChoice,
    measuring: Option<Running<Corrections>>,
    proposals: Option<Proposals>,
    applying: Option<Running<LayerReport>>,
    editor: Option<RuleEditor>,
}

impl CorrectionsView {
    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        let Some(layer) = self.layer.get(desk) else {
            return offer_rules(
                ui,
                desk,
                "Correction rules mend the mistakes that a layer makes again and again.",
            );
        };
        self.collect(desk);
        let is_idle = self.measuring.is_none() && self.applying.is_none();
        self.proposals.take_if(|proposals| proposals.found.layer != layer);
        widgets::card(ui, |ui| {
            widgets::heading(ui, "Correct a layer's labels by rule");
            widgets::note(
                ui,
                "Your own rules are tried on the text that you reviewed as guidance, and more are mined from it. \
                 Only a rule that the evidence supports starts ticked.",
            );
            ui.add_enabled_ui(is_idle, |ui| {
                ui.horizontal_wrapped(|ui| self.actions(ui, desk, &layer))
            });
        });
        if let Some(proposals) = &mut self.proposals {
            if proposals.found.reviewed_names == 0 {
                let text = "None of this layer's names is in reviewed guidance, so no rule has any \
                    evidence yet.";
                widgets::notice(ui, Tone::Warning, text);
                if widgets::button(ui, Icon::Review, "Review guidance").clicked() {
                    desk.run(Command::Queue(Queue::Guidance));
                }
            }
            let kept = proposals.show(ui, desk, |ui, found, ticked| {
                let label = format!("Apply {}", count(ticked.len(), "rule"));
                let into = format!("{layer} corrected");
                let button = ui.add_enabled_ui(is_idle && !ticked.is_empty(), |ui| {
                    widgets::primary(ui, &label)
                });
                ui.add_space(size::GAP);
                widgets::note(
                    ui,
                    &format!(
                        "into a new layer, “{into}”, which the archive then follows. Undo takes it \
                    back."
                    ),
                );
                if button.inner.clicked() {
                    let found = Arc::clone(found);
                    let apply = move |project: &_, job: &_| {
                        corrections::apply(project, &found, &ticked, &into, job)
                    };
                    self.applying = Some(desk.start("Correcting labels", apply));
                }
            });
            if let Some(rule) = kept {
                self.editor = Some(RuleEditor::open(desk, Some(rule)));
            }
        }
        if let Some(editor) = &mut self.editor {
            let (stays, saved) = editor.show(ui, desk);
            if let Some(text) = saved {
                self.measure(desk, layer, Some(text));
            }
            self.editor.take_if(|_| !stays);
        }
    }

    fn actions(&mut self, ui: &mut Ui, desk: &Desk, layer: &str) {
        self.layer.show(ui, desk);
        let measure = match self.proposals {
            None => widgets::primary(ui, "Find corrections"),
            Some(_) => ui.button("Measure again"),
        };
        if measure.clicked() {
            self.measure(desk, layer.to_owned(), None);
        }
        if widgets::button(ui, Icon::Edit, "Edit my rules").clicked() {
            self.editor = Some(RuleEditor::open(desk, None));
        }
    }

    /// Saves the user's `rules` first, if they were edited.
    fn measure(&mut self, desk: &Desk, layer: String, rules: Option<String>) {
        self.measuring = Some(desk.start("Finding corrections", move |project, job| {
            rules.map(|text| corrections::save_rules(project, &text)).transpose()?;
            corrections::propose(project, &layer, job)
        }));
    }

    fn collect(&mut self, desk: &Desk) {
        if let Some(result) = self.measuring.as_mut().and_then(Running::take) {
            (self.measuring, self.proposals) = (None, result.ok().map(Proposals::new));
        }
        if let Some(result) = self.applying.as_mut().and_then(Running::take) {
            self.applying = None;
            if let Ok(report) = result {
                desk.say(crate::screens::compare::stopped::now_following(&report));
            }
        }
    }
}
