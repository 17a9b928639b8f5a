//! The one training loop, and what it is made of.

mod checkpoint;
mod lesson;
pub(crate) mod loss;
mod optimiser;
mod targets;
mod trainer;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use lesson::{Lesson, Tagging};
pub(crate) use optimiser::Optimiser;
pub(crate) use targets::Targets;
pub(crate) use trainer::{Course, Trainer};
