//! What an import needs to know of earlier ones, and an export of the text as stored.

use std::path::{Path, PathBuf};

use dateline_core::Segmentation;

use crate::{DocumentId, Error, Fingerprint, Result, Revision, Store, View};

/// The kind of record whose key is the path of a file that was imported.
pub(crate) const SOURCE_FILE: &str = "source-file";

impl Store {
    /// Notes that these files are sources. The note goes with the project's creation, so no undo
    /// takes it back: the file is then the only copy of its text again.
    pub fn note_sources(&self, files: impl Iterator<Item = impl AsRef<Path>>) -> Result<()> {
        self.transact(|view| {
            for file in files {
                let sql = "INSERT OR IGNORE INTO record VALUES (?, ?, 0, '{}')";
                view.execute(sql, [SOURCE_FILE, &file.as_ref().to_string_lossy()])?;
            }
            Ok(())
        })
    }
}

impl View {
    /// Whether a file was ever imported.
    pub fn is_source_file(&self, file: &Path) -> Result<bool> {
        let sql = "SELECT 1 FROM record WHERE kind = ? AND key = ? LIMIT 1";
        Ok(self.row::<(u8,)>(sql, [SOURCE_FILE, &file.to_string_lossy()])?.is_some())
    }

    /// Each document's name, and the file that it came from.
    pub fn document_files(&self) -> Result<Vec<(DocumentId, String, Option<PathBuf>)>> {
        self.rows("SELECT id, name, origin ->> 'file' FROM current_document", [], |row| {
            Ok((row.get(0)?, row.get(1)?, row.get::<_, Option<String>>(2)?.map(PathBuf::from)))
        })
    }

    /// A document's text as last imported, before any correction by a reader.
    pub fn last_import(&self, document: DocumentId) -> Result<(Revision, Fingerprint)> {
        let sql = "SELECT r.id, fingerprint FROM revision r JOIN done ON done.id = r.action
                   WHERE document = ? AND fingerprint IS NOT NULL ORDER BY r.id DESC LIMIT 1";
        let (id, print) = self.row(sql, [document])?.ok_or(Error::Gone("document"))?;
        Ok((Revision { document, id }, Fingerprint(print)))
    }

    /// The text, and its tokens only if the source gave them.
    pub fn text_and_given_tokens(&self, of: Revision) -> Result<(String, Option<Segmentation>)> {
        self.content(of)
    }
}
