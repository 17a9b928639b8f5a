//! The use cases and jobs behind the window and the commands.
//!
//! Each module loads from the project, calls the crate that knows how, and saves. A function that
//! takes a [`Job`] may run long: it reports progress, can be cancelled, and publishes all or nothing.

pub mod annotate;
pub mod archive;
pub mod backups;
pub mod check;
pub mod classic;
pub mod compare;
pub mod corrections;
pub mod deposit;
mod error;
pub mod experiment;
pub mod export;
pub mod history;
pub mod import;
mod job;
mod labelled;
pub mod layers;
mod local_paths;
mod model;
pub mod names;
pub mod neural;
mod new_layer;
mod output;
pub mod overview;
mod progress;
mod project;
pub mod queues;
pub mod reading;
pub mod report;
pub mod review;
pub mod rules;
pub mod runs;
pub mod sample;
pub mod scans;
pub mod second_reader;
pub mod status;
pub mod suspects;
pub mod tag;
pub mod train;
pub mod types;
pub mod vote;
mod weights;
pub mod words;
mod workplace;

pub use dateline_store::{
    Document, DocumentId, DocumentInfo, Labels, Layer, LayerId, LayerKind, Revision, RunId, Step,
};
pub use error::{Error, Result};
pub use job::{Job, Progress};
pub use new_layer::LayerReport;
pub use project::{EXTENSION, Project};
