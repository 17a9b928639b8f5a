//! Over a queue: how far it has come, and what it is for.

use dateline_workflow::overview::Reviewed;
use egui::Ui;

use crate::shell::Desk;
use crate::widgets::{self, words};

pub(super) fn guidance(ui: &mut Ui, desk: &Desk) {
    let (guidance, wanted) = (&desk.overview().guidance, desk.overview().guidance_wanted());
    let advice = match guidance.outdated {
        0 if guidance.passages >= wanted => "Enough to train on. More still helps.".into(),
        0 => "Models learn from what you check.".into(),
        outdated => format!("{} to check again for a new type.", words::count(outdated, "passage")),
    };
    let headline = format!("{} of {wanted} passages", words::number(guidance.passages));
    show(ui, desk, &headline, guidance.passages as f32 / wanted as f32, &advice, guidance);
}

pub(super) fn test(ui: &mut Ui, desk: &Desk) {
    let (test, wanted) = (&desk.overview().test, desk.overview().test_names_wanted());
    let advice = match desk.overview().test_passages_needed() {
        _ if test.outdated > 0 => {
            format!("{} to check again for a new type.", words::count(test.outdated, "passage"))
        }
        0 => "Enough for about ±5 points.".into(),
        more => format!("About {} for ±5 points.", words::count(more, "more passage")),
    };
    let headline = format!("{} of {wanted} names", words::number(test.all_names()));
    show(ui, desk, &headline, test.all_names() as f32 / wanted as f32, &advice, test);
}

/// Returns whether a new search was asked for.
pub(super) fn suspects(ui: &mut Ui, open: usize) -> bool {
    let left = |ui: &mut Ui| {
        widgets::heading(ui, &format!("{} left", words::count(open, "suspect")));
        widgets::note(ui, "The likeliest mistakes come first.");
    };
    let about = "Takes account of what you have decided since";
    widgets::split(ui, left, |ui| widgets::quiet(ui, "Look again").on_hover_text(about)).1.clicked()
}

fn show(
    ui: &mut Ui,
    desk: &Desk,
    headline: &str,
    fraction: f32,
    advice: &str,
    reviewed: &Reviewed,
) {
    let by_type = desk
        .labels()
        .iter()
        .map(|label| format!("{} {}", label.name, reviewed.names.get(&label.id).unwrap_or(&0)));
    let by_type = by_type.collect::<Vec<_>>().join("  ·  ");
    let left = |ui: &mut Ui| {
        widgets::heading(ui, headline);
        widgets::bar(ui, "Progress of the queue", fraction, 70.0);
        widgets::note(ui, advice);
    };
    widgets::split(ui, left, |ui| {
        if desk.labels().len() <= 6 {
            widgets::caption(ui, &by_type).on_hover_text("Names of each type so far");
        }
    });
}
