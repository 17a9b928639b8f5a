//! Charts, drawn once for the window and for files.
