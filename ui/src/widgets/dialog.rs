//! A question or a form over the window.

use egui::{Align, Frame, Id, Layout, Modal, Ui, vec2};

use super::{buttons, text::title};
use crate::theme::{colours, size};

/// Shows a dialog. Returns false once Escape, a click outside or `ui.close()` has dismissed it.
pub fn dialog(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::unique(("dialog", name))).frame(Frame::window(ui.style()));
    let width = width.min(ui.content_rect().width() - 4.0 * size::MARGIN);
    let shown = modal.backdrop_color(colours(ui).backdrop).show(ui.ctx(), |ui| {
        ui.set_width(width);
        title(ui, name);
        contents(ui);
    });
    !shown.should_close()
}

/// A dialog's last row: Cancel, which closes it, and its action. Returns whether the action was chosen.
pub fn dialog_buttons(ui: &mut Ui, action: &str, enabled: bool) -> bool {
    ui.add_space(size::GAP);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), size::ROW),
        Layout::right_to_left(Align::Center),
        |ui| {
            let chosen =
                ui.add_enabled_ui(enabled, |ui| buttons::primary(ui, action)).inner.clicked();
            if buttons::quiet(ui, "Cancel").clicked() {
                ui.close();
            }
            chosen
        },
    )
    .inner
}
