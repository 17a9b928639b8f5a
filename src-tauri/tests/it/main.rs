//! The two programs together, as a user runs them.
#![cfg(test)]

mod commands;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod neural;
#[cfg(target_os = "linux")]
mod trust;
