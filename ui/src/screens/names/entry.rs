//! The forms that describe a name and split it by date.

use dateline_workflow::names::{Authority, Entry, NameId, Opened, Period, entries};
use egui::{Button, TextEdit, Ui};

use crate::shell::{Desk, Task};
use crate::theme::size;
use crate::widgets::{self, Tone};

#[derive(Default)]
pub(super) struct EntryForm {
    /// What the fields were filled from.
    saved: Option<Entry>,
    name: String,
    authority: String,
    note: String,
}

impl EntryForm {
    /// A field is saved as soon as it is left, so nothing typed is lost by choosing another name.
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &Desk, Opened { id, entry, .. }: &Opened) -> Option<Task<NameId>> {
        let identifier = entry.authority.as_ref().map(ToString::to_string).unwrap_or_default();
        if self.saved.as_ref() != Some(entry) {
            *self = Self { saved: Some(entry.clone()), name: entry.name.clone(), authority: identifier.clone(), note: entry.note.clone() };
        }
        ui.set_max_width(ui.available_width().min(size::PROSE));
        ui.spacing_mut().item_spacing.y = 4.0;
        let (id, width) = (*id, ui.available_width());
        widgets::caption(ui, "Name in the index and in exports");
        let mut left = widgets::text_field(ui, "Preferred name", "", &mut self.name, width).lost_focus();
        widgets::caption(ui, "Wikidata, GeoNames or VIAF");
        let field = widgets::text_field(ui, "Identifier", "Paste its web address, or type Q220445", &mut self.authority, width);
        left |= field.lost_focus();
        let problem = Some(self.authority.trim()).filter(|text| !text.is_empty()).and_then(|text| text.parse::<Authority>().err());
        if let Some(problem) = problem.as_ref().filter(|_| !field.has_focus()) {
            widgets::notice(ui, Tone::Warning, &problem.to_string());
        }
        widgets::caption(ui, "Note");
        let note = |ui: &mut Ui| ui.add(TextEdit::multiline(&mut self.note).desired_rows(4).desired_width(width)).accessible_name("Note");
        left |= egui::ScrollArea::vertical().max_height(130.0).show(ui, note).inner.lost_focus();
        ui.add_space(4.0);
        let authority = if problem.is_none() { self.authority.clone() } else { identifier.clone() };
        let changed = (self.name.trim(), authority.trim(), self.note.trim()) != (&entry.name, &identifier, &entry.note);
        ui.horizontal(|ui| {
            left |= ui.add_enabled(changed, Button::new("Save")).clicked();
            let about = "Forgets its note, identifier, merges and splits. The marks in the text stay.";
            if matches!(id, NameId::Entry(_)) && widgets::quiet(ui, "Dissolve the entry").on_hover_text(about).clicked() {
                desk.act(move |project| entries::dissolve(project, id));
            }
        });
        let (name, note) = (self.name.clone(), self.note.clone());
        (left && changed).then(|| desk.act(move |project| entries::describe(project, id, &name, &note, &authority)))
    }
}

#[derive(Default)]
pub(super) struct SplitForm {
    name: String,
    dates: [String; 2],
}

impl SplitForm {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &Desk, opened: &Opened) -> Option<Task<NameId>> {
        ui.set_max_width(ui.available_width().min(size::PROSE));
        widgets::note(ui, "One spelling can stand for several people or places, as “the Rajah” does over a century.");
        widgets::heading(ui, "By date");
        let period = ui.horizontal(|ui| {
            let [from, to] = &mut self.dates;
            let (from, to) = (widgets::date_field(ui, "From date", from), widgets::date_field(ui, "To date", to));
            ui.label("it means");
            widgets::text_field(ui, "Whom it means", "The name of the new entry", &mut self.name, ui.available_width().min(260.0));
            Some(Period { from: from?, to: to? })
        });
        let period = period.inner.filter(|period| *period != Period::default() && !self.name.trim().is_empty());
        let clicked = ui.add_enabled(period.is_some(), Button::new("Split off this period")).clicked();
        widgets::section(ui, "By mention");
        widgets::note(ui, "Under Mentions, tick the ones that mean someone else, and give them a name.");
        let (id, name, period) = (opened.id, self.name.clone(), period.filter(|_| clicked)?);
        Some(desk.act(move |project| entries::split_by_date(project, id, &name, period)))
    }
}
