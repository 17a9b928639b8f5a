//! What an import will read, and with which reader.

use std::path::{Path, PathBuf};

use dateline_core::{Metadata, Source};
use rayon::prelude::*;

use crate::files::{Entry, Inventory};
use crate::input::{Content, Input, looks_binary};
use crate::read::{Head, READERS};
use crate::{Error, Found, ReadOptions, Reader, Result, citation};

/// A file that cannot come in, and why.
#[derive(Debug)]
pub struct Refusal {
    pub file: String,
    pub error: Error,
}

/// A file that need not come in, and why.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

/// A file that a reader has recognised.
pub struct Item {
    pub(crate) entry: Entry,
    pub(crate) reader: &'static dyn Reader,
}

impl Item {
    /// Its path below the folder or archive that the user chose.
    pub fn name(&self) -> &str {
        &self.entry.name
    }

    /// Its absolute path, which runs on into an archive as if that were a folder.
    pub fn path(&self) -> &Path {
        &self.entry.path
    }

    pub fn format(&self) -> &'static str {
        self.reader.name()
    }

    /// About how many bytes there are to read.
    pub fn size(&self) -> u64 {
        self.entry.size * if self.entry.is_gzip() { 8 } else { 1 }
    }

    fn citation(&self, options: &ReadOptions) -> Result<Metadata> {
        let chosen = self.path().ancestors().nth(self.name().split('/').count());
        let chosen = chosen.filter(|path| path.is_dir()).and_then(Path::file_name);
        let chosen = chosen.unwrap_or_default().to_string_lossy();
        citation::from_path(self.entry.plain_name(), &chosen, options.date_order)
    }
}

/// The files under the chosen paths, sorted by what will become of them.
pub struct Plan {
    pub items: Vec<Item>,
    pub refused: Vec<Refusal>,
    pub skipped: Vec<Skipped>,
    pub options: ReadOptions,
    pub(crate) inventory: Inventory,
}

impl Plan {
    /// Lists and recognises the files. Archives are unpacked into a nameless file in `scratch`.
    pub fn new(
        paths: &[PathBuf],
        options: ReadOptions,
        scratch: &Path,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self> {
        let mut inventory = Inventory::new(paths, scratch, stop)?;
        let readers: Vec<_> = (inventory.entries.par_iter())
            .map(|entry| if stop() { Err(Error::Stopped) } else { recognise(entry, &options) })
            .collect();
        let (mut items, mut refused) = (Vec::new(), std::mem::take(&mut inventory.refused));
        for (entry, reader) in inventory.entries.iter().zip(readers) {
            match reader {
                Ok(reader) => items.push(Item { entry: entry.clone(), reader }),
                Err(Error::Stopped) => return Err(Error::Stopped),
                Err(error) => refused.push(Refusal { file: entry.name.clone(), error }),
            }
        }
        Ok(Self { items, refused, skipped: Vec::new(), options, inventory })
    }

    /// A date in a file's name that cannot be read until the user says whether the day comes first.
    pub fn ambiguous_date(&self) -> Option<String> {
        self.items.iter().find_map(|item| match item.citation(&ReadOptions::default()) {
            Err(Error::AmbiguousDate(date)) => Some(date),
            _ => None,
        })
    }

    /// All the documents of a file, and remarks on what was left out of them.
    pub fn read(&self, item: &Item) -> Result<(Vec<Source>, Vec<String>)> {
        self.input(item).in_its_encoding(|input| {
            let mut sources = Vec::new();
            let notes = self.read_into(item, input, &mut |source| {
                sources.push(source);
                Ok(())
            })?;
            Ok((sources, notes))
        })
    }

    /// Hands over the documents of a large file one by one, in little memory.
    ///
    /// The file is first read to its end with `None` for each document, so that a file that is
    /// refused has given nothing.
    pub fn stream(
        &self,
        item: &Item,
        take: &mut dyn FnMut(Option<Source>) -> Result<()>,
    ) -> Result<Vec<String>> {
        let input = self.input(item).in_its_encoding(|input| {
            self.read_into(item, input, &mut |_| take(None)).map(|_| input)
        })?;
        self.read_into(item, input, &mut |source| take(Some(source)))
    }

    pub(crate) fn input<'a>(&'a self, item: &'a Item) -> Input<'a> {
        let content = Content { entry: &item.entry, encoding: None };
        Input { content, inventory: &self.inventory, options: &self.options }
    }

    fn read_into(
        &self,
        item: &Item,
        input: Input,
        take: &mut dyn FnMut(Source) -> Result<()>,
    ) -> Result<Vec<String>> {
        let from_path = item.citation(&self.options);
        let mut found = Found::new(|mut source: Source| {
            let own = &mut source.metadata;
            match &from_path {
                Ok(path) => {
                    own.date = own.date.or(path.date);
                    own.newspaper = own.newspaper.take().or_else(|| path.newspaper.clone());
                    own.edition = own.edition.take().or_else(|| path.edition.clone());
                    own.page = own.page.take().or_else(|| path.page.clone());
                }
                Err(Error::AmbiguousDate(date)) if own.date.is_none() => {
                    return Err(Error::AmbiguousDate(date.clone()));
                }
                Err(_) => {}
            }
            take(source)
        });
        item.reader.read(input, &mut found)?;
        found.finish()
    }
}

fn recognise(entry: &Entry, options: &ReadOptions) -> Result<&'static dyn Reader> {
    if entry.is_image() {
        return Err(Error::NeedsOcr);
    }
    let mut text = Content { entry, encoding: None }.head()?;
    if looks_binary(&text) && options.encoding.is_some() {
        text = Content { entry, encoding: options.encoding }.head()?;
    }
    let head = Head { extension: entry.extension(), text };
    let reader = READERS.iter().copied().find(|reader| reader.recognises(&head));
    reader.ok_or(if head.text.is_empty() { Error::Empty } else { Error::Unknown })
}

/// The documents of one file, of any format that Dateline reads.
pub fn read_file(path: &Path) -> Result<Vec<Source>> {
    let scratch = std::env::temp_dir();
    let mut plan = Plan::new(&[path.to_owned()], ReadOptions::default(), &scratch, &|| false)?;
    if let Some(refusal) = plan.refused.pop() {
        return Err(refusal.error);
    }
    let mut sources = Vec::new();
    for item in &plan.items {
        sources.append(&mut plan.read(item)?.0);
    }
    Ok(sources)
}
