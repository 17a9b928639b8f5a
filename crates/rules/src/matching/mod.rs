//! Runs compiled rules over words.
//!
//! Everything known of the words lies in tracks, one bit for each word. A pattern maps a set of
//! positions to the set that it can reach, for 128 positions at once, so there is no backtracking
//! and no text can make a pattern slow.

mod cascade;
mod coreference;
mod program;
mod track;
mod window;

pub(crate) use cascade::{Name, find_names};
pub(crate) use program::{Echo, Echoed, Level, Node, NodeId, Program, Rule, TrackId};

/// The position of each set bit, from the lowest.
pub(crate) fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
