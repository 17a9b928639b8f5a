//! The look of the window: design tokens, fonts and icons.
//!
//! Screens take every colour from [`colours`] and every measure from [`size`].

mod colours;
pub mod fonts;
mod icon;
mod style;

pub use colours::{Colours, Ink, colours};
pub use icon::Icon;

/// Measures, in points.
pub mod size {
    pub const ROW: f32 = 28.0;
    pub const GAP: f32 = 8.0;
    pub const PADDING: f32 = 12.0;
    /// Between the sections of a screen, and around it.
    pub const MARGIN: f32 = 24.0;
    pub const RADIUS_SMALL: u8 = 4;
    pub const RADIUS: u8 = 6;
    pub const RADIUS_LARGE: u8 = 8;
    /// The widest that a paragraph of interface text should run.
    pub const PROSE: f32 = 640.0;
}

/// Installs the fonts and both themes. They apply from the next frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    for (theme, colours) in
        [(egui::Theme::Light, &Colours::LIGHT), (egui::Theme::Dark, &Colours::DARK)]
    {
        ctx.style_mut_of(theme, |style| style::apply(style, colours));
    }
}
