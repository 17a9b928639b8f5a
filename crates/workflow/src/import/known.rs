//! Brings a document up to date with its source, and keeps what a reader has corrected.

use std::path::PathBuf;

use dateline_core::{Metadata, Scan, Source};
use dateline_store::{Action, Origin};

use super::still_exists;
use crate::{DocumentId, DocumentInfo, Result, Revision};

/// Stores a source whose text has changed.
pub(super) fn revise(
    action: &Action,
    id: DocumentId,
    old: Origin,
    source: &Source,
    file: Option<PathBuf>,
) -> Result<Revision> {
    let info = action.document_info(id)?;
    let revision = action.reimport(info.revision, source, file.clone())?;
    let given = updated(old.given.clone(), &old.given, &source.metadata);
    let metadata = updated(info.metadata, &old.given, &given);
    let scans = if source.scans.is_empty() { old.scans } else { source.scans.clone() };
    action.describe(id, &metadata, &Origin { file, given, scans, extra: source.extra.clone() })?;
    Ok(revision)
}

/// Takes from an unchanged source what may still be new: its place, its scans and its citation.
pub(super) fn refresh(
    action: &Action,
    id: DocumentId,
    old: Origin,
    source: &Source,
    file: Option<PathBuf>,
) -> Result<()> {
    let DocumentInfo { name, metadata: known, .. } = action.document_info(id)?;
    let mut origin = old.clone();
    // The file itself may change its citation. A copy, or the file seen from another folder, only adds to it.
    if old.file == file && name == source.name {
        origin.given = updated(origin.given, &old.given, &source.metadata);
        origin.extra = source.extra.clone();
    } else {
        origin.given = updated(origin.given, &Metadata::default(), &source.metadata);
    }
    if old.file.as_deref().is_some_and(|file| !still_exists(file)) {
        origin.file = file;
    }
    for (index, found) in source.scans.iter().enumerate() {
        match origin.scans.get_mut(index) {
            None => origin.scans.push(found.clone()),
            Some(scan)
                if found.path.is_some() && !scan.path.as_deref().is_some_and(still_exists) =>
            {
                *scan = Scan { path: found.path.clone(), page: found.page, ..scan.clone() };
            }
            Some(_) => {}
        }
    }
    if origin != old {
        action.describe(id, &updated(known, &old.given, &origin.given), &origin)?;
    }
    Ok(())
}

/// A citation with what its source `now` says, except where it differs from what the source `gave`.
fn updated(current: Metadata, gave: &Metadata, now: &Metadata) -> Metadata {
    fn part<T: Clone + PartialEq>(
        current: Option<T>,
        gave: &Option<T>,
        now: &Option<T>,
    ) -> Option<T> {
        now.clone().filter(|_| current == *gave).or(current)
    }
    Metadata {
        newspaper: part(current.newspaper, &gave.newspaper, &now.newspaper),
        date: part(current.date, &gave.date, &now.date),
        edition: part(current.edition, &gave.edition, &now.edition),
        page: part(current.page, &gave.page, &now.page),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_s_correction_outlives_a_new_import() {
        let cite = |newspaper: &str, page: &str| Metadata {
            newspaper: Some(newspaper.into()),
            page: Some(page.into()),
            ..Metadata::default()
        };
        assert_eq!(
            updated(cite("Herald", "1"), &cite("sn1", "1"), &cite("sn1", "2")),
            cite("Herald", "2")
        );
    }
}
