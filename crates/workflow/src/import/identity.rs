//! Tells whether a source is new, or a document that the project has.
//!
//! A name alone cannot tell: two folders may each hold a `page-1.txt`, and one folder may be
//! dropped at two depths, or after it has moved.

use std::path::{Path, PathBuf};

use dateline_core::Source;
use dateline_formats::{alike, export_stem};
use dateline_store::{Fingerprint, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Part, known};
use crate::{DocumentId, Error, Result};

pub(super) enum Identity {
    /// A new document, with a name that is free.
    New(String),
    Known(DocumentId),
    /// A file that an export of this document would be called, with a text that it has had.
    Export(DocumentId),
    /// The same name and text as another file of this import.
    Twin,
}

#[derive(Default)]
pub(super) struct Register {
    by_name: FxHashMap<String, (DocumentId, Option<PathBuf>)>,
    /// The documents of each file, by the last part of their names.
    by_file: FxHashMap<(PathBuf, String), Vec<(DocumentId, String)>>,
    /// The document of each file, or `None` if it has several.
    alone: FxHashMap<PathBuf, Option<DocumentId>>,
    by_export: FxHashMap<String, Vec<DocumentId>>,
    /// The documents that a source of this import has been matched to.
    claimed: FxHashSet<DocumentId>,
    /// The number of the first file of this import that had each name and text.
    met: FxHashMap<(String, Fingerprint), usize>,
    /// The names that this import has used.
    used: FxHashSet<String>,
    copies: FxHashMap<String, usize>,
}

fn last_part(name: &str) -> String {
    name.rsplit('/').next().unwrap_or_default().to_owned()
}

fn without_number(name: &str) -> &str {
    name.rsplit_once('#').map_or(name, |(file, _)| file)
}

/// Without the number that tells it from others of its name, as in `Smith (2)`.
fn without_copy(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    parts.filter(|(_, copy)| copy.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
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
            register.by_export.entry(export_stem(&name)).or_default().push(id);
            if let Some(file) = file.clone() {
                register.alone.entry(file.clone()).and_modify(|it| *it = None).or_insert(Some(id));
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
        if *self.met.entry((source.name.clone(), print)).or_insert(file) != file {
            return Ok(Identity::Twin);
        }
        let is_row = item.numbers(source) || !item.names(source);
        let moved = if is_row { self.find_part(view, source, part, print)? } else { None };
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
            let identity = match (self.used.contains(&name), self.by_name.get(&name)) {
                (false, None) => match self.find_exported(view, source, item.path())? {
                    Some(id) => return Ok(Identity::Export(id)),
                    None => Some(Identity::New(name.clone())),
                },
                (false, Some((id, old_file))) if !self.claimed.contains(id) => {
                    is_same(view, *id, old_file.as_deref(), source, part, print)?.then(|| {
                        self.claimed.insert(*id);
                        Identity::Known(*id)
                    })
                }
                _ => None,
            };
            if let Some(identity) = identity {
                self.used.insert(name);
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

    /// The document that has this very text and this name, but for a number. That says nothing once
    /// the rows have been sorted or added to.
    fn find_part(
        &self,
        view: &View,
        source: &Source,
        part: &Part,
        print: Fingerprint,
    ) -> Result<Option<DocumentId>> {
        let bare = if part.item.numbers(source) { without_number } else { without_copy };
        let fits = |id| {
            Ok::<_, Error>(
                !self.claimed.contains(&id)
                    && same_end(bare(&view.document_info(id)?.name), bare(&source.name))
                    && dates_agree(view, id, source)?,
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

    /// The document that this source already is, under a longer, a shorter or an earlier name.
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
        let is_whole_file = source.name == item.name();
        if let Some(&Some(id)) = self.alone.get(item.path()).filter(|_| is_whole_file)
            && !self.claimed.contains(&id)
        {
            return Ok(Some(id));
        }
        for id in if named.is_none() { view.documents_imported_as(print)? } else { Vec::new() } {
            let name = view.document_info(id)?.name;
            let old_file = self.by_name.get(&name).and_then(|(_, file)| file.as_deref());
            let was_renamed = || {
                is_whole_file
                    && !self.claimed.contains(&id)
                    && old_file.is_some_and(|it| self.alone[it].is_some() && !still_exists(it))
            };
            if (fits(id, &name) || was_renamed()) && dates_agree(view, id, source)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// The document of which this source is an export, from whatever level its folder was dropped.
    fn find_exported(
        &self,
        view: &View,
        source: &Source,
        file: &Path,
    ) -> Result<Option<DocumentId>> {
        let stem = export_stem(&source.name);
        let ends = stem.match_indices('/').map(|(at, _)| &stem[at + 1..]);
        for &id in
            [&*stem].into_iter().chain(ends).filter_map(|it| self.by_export.get(it)).flatten()
        {
            if view.origin(id)?.file.as_deref() != Some(file)
                && dates_agree(view, id, source)?
                && known::has_had(view, id, source)?
            {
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
    // The part that had this place in the file now has another.
    if old_print != print && part.contents.has(item, source, old_print) {
        return Ok(false);
    }
    if old_file == Some(item.path()) {
        return Ok(!part.contents.is_unnamed(item, source)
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
