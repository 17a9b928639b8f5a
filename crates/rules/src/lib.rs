//! Pre-annotation by parts of speech, gazetteers, patterns and coreference.
