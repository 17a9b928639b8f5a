//! One folder for each screen.

mod rules;

use crate::shell::{Place, Screen};

/// A screen in its first state.
pub(crate) fn open(place: Place) -> Option<Box<dyn Screen>> {
    match place {
        Place::Archive => None,

        Place::Rules => Some(Box::<rules::Rules>::default()),

        Place::Review => None,

        Place::Train => None,

        Place::Compare => None,

        Place::Names => None,

        Place::Export => None,

        Place::Types => None,
    }
}
