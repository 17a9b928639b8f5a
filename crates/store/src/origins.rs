//! What an import needs to know of earlier ones, and an export of the text as stored.

use std::path::PathBuf;

use dateline_core::Segmentation;

use crate::{DocumentId, Error, Fingerprint, Result, Revision, View};

impl View {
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
