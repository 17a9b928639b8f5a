//! The gazette pipeline's views: the paper's study, the J48 tree and label correction.

mod corrections;
mod proposals;
mod rule_editor;
mod study;
mod tree;

use dateline_workflow::{LayerKind, annotate};
use egui::Ui;

pub(super) use corrections::CorrectionsView;
pub(super) use study::StudyView;
pub(super) use tree::TreeOutline;

use crate::shell::{Desk, Place};
use crate::theme::Icon;
use crate::widgets;

/// A choice among the layers that a machine made. Until the user chooses, it is the rules' layer.
#[derive(Default)]
struct LayerChoice(Option<String>);

impl LayerChoice {
    fn names(desk: &Desk) -> impl Iterator<Item = &str> {
        let layers = desk.overview().layers.iter().filter(|layer| layer.kind != LayerKind::Reader);
        layers.map(|layer| layer.name.as_str())
    }

    fn get(&self, desk: &Desk) -> Option<String> {
        let named = |wanted: &str| Self::names(desk).find(|name| *name == wanted);
        let chosen = self.0.as_deref().and_then(named).or_else(|| named(annotate::LAYER));
        chosen.or_else(|| Self::names(desk).next()).map(str::to_owned)
    }

    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        let options: Vec<_> = Self::names(desk)
            .map(|name| (Some(name.to_owned()), format!("The layer “{name}”")))
            .collect();
        let mut current = self.get(desk);
        if widgets::choice(ui, "Layer", &mut current, &options) {
            self.0 = current;
        }
    }
}

fn offer_rules(ui: &mut Ui, desk: &Desk, about: &str) {
    widgets::empty_state(ui, Icon::Rules, "No names have been found yet", about, |ui| {
        if widgets::primary(ui, "Find names by rules").clicked() {
            desk.go(Place::Rules);
        }
    });
}
