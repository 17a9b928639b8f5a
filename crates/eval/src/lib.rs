//! Scores and confusion matrices for names.
