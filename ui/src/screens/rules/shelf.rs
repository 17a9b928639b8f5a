//! The packs, the gazetteers and the setting for titles.

use dateline_workflow::rules::{self, Origin, Shelf, Shelved, TextKind, Titles};
use egui::{Checkbox, Label, RichText, Ui};

use super::Wish;
use crate::shell::Desk;
use crate::theme::{Icon, colours, fonts, size};
use crate::widgets;

const NAME_WIDTH: f32 = 170.0;

pub(super) fn show(ui: &mut Ui, desk: &Desk, shelf: &Shelf) -> Option<Wish> {
    let mut wish = None;
    ui.add_space(size::GAP);
    widgets::split(
        ui,
        |ui| widgets::heading(ui, "Packs of rules"),
        |ui| {
            if widgets::button(ui, Icon::Add, "New pack").clicked() {
                wish = Some(Wish::New(TextKind::Pack));
            }
        },
    );
    widgets::card(ui, |ui| {
        list(ui, desk, shelf, TextKind::Pack, &mut wish);
        ui.separator();
        titles(ui, desk, shelf.titles);
    });
    ui.add_space(size::GAP);
    widgets::split(
        ui,
        |ui| widgets::heading(ui, "Gazetteers"),
        |ui| {
            if widgets::button(ui, Icon::Add, "New gazetteer").clicked() {
                wish = Some(Wish::New(TextKind::Gazetteer));
            }
            if widgets::button(ui, Icon::File, "From a file…").clicked() {
                wish = Some(Wish::AddFile);
            }
        },
    );
    widgets::card(ui, |ui| list(ui, desk, shelf, TextKind::Gazetteer, &mut wish));
    widgets::caption(
        ui,
        "Drop a text, CSV or XLSX file on this screen to add your own list of names.",
    );
    wish
}

fn titles(ui: &mut Ui, desk: &Desk, current: Titles) {
    let mut titles = current;
    let options =
        [(Titles::Exclude, "Leave out: Mr. [Ong]"), (Titles::Include, "Include: [Mr. Ong]")];
    let chosen = |ui: &mut Ui| widgets::choice(ui, "Titles", &mut titles, &options);
    if widgets::split(ui, |ui| ui.label("Titles and ranks in names"), chosen).1 && titles != current
    {
        desk.act(move |project| rules::set_titles(project, titles));
    }
}

fn list(ui: &mut Ui, desk: &Desk, shelf: &Shelf, kind: TextKind, wish: &mut Option<Wish>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut texts: Vec<_> = shelf.texts.iter().filter(|text| text.kind == kind).collect();
    texts.sort_by_key(|text| text.origin != Origin::Own);
    for text in texts {
        let (_, edit) = widgets::split(
            ui,
            |ui| switch(ui, desk, text),
            |ui| {
                let edit = widgets::icon_button(ui, Icon::Edit, &format!("Edit {}", text.name));
                widgets::caption(ui, &text.size_in_words());
                if text.has_draft {
                    ui.label(
                        RichText::new("Unsaved changes")
                            .font(fonts::small())
                            .color(colours(ui).warning),
                    );
                }
                edit
            },
        );
        if edit.clicked() {
            *wish = Some(Wish::Edit(kind, text.name.clone()));
        }
    }
}

fn switch(ui: &mut Ui, desk: &Desk, text: &Shelved) {
    let (mut enabled, start) = (text.enabled, ui.cursor().left());
    if ui.add(Checkbox::new(&mut enabled, &text.name)).changed() {
        let (kind, name) = (text.kind, text.name.clone());
        desk.act(move |project| rules::set_enabled(project, kind, &name, enabled));
    }
    ui.add_space((start + NAME_WIDTH - ui.cursor().left()).max(0.0));
    let about = match (text.origin, &text.types[..]) {
        (Origin::BuiltIn, _) => text.about.to_owned(),
        (Origin::Edited, _) => format!("Edited. {}", text.about),
        (Origin::Own, []) if text.kind == TextKind::Gazetteer => {
            "Your own list, for rules to use".into()
        }
        (Origin::Own, []) => "Your own".into(),
        (Origin::Own, types) => format!("Your own. Marks {}", types.join(", ")),
    };
    ui.add(Label::new(RichText::new(about).color(colours(ui).weak)).truncate());
}
