//! The two programs together, as a user runs them.
#![cfg(test)]

#[cfg(target_os = "linux")]
mod neural;
