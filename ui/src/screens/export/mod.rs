//! The Export screen: a format, what to put in it, and what it left out.

mod limits;

use std::path::PathBuf;

use dateline_workflow::export::{self, ExportReport, FORMATS, Format};
use egui::Ui;

use self::limits::Limits;
use crate::shell::{Command, Desk, Running, Screen};
use crate::theme::{Icon, size};
use crate::widgets::{self, PathField, Pick, Tone};

/// The formats, from what a historian reads to what other programs do.
const GROUPS: [(&str, &[&str]); 3] = [
    ("Names with their citations", &["xlsx", "csv", "html", "docx"]),
    ("Text, and data for programs", &["tei", "text", "jsonl", "conll", "arff"]),
    ("Other annotation tools", &["hipe", "brat", "webanno", "gate"]),
];

pub(super) struct Export {
    format: &'static Format,
    limits: Limits,
    path: PathField,
    /// The file that is there already, while the user is asked about it.
    replacing: Option<PathBuf>,
    running: Option<Running<ExportReport>>,
    report: Option<ExportReport>,
}

impl Default for Export {
    fn default() -> Self {
        let (limits, path, replacing, running, report) = Default::default();
        Self { format: &FORMATS[0], limits, path, replacing, running, report }
    }
}

impl Screen for Export {
    fn show(&mut self, ui: &mut Ui, desk: &Desk) {
        if let Some(result) = self.running.as_mut().and_then(Running::take) {
            (self.running, self.report) = (None, result.ok());
        }
        if desk.overview().documents == 0 {
            let about = "Once there are pages, you can take their names away as a spreadsheet, an index or TEI.";
            if widgets::empty_state(ui, Icon::Export, "Nothing to export yet", about, |ui| {
                widgets::primary(ui, "Import pages…").clicked()
            }) {
                desk.run(Command::Import);
            }
            return;
        }
        widgets::page(ui, 760.0, |ui| {
            widgets::header(
                ui,
                "Export",
                "Take the names away, each with the page that it stands on.",
                |_| (),
            );
            self.formats(ui, desk);
            widgets::section(ui, "What to include");
            let selection = widgets::card(ui, |ui| self.limits.show(ui, desk)).inner;
            widgets::section(
                ui,
                if self.format.is_folder {
                    "New folder, with files for each document"
                } else {
                    "File"
                },
            );
            let suggested = export::default_path(desk.project(), self.format);
            if self.path.text.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
                self.path = PathField::new(&suggested);
            }
            let name = suggested.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.path.show(ui, "Save as", Pick::Save(name));

            let target = self.path.path().map(|path| desk.project().path().with_file_name(path));
            let ready = selection.is_some() && target.is_some() && self.running.is_none();
            let mut start = None;
            if ui.add_enabled_ui(ready, |ui| widgets::primary(ui, "Export now")).inner.clicked() {
                let exists = target.as_ref().is_some_and(|path| path.is_file());
                *(if exists { &mut self.replacing } else { &mut start }) = target;
            }
            if let (Some(out), Some(selection)) = (start.or(self.confirm(ui)), selection) {
                let format = self.format;
                self.report = None;
                self.running = Some(desk.start("Exporting", move |project, job| {
                    export::export(project, format, &selection, &out, job)
                }));
            }
            self.outcome(ui);
        });
    }
}

impl Export {
    fn formats(&mut self, ui: &mut Ui, desk: &Desk) {
        let before = self.format;
        widgets::card(ui, |ui| {
            ui.columns(GROUPS.len(), |columns| {
                for (ui, (group, names)) in columns.iter_mut().zip(GROUPS) {
                    widgets::caption(ui, group);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for format in names.iter().filter_map(|name| Format::named(name)) {
                        if ui.radio(format.name == before.name, format.title).clicked() {
                            self.format = format;
                        }
                    }
                }
            });
            ui.separator();
            ui.label(self.format.purpose);
        });
        if self.format.name != before.name {
            // The folder that the user chose stays.
            let suggested = export::default_path(desk.project(), self.format);
            let moved = self
                .path
                .path()
                .zip(suggested.file_name())
                .map(|(old, name)| old.with_file_name(name));
            (self.path, self.report) = (PathField::new(&moved.unwrap_or(suggested)), None);
        }
    }

    /// Asks before a file is replaced, and returns it if it may be.
    fn confirm(&mut self, ui: &Ui) -> Option<PathBuf> {
        let mut agreed = false;
        let path = self.replacing.as_ref()?;
        let open = widgets::dialog(ui, "Replace the file?", 440.0, |ui| {
            ui.label(format!("{} already exists.", path.display()));
            agreed = widgets::dialog_buttons(ui, "Replace", true);
        });
        self.replacing.take_if(|_| agreed || !open).filter(|_| agreed)
    }

    fn outcome(&self, ui: &mut Ui) {
        let Some(report) = &self.report else { return };
        widgets::notice(ui, Tone::Success, &report.summary());
        let omissions = report.omissions();
        if !omissions.is_empty() {
            widgets::section(ui, "What this export leaves out");
            omissions.iter().for_each(|omission| drop(ui.label(omission)));
        }
    }
}
