//! An open project, with its sidebar and screens.

use std::collections::HashMap;
use std::path::PathBuf;

use dateline_workflow::overview::{Overview, overview};
use egui::{CentralPanel, Frame, Ui};

use super::backups::Routine;
use super::command::Entry;
use super::history::{self, History};
use super::{Command, Desk, Errand, Place, Query, Screen, sidebar};
use crate::screens::{self, ImportDialog, compare::DroppedModel};

pub(super) struct Workspace {
    pub place: Place,
    screens: HashMap<Place, Box<dyn Screen>>,
    overview: Query<(), Overview>,
    history: Option<History>,
    model: Option<DroppedModel>,
    backups: Routine,
    /// More files may be dropped while an import runs.
    imports: Vec<ImportDialog>,
    pub desk: Desk,
}

impl Workspace {
    pub(super) fn new(desk: Desk, place: Place) -> Self {
        let (screens, overview, history, model, imports) = Default::default();
        Self {
            place,
            screens,
            overview,
            history,
            model,
            backups: Routine::default(),
            imports,
            desk,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        if let Some(overview) = self.overview.get(&self.desk, (), |project, ()| overview(project)) {
            self.desk.overview = overview;
        }
        let desk = &self.desk;
        self.backups.keep_up(desk);
        sidebar::show(ui, desk, self.place);
        desk.jobs.show(ui);
        CentralPanel::default().frame(Frame::new().fill(ui.visuals().panel_fill)).show(ui, |ui| {
            let screen =
                self.screens.entry(self.place).or_insert_with(|| screens::open(self.place));
            ui.push_id(self.place, |ui| screen.show(ui, desk));
        });
        self.model.take_if(|model| !model.show(ui, desk));
        self.history.take_if(|history| !history.show(ui, desk));
        let mut free = true;
        self.imports.retain_mut(|dialog| dialog.show(ui, desk, &mut free));
    }

    pub(super) fn import(&mut self, paths: Vec<PathBuf>) {
        self.model = DroppedModel::new(&paths);
        if self.model.is_some() {
            return;
        }
        if !self.imports.last().is_some_and(ImportDialog::is_choosing) {
            self.imports.push(ImportDialog::default());
        }
        self.imports.last_mut().into_iter().for_each(|dialog| dialog.add(&self.desk, &paths));
    }

    fn leave(&mut self) {
        if let Some(screen) = self.screens.get_mut(&self.place) {
            screen.leave(&self.desk);
        }
    }

    pub(super) fn allows(&self, entry: &Entry) -> bool {
        match entry.command {
            Command::Undo => self.desk.overview().undo.is_some(),
            Command::Redo => self.desk.overview().redo.is_some(),
            _ => !entry.group.is_readers() || self.place == Place::Review,
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match command {
            Command::Go(place) => {
                self.leave();
                self.place = place;
            }
            Command::Import => self.import(Vec::new()),
            Command::Undo => history::undo(&self.desk),
            Command::Redo => history::redo(&self.desk),
            Command::History => self.history = Some(History::default()),
            Command::Search => self.desk.send(Place::Archive, Errand::Command(command)),
            _ => self.desk.send(Place::Review, Errand::Command(command)),
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.leave();
    }
}
