//! The window, driven by accessibility label as a screen reader would drive it.

mod archive;
mod exchange;
mod review;
mod rules;
mod shell;
mod window;
