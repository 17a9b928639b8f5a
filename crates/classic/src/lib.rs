//! Naive Bayes, J48, SMO and cross-validation on plain datasets.
