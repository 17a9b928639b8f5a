//! Tells whether a source is new, or a document that the project has.
//!
//! A name alone cannot tell: two folders may each hold a `page-1.txt`, and one folder may be
//! dropped at two depths, or after it has moved.

use std::path::{Path, PathBuf};

use dateline_core::Source;
use dateline_formats::alike;
use dateline_store::{Fingerprint, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Part;
use crate::{DocumentId, Error, Result};

pub(super) enum Identity {
    /// A new document, with a name that is free.
    New(String),
    Known(DocumentId),
    /// The same name and text as another file of this import.
    Twin,
}

#[derive(Default)]
pub(super) struct Register {
    by_name: FxHashMap<String, (DocumentId, Option<PathBuf>)>,
    /// The documents of each file, by the last part of their names.
    by_file: FxHashMap<(PathBuf, String), Vec<(DocumentId, String)>>,
    /// The documents that a source of this import has been matched to.
    claimed: FxHashSet<DocumentId>,
    /// The names that this import has used, each with its text and the number of its file.
    used: FxHashMap<String, (Fingerprint, usize)>,
    copies: FxHashMap<String, usize>,
}

fn last_part(name: &str) -> String {
    name.rsplit('/').next().unwrap_or_default().to_owned()
}

fn without_number(name: &str) -> &str {
    name.rsplit_once('#').map_or(name, |(file, _)| file)
}

/// Whether one name is the other with folders before it.
fn same_end(a: &str, b: &str) -> bool {
    Path::new(a).ends_with(b) || Path::new(b).ends_with(a)
}

/// Whether a file is still there, or the archive that it is in.
pub(crate) fn still_exists(file: &Path) -> bool {
    file.ancestors().any(Path::is_file)
}

impl Register {
    pub(super) fn load(view: &View) -> Result<Self> {
        let mut register = Self::default();
        for (id, name, file) in view.document_files()? {
            if let Some(file) = file.clone() {
                register
                    .by_file
                    .entry((file, last_part(&name)))
                    .or_default()
                    .push((id, name.clone()));
            }
            register.by_name.insert(name, (id, file));
        }
        Ok(register)
    }

    /// `file` numbers the item within this import.
    pub(super) fn identify(
        &mut self,
        view: &View,
        source: &Source,
        (part, file): (&Part, usize),
        print: Fingerprint,
    ) -> Result<Identity> {
        let item = part.item;
        let moved = if item.numbers(source) { self.find_part(view, source, print)? } else { None };
        if let Some(id) = moved
            .map_or_else(|| self.find_elsewhere(view, source, part, print), |id| Ok(Some(id)))?
        {
            self.claimed.insert(id);
            return Ok(Identity::Known(id));
        }
        let qualifier =
            if item.names(source) { item.chosen_folder() } else { last_part(item.name()) };
        let (mut name, qualified) = (source.name.clone(), format!("{qualifier}/{}", source.name));
        loop {
            let identity = match (self.used.get(&name), self.by_name.get(&name)) {
                (Some(&(text, from)), _) if text == print && from != file => {
                    return Ok(Identity::Twin);
                }
                (None, None) => Some(Identity::New(name.clone())),
                (None, Some((id, old_file))) if !self.claimed.contains(id) => {
                    is_same(view, *id, old_file.as_deref(), source, part, print)?.then(|| {
                        self.claimed.insert(*id);
                        Identity::Known(*id)
                    })
                }
                _ => None,
            };
            if let Some(identity) = identity {
                self.used.insert(name, (print, file));
                return Ok(identity);
            }
            let copy = self.copies.entry(qualified.clone()).or_default();
            *copy += 1;
            name = match *copy {
                copy if item.numbers(source) => format!("{} ({})", source.name, copy + 1),
                1 => qualified.clone(),
                copy => format!("{qualified} ({copy})"),
            };
        }
    }

    /// The document that has this very text, from any place in a file of this name.
    /// A row's number says nothing once the rows have been sorted or added to.
    fn find_part(
        &self,
        view: &View,
        source: &Source,
        print: Fingerprint,
    ) -> Result<Option<DocumentId>> {
        let fits = |id| {
            let name = view.document_info(id)?.name;
            let same_file = same_end(without_number(&name), without_number(&source.name));
            Ok::<_, Error>(
                same_file && !self.claimed.contains(&id) && dates_agree(view, id, source)?,
            )
        };
        if let Some(&(id, _)) = self.by_name.get(&source.name)
            && view.last_import(id)?.1 == print
            && fits(id)?
        {
            return Ok(Some(id));
        }
        for id in
            if self.by_name.is_empty() { Vec::new() } else { view.documents_imported_as(print)? }
        {
            if fits(id)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// The document that this source already is, under a longer or shorter name.
    fn find_elsewhere(
        &self,
        view: &View,
        source: &Source,
        part: &Part,
        print: Fingerprint,
    ) -> Result<Option<DocumentId>> {
        let item = part.item;
        let named = self.by_name.get(&source.name);
        if self.by_name.is_empty()
            || named.is_some_and(|(_, file)| file.as_deref() == Some(item.path()))
        {
            return Ok(None);
        }
        let fits = |id, name: &str| !self.claimed.contains(&id) && same_end(name, &source.name);
        let of_file = self.by_file.get(&(item.path().to_owned(), last_part(&source.name)));
        if let Some((id, _)) = of_file.into_iter().flatten().find(|(id, name)| fits(*id, name))
            && is_same(view, *id, Some(item.path()), source, part, print)?
        {
            return Ok(Some(*id));
        }
        for id in if named.is_none() { view.documents_imported_as(print)? } else { Vec::new() } {
            let info = view.document_info(id)?;
            if fits(id, &info.name) && dates_agree(view, id, source)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}

fn dates_agree(view: &View, id: DocumentId, source: &Source) -> Result<bool> {
    let dates = view.document_info(id)?.metadata.date.zip(source.metadata.date);
    Ok(dates.is_none_or(|(old, new)| old == new))
}

/// Whether a source is the document whose name it has.
fn is_same(
    view: &View,
    id: DocumentId,
    old_file: Option<&Path>,
    source: &Source,
    part: &Part,
    print: Fingerprint,
) -> Result<bool> {
    let (item, (revision, old_print)) = (part.item, view.last_import(id)?);
    // The part that had this number now has another.
    if old_print != print && part.numbered.contains(&old_print) {
        return Ok(false);
    }
    if old_file == Some(item.path()) {
        return Ok(!item.numbers(source)
            || old_print == print
            || alike(&view.text(revision)?, &source.text));
    }
    if !dates_agree(view, id, source)? {
        return Ok(false);
    }
    // Two files that both exist are two documents, however alike: a page has several editions.
    let is_other_file = item.names(source) && old_file.is_some_and(still_exists);
    Ok(old_print == print || !is_other_file && alike(&view.text(revision)?, &source.text))
}
