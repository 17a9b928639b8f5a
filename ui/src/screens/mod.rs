//! One folder for each screen.

mod archive;
pub(crate) mod compare;
mod export;
mod import;
pub(crate) mod names;
mod review;
mod rules;
mod train;
mod types;

pub(crate) use self::import::ImportDialog;
use crate::shell::{Place, Screen};

/// A screen in its first state.
pub(crate) fn open(place: Place) -> Option<Box<dyn Screen>> {
    match place {
        Place::Archive => Some(Box::<archive::Archive>::default()),

        Place::Rules => Some(Box::<rules::Rules>::default()),

        Place::Review => Some(Box::<review::Review>::default()),

        Place::Train => Some(Box::<train::Train>::default()),

        Place::Compare => Some(Box::<compare::Compare>::default()),

        Place::Names => Some(Box::<names::Names>::default()),

        Place::Export => Some(Box::<export::Export>::default()),

        Place::Types => Some(Box::<types::Types>::default()),
    }
}
