//! What can go wrong with a project file, in words for its owner.

use std::path::PathBuf;

use rusqlite::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no project at {}. Check the name, or import some pages to make one.", .0.display())]
    Missing(PathBuf),
    #[error("{} already exists. Open it, or choose another name.", .0.display())]
    Exists(PathBuf),
    #[error("{} is not a Dateline project. It has not been changed.", .0.display())]
    NotAProject(PathBuf),
    #[error(
        "{} was saved by a newer Dateline (format {version}), and has not been changed. \
         Update Dateline to open it.", .path.display()
    )]
    TooNew { path: PathBuf, version: i64 },
    #[error("{} cannot be opened. Check that its folder exists and that you may write there.", .0.display())]
    CannotOpen(PathBuf),
    #[error("The disk is full, so the last change was not saved. Free some space and try again.")]
    DiskFull,
    #[error("The project is read-only. Copy it to a folder that you may write to.")]
    ReadOnly,
    #[error("Another program is writing to the project. Try again when it has finished.")]
    Busy,
    #[error("The project file is damaged ({0}). Go back to a copy of it.")]
    Damaged(String),
    #[error("That {0} is no longer in the project.")]
    Gone(&'static str),
    #[error("The project already has a {what} called “{name}”. Choose another name.")]
    NameTaken { what: &'static str, name: String },
    #[error("A {0} needs a name.")]
    Unnamed(&'static str),
    #[error("“{name}” cannot be stored: {cause}.")]
    BadDocument { name: String, cause: dateline_core::SourceError },
    #[error("The project file could not be used: {0}.")]
    Database(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            _ => Self::Database(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<postcard::Error> for Error {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged("packed data cannot be read".into())
    }
}
