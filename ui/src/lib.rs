//! The window: screens, widgets and theme. It holds no logic: screens call `dateline_workflow`.

mod exhibit;
mod screens;
mod shell;
pub mod theme;
pub mod widgets;

pub use shell::{App, Folders, run};
