//! The Rules screen: run pre-annotation, and choose and edit what it runs on.

mod code;
mod dialogs;
mod editor;
mod entries;
mod matches;
mod outcome;
mod shelf;

use dateline_workflow::LayerReport;
use dateline_workflow::annotate::{self, Outcome};
use dateline_workflow::rules::{self, Shelf, TextKind};
use egui::Ui;

use crate::shell::{Command, Desk, Errand, Place, Query, Queue, Running, Screen};
use crate::theme::Icon;
use crate::widgets;
use dialogs::{FileDialog, NewDialog};
use editor::Editor;

const WIDTH: f32 = 860.0;

#[derive(Default)]
pub(crate) struct Rules {
    shelf: Query<(), Shelf>,
    outcome: Query<(), Option<Outcome>>,
    running: Option<Running<LayerReport>>,
    editor: Option<Editor>,
    new: Option<NewDialog>,
    file: Option<FileDialog>,
}

/// What the user asked for on the first page.
enum Wish {
    Edit(TextKind, String),
    Rule(String),
    New(TextKind),
    AddFile,
}

impl Screen for Rules {
    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        self.running.take_if(|running| running.take().is_some());
        let Some(shelf) = self.shelf.get(desk, (), |project, ()| rules::shelf(project)) else {
            return widgets::loading(ui);
        };
        match desk.take_errand(Place::Rules) {
            Some(Errand::Gazetteer(path)) => self.file = Some(FileDialog::new(desk, Some(path))),
            Some(Errand::Rule(rule)) => self.open_rule(desk, &shelf, rule),
            _ => {}
        }
        if let Some(editor) = &mut self.editor {
            let settled = self.shelf.is_fresh(desk);
            // Each text has its own scroll position and its own Ctrl+Z.
            let show =
                |ui: &mut Ui| ui.push_id(editor.id(), |ui| editor.show(ui, desk, &shelf, settled));
            if !widgets::screen(ui, show).inner {
                self.editor = None;
            }
        } else {
            match widgets::page(ui, WIDTH, |ui| self.first_page(ui, desk, &shelf)) {
                Some(Wish::Edit(kind, name)) => {
                    self.editor = Some(Editor::open(desk, kind, name, None))
                }
                Some(Wish::Rule(rule)) => self.open_rule(desk, &shelf, rule),
                Some(Wish::New(kind)) => self.new = Some(NewDialog::new(kind)),
                Some(Wish::AddFile) => self.file = Some(FileDialog::new(desk, None)),
                None => {}
            }
        }
        self.file.take_if(|dialog| !dialog.show(ui, desk));
        self.new.take_if(|dialog| !dialog.show(ui, desk, &shelf, &mut self.editor));
    }
}

impl Rules {
    fn open_rule(&mut self, desk: &Desk, shelf: &Shelf, rule: String) {
        match shelf.home_of(&rule) {
            Some(text) => {
                self.editor = Some(Editor::open(desk, text.kind, text.name.clone(), Some(rule)))
            }
            None => {
                desk.tell(widgets::Tone::Info, format!("No pack in use has the rule “{rule}” now."))
            }
        }
    }

    fn first_page(&mut self, ui: &mut Ui, desk: &Desk, shelf: &Shelf) -> Option<Wish> {
        let answer = self.outcome.get(desk, (), |project, ()| annotate::outcome(project));
        let outcome = answer.as_deref().and_then(Option::as_ref);
        let about = "Rules and lists of names give every page a first reading, for you to correct.";
        widgets::header(ui, "Rules", about, |ui| {
            ui.add_enabled_ui(self.running.is_none() && answer.is_some(), |ui| {
                self.actions(ui, desk, outcome)
            });
        });
        if answer.is_some() {
            outcome::summary(ui, desk, outcome);
        }
        let wish = shelf::show(ui, desk, shelf);
        wish.or(outcome.and_then(|outcome| outcome::by_rule(ui, desk, outcome)))
    }

    fn actions(&mut self, ui: &mut Ui, desk: &Desk, outcome: Option<&Outcome>) {
        let run = if desk.overview().documents == 0 {
            if widgets::primary(ui, "Import files…").clicked() {
                desk.run(Command::Import);
            }
            false
        } else if outcome
            .is_some_and(|outcome| !outcome.rules_changed && outcome.new_documents == 0)
        {
            if widgets::primary(ui, "Review the names").clicked() {
                desk.run(Command::Queue(Queue::Guidance));
            }
            widgets::button(ui, Icon::Play, "Pre-annotate again").clicked()
        } else {
            widgets::primary(
                ui,
                if outcome.is_some() { "Pre-annotate again" } else { "Pre-annotate" },
            )
            .clicked()
        };
        if run {
            let work = |project: &_, job: &_| annotate::annotate(project, None, job);
            self.running = Some(desk.start_quietly("Pre-annotating", work));
        }
    }
}
