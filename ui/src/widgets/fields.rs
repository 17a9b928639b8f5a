//! Text fields and drop-down choices.

use egui::{ComboBox, Response, TextEdit, Ui};

use crate::theme::{Icon, colours};

/// A one-line field. `name` is its accessible name, and `hint` shows while it is empty.
pub fn text_field(ui: &mut Ui, name: &str, hint: &str, text: &mut String, width: f32) -> Response {
    ui.add(TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(width))
        .accessible_name(name)
}

pub fn search_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let glass = Icon::Search.text(17.0).color(colours(ui).weak);
    ui.add(TextEdit::singleline(text).prefix(glass).hint_text(name.to_owned()).desired_width(width))
        .accessible_name(name)
}

/// A drop-down list. `name` is its accessible name. Returns whether the choice changed.
pub fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    current: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> bool {
    let shown =
        options.iter().find(|(value, _)| value == current).map_or("", |(_, label)| label.as_ref());
    let mut changed = false;
    let combo = ComboBox::from_id_salt(name).selected_text(shown).icon(|ui, rect, _, _| {
        Icon::Down.paint(ui.painter(), rect.center(), 16.0, colours(ui).weak);
    });
    let list = combo.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (value, label) in options {
            changed |= ui.selectable_value(current, value.clone(), label.as_ref()).changed();
        }
    });
    list.response.accessible_name(name);
    changed
}
