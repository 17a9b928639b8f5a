//! Where in a text one class, list or type holds.

use std::ops::Range;

/// One bit for each word.
#[derive(Clone, Default)]
pub(super) struct Bits(Vec<u8>);

impl Bits {
    pub(super) fn set(&mut self, at: usize) {
        // The slack lets a window be read in one load.
        if self.0.len() < at / 8 + 16 {
            self.0.resize((at / 8 + 16).next_power_of_two().max(512), 0);
        }
        self.0[at / 8] |= 1 << (at % 8);
    }

    pub(super) fn get(&self, at: usize) -> bool {
        self.0.get(at / 8).is_some_and(|byte| byte & 1 << (at % 8) != 0)
    }

    /// The 128 bits from `base`, a multiple of 8.
    pub(super) fn window(&self, base: usize) -> u128 {
        let bytes = self.0.get(base / 8..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |bytes| u128::from_le_bytes(*bytes))
    }
}

#[derive(Clone, Default)]
pub(super) struct Track {
    /// The words that are a hit by themselves.
    pub single: Bits,
    /// The words of the longer hits.
    pub covered: Bits,
    /// The longer hits, in the order of their first words.
    pub stretches: Vec<Range<usize>>,
}

impl Track {
    pub(super) fn clear(&mut self) {
        self.single.0.clear();
        self.covered.0.clear();
        self.stretches.clear();
    }

    pub(super) fn add(&mut self, words: Range<usize>) {
        if words.len() == 1 {
            self.single.set(words.start);
        } else {
            words.clone().for_each(|at| self.covered.set(at));
            self.stretches.push(words);
        }
    }
}
