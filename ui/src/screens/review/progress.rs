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
    let headline = toward(guidance.passages, wanted, "passage");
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
    let headline = toward(test.all_names(), wanted, "name");
    show(ui, desk, &headline, test.all_names() as f32 / wanted as f32, &advice, test);
}

/// "3 of 200 passages", or just the count once it is past the target.
fn toward(done: u64, wanted: u64, noun: &str) -> String {
    match done > wanted {
        true => words::count(done, noun),
        false => format!("{} of {}", words::number(done), words::count(wanted, noun)),
    }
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
