//! The networks. Their weights keep the names that checkpoints give them.

mod base;
mod beliefs;
mod config;
mod dropout;
mod encoder;
mod layers;
mod packing;
mod parameter;
#[cfg(test)]
mod parity;
mod tagger;
mod weights;

pub(crate) use base::Base;
pub(crate) use beliefs::{BEGIN, Beliefs, CLASSES, ENTITY};
pub(crate) use dropout::{Dropout, MaskPool};
pub(crate) use packing::{Input, parts};
#[cfg(test)]
pub(crate) use parameter::{Loader, Role};
pub(crate) use parameter::{Parameter, export, import};
pub(crate) use tagger::{Design, Tagger};
pub(crate) use weights::Weights;
