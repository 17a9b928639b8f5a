//! One folder for each screen.

mod archive;
pub(crate) mod compare;
mod export;
mod import;
mod names;
mod review;
mod rules;
mod train;
mod types;

pub(crate) use self::import::ImportDialog;
use crate::shell::{Place, Screen};

/// A screen in its first state.
pub(crate) fn open(place: Place) -> Box<dyn Screen> {
    match place {
        Place::Archive => Box::<archive::Archive>::default(),
        Place::Rules => Box::<rules::Rules>::default(),
        Place::Review => Box::<review::Review>::default(),
        Place::Train => Box::<train::Train>::default(),
        Place::Compare => Box::<compare::Compare>::default(),
        Place::Names => Box::<names::Names>::default(),
        Place::Export => Box::<export::Export>::default(),
        Place::Types => Box::<types::Types>::default(),
    }
}
