//! The window: screens, widgets and theme. It holds no logic: screens call `dateline_workflow`.

pub mod theme;
pub mod widgets;
