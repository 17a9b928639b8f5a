//! The project file: storage, migrations and undo.
