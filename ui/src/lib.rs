//! The window: screens, widgets and theme.
