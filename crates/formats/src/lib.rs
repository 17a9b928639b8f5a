//! Readers and writers of archive and annotation files.
