//! The project file: storage, migrations and undo. No other crate speaks SQL.
//!
//! Reading goes through a [`View`], which sees one moment of the project. Writing goes through an
//! [`Action`], which is one step of the history; a long job writes its action in parts, as a
//! [`Draft`].

mod action;
mod catalogue;
mod check;
mod copy;
mod decisions;
mod documents;
mod error;
mod file;
mod history;
mod ids;
mod labels;
mod layers;
mod origins;
mod pack;
mod records;
mod revisions;
mod runs;
mod sweep;
mod view;

pub use action::{Action, Draft};
pub use documents::{Document, DocumentInfo, Origin};
pub use error::{Error, Result};
pub use file::{FORMAT_VERSION, Store};
pub use history::Step;
pub use ids::{DocumentId, LayerId, Revision, RunId};
pub use labels::Labels;
pub use layers::{Layer, LayerKind};
pub use records::Record;
pub use revisions::Fingerprint;
pub use runs::Run;
pub use view::View;
