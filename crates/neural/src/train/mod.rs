//! The one training loop, and what it is made of.

mod checkpoint;
mod lesson;
pub(crate) mod loss;
mod optimiser;
mod tagging;
mod targets;
mod trainer;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use lesson::Lesson;
pub(crate) use optimiser::Optimiser;
pub(crate) use tagging::{Examples, Tagging};
pub(crate) use targets::{CLASS_HEAD, Targets};
pub(crate) use trainer::{Course, Trainer};
