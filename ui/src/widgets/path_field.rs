//! A path that can be typed, pasted or picked. Some Linux desktops have no picker, so the field always shows.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Align, Key, Layout, Ui, vec2};

use super::fields::text_field;
use crate::theme::size;

/// What the system's picker asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Pick {
    /// An existing file with one of these extensions, or any if there are none.
    File(&'static [&'static str]),
    Files,
    Folder,
    /// A file to write, with the name to suggest.
    Save(String),
}

impl Pick {
    /// Opens the picker on a thread of its own, since it blocks until it is answered.
    pub(crate) fn open(self, ctx: &egui::Context) -> Receiver<Vec<PathBuf>> {
        let (send, receive) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let picker = rfd::FileDialog::new();
            let paths = match self {
                Self::File([]) => Vec::from_iter(picker.pick_file()),
                Self::File(kinds) => {
                    Vec::from_iter(picker.add_filter(kinds.join(", "), kinds).pick_file())
                }
                Self::Files => picker.pick_files().unwrap_or_default(),
                Self::Folder => Vec::from_iter(picker.pick_folder()),
                Self::Save(name) => Vec::from_iter(picker.set_file_name(name).save_file()),
            };
            // Nobody is listening if the field has closed meanwhile.
            send.send(paths).ok();
            ctx.request_repaint();
        });
        receive
    }
}

#[derive(Debug, Default)]
pub(crate) struct PathField {
    pub text: String,
    picker: Option<Receiver<Vec<PathBuf>>>,
}

impl PathField {
    pub(crate) fn new(path: &std::path::Path) -> Self {
        Self { text: path.display().to_string(), picker: None }
    }

    /// The path as the user means it: without the quotes that file managers copy, and with `~` as the home folder.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim();
        let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
        let path = std::path::Path::new(text);
        match (path.strip_prefix("~"), std::env::home_dir()) {
            (Ok(below), Some(home)) => Some(home.join(below)),
            _ => (!text.is_empty()).then(|| path.into()),
        }
    }

    /// Shows the field and its Browse button across the space. Returns true when a path was picked or Enter pressed.
    pub(crate) fn show(&mut self, ui: &mut Ui, name: &str, pick: Pick) -> bool {
        let mut chosen = false;
        match self.picker.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(answer) => {
                self.picker = None;
                if let Some(path) = answer.unwrap_or_default().first() {
                    self.text = path.display().to_string();
                    chosen = true;
                }
            }
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), size::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                if ui.add_enabled(self.picker.is_none(), egui::Button::new("Browse…")).clicked() {
                    self.picker = Some(pick.open(ui.ctx()));
                }
                let field = text_field(ui, name, name, &mut self.text, ui.available_width());
                chosen |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            },
        );
        chosen && self.path().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_paths_are_read_as_meant() {
        let path = |text: &str| PathField { text: text.into(), picker: None }.path();
        assert_eq!(path(" \"/papers/1916 May\" "), Some("/papers/1916 May".into()));
        assert_eq!(path("~/papers"), std::env::home_dir().map(|home| home.join("papers")));
        assert_eq!(path("~notes"), Some("~notes".into()));
        assert_eq!(path("  "), None);
    }
}
