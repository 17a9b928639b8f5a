//! The confusion matrix of a name finder, with a column for missed names and a row for spurious ones.

use dateline_core::{Annotation, LabelId};
use serde::{Deserialize, Serialize};

use crate::{Matching, Pair, align};

/// Counts by gold type and predicted type, where `None` stands for "no name here".
///
/// A type's row adds up to its gold names, its column to its predictions, and its diagonal cell
/// holds the correct ones, so the matrix and the scores never disagree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NameConfusion {
    /// Sorted by cell. A list, because JSON keys cannot be pairs.
    cells: Vec<(Cell, u64)>,
}

/// A gold type and a predicted type.
pub(crate) type Cell = (Option<LabelId>, Option<LabelId>);

impl NameConfusion {
    /// Adds one passage, matched strictly.
    pub fn add(&mut self, gold: &[Annotation], predicted: &[Annotation]) {
        for pair in align(gold, predicted) {
            self.add_pair(&pair, Matching::Strict);
        }
    }

    pub fn add_pair(&mut self, pair: &Pair, matching: Matching) {
        for cell in pair.cells(matching) {
            match self.position(cell) {
                Ok(at) => self.cells[at].1 += 1,
                Err(at) => self.cells.insert(at, (cell, 1)),
            }
        }
    }

    /// `get(Some(type), None)` counts missed names, and `get(None, Some(type))` spurious ones.
    pub fn get(&self, gold: Option<LabelId>, predicted: Option<LabelId>) -> u64 {
        self.position((gold, predicted)).map_or(0, |at| self.cells[at].1)
    }

    /// The matrix for these types in this order, then the missed column and the spurious row.
    pub fn rows(&self, labels: &[LabelId]) -> Vec<Vec<u64>> {
        let axis = || labels.iter().copied().map(Some).chain([None]);
        axis().map(|gold| axis().map(|predicted| self.get(gold, predicted)).collect()).collect()
    }

    fn position(&self, cell: Cell) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&cell, |&(cell, _)| cell)
    }
}
