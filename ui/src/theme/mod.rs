//! The look of the window: design tokens, fonts and icons.
//!
//! Screens take every colour from [`colours`], and the common measures from [`size`].

mod colours;
pub(crate) mod fonts;
mod icon;
mod style;

pub(crate) use colours::{Colours, colours};
pub(crate) use icon::Icon;

/// Measures, in points.
pub(crate) mod size {
    pub(crate) const ROW: f32 = 28.0;
    pub(crate) const GAP: f32 = 8.0;
    pub(crate) const PADDING: f32 = 12.0;
    /// Between the sections of a screen, and around it.
    pub(crate) const MARGIN: f32 = 24.0;
    pub(crate) const RADIUS_SMALL: u8 = 4;
    pub(crate) const RADIUS: u8 = 6;
    pub(crate) const RADIUS_LARGE: u8 = 8;
    /// The widest that a paragraph of interface text should run.
    pub(crate) const PROSE: f32 = 640.0;
}

/// Installs the fonts and both themes. They apply from the next frame.
pub(crate) fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    for (theme, colours) in
        [(egui::Theme::Light, &Colours::LIGHT), (egui::Theme::Dark, &Colours::DARK)]
    {
        ctx.style_mut_of(theme, |style| style::apply(style, colours));
    }
}
