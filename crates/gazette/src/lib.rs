//! From names on pages to classifiers: features, cross-validation, learning curves and label
//! correction. This crate knows nothing of projects, and does no I/O.
//!
//! A [`Page`] describes each name as an [`Example`]. [`Examples`] become a dataset, a [`Tagger`]
//! or a [`Study`].

pub mod correct;
mod draw;
mod examples;
mod features;
mod folding;
mod page;
mod study;
mod tagger;
mod vocabulary;

pub use draw::{MAX_NAMES, draw};
pub use examples::{Example, Examples};
pub use features::{Description, FeatureSet};
pub use folding::{FOLDS, Folding};
pub use page::Page;
pub use study::{Measure, PAPER_SIZES, Study, Trial, doubling_sizes};
pub use tagger::{Guess, Tagger};
