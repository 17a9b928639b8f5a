//! Features, learning curves and correction rules for the classifiers.
