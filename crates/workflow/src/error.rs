//! Why a use case did not finish. Every message is written for the user.

use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cancelled. Nothing was changed.")]
    Cancelled,
    #[error("Paused. The run can be resumed from here.")]
    Paused,
    /// The request cannot be met as it stands. The text says why, and what to do.
    #[error("{0}")]
    Refused(String),
    #[error("{} could not be used: {cause}.", .path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error(transparent)]
    Store(#[from] dateline_store::Error),
}

impl Error {
    /// Whether the thing asked about has left the project, as after an undo.
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Store(dateline_store::Error::Gone(_)))
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }

    /// For `map_err`, to name the file in an I/O error.
    pub(crate) fn at(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        let path = path.to_owned();
        move |cause| Self::File { path, cause }
    }

    /// For `map_err`, to name the file whose contents were refused.
    pub(crate) fn unreadable<E: std::fmt::Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |cause| Self::Refused(format!("{} could not be read: {cause}.", path.display()))
    }

    /// Likewise, for a file that is read outside an import, where no encoding can be named.
    pub(crate) fn in_format(path: &Path) -> impl FnOnce(dateline_formats::Error) -> Self {
        move |cause| match cause {
            dateline_formats::Error::NotUnicode => Self::unreadable(path)(
                "it is not UTF-8 text. Save it again as UTF-8; in Excel, as “CSV UTF-8” or XLSX",
            ),
            cause => Self::unreadable(path)(cause),
        }
    }

    /// Says that nothing has this name, and lists the names that there are.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self::Refused(match known.len() {
            0 => format!("There is no {what} called “{name}”, nor any other yet."),
            _ => format!("There is no {what} called “{name}”. Choose from: {}.", known.join(", ")),
        })
    }
}
