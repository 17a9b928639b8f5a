//! What an import will read, and with which reader.

use std::path::{Path, PathBuf};

use dateline_core::{Metadata, Scan, Source};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::companions::{alike, page_key};
use crate::files::{Entry, Inventory};
use crate::input::{Content, Input};
use crate::read::{layout_rank, recognise};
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
    /// The bytes of the files that are read with it.
    companions: u64,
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
        self.entry.size * if self.entry.is_gzip() { 8 } else { 1 } + self.companions
    }

    /// Whether its documents can be had one by one, without holding the whole file.
    pub fn comes_in_pieces(&self) -> bool {
        self.reader.comes_in_pieces()
    }

    /// Whether a document of this file is named after it, and not by it.
    pub fn names(&self, source: &Source) -> bool {
        source.name.starts_with(self.entry.plain_name())
    }

    /// The name of the folder or archive that its own name starts from.
    pub fn chosen_folder(&self) -> String {
        let chosen = self.path().ancestors().nth(self.name().split('/').count());
        chosen.and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }

    fn citation(&self, options: &ReadOptions) -> Result<Metadata> {
        let chosen = self.chosen_folder();
        let packed =
            [".tar.gz", ".tgz", ".tar", ".zip"].iter().find_map(|e| chosen.strip_suffix(e));
        citation::from_path(self.entry.plain_name(), packed.unwrap_or(&chosen), options.date_order)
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
        let mut refused = std::mem::take(&mut inventory.refused);
        let texts =
            inventory.entries.iter().filter(|entry| !entry.is_image() && !is_setting(entry));
        let (mut items, texts) = (Vec::new(), texts.collect::<Vec<_>>());
        let readers: Vec<_> = (texts.par_iter())
            .map(|entry| if stop() { Err(Error::Stopped) } else { recognise(entry, &options) })
            .collect();
        for (entry, reader) in texts.into_iter().zip(readers) {
            match reader {
                Ok(reader) => items.push(Item { entry: entry.clone(), reader, companions: 0 }),
                Err(Error::Stopped) => return Err(Error::Stopped),
                Err(error) => refused.push(Refusal { file: entry.name.clone(), error }),
            }
        }
        let mut plan = Self { items, refused, skipped: Vec::new(), options, inventory };
        plan.drop_companions();
        plan.drop_second_readings(stop);
        if stop() { Err(Error::Stopped) } else { Ok(plan) }
    }

    /// A METS file speaks for its pages, and brat annotations for their text.
    fn drop_companions(&mut self) {
        let companions =
            |item| self.input(item).in_its_encoding(|input| item.reader.companions(input));
        let lists: Vec<Vec<Entry>> =
            self.items.par_iter().map(|item| companions(item).unwrap_or_default()).collect();
        for (item, list) in self.items.iter_mut().zip(&lists) {
            item.companions = list.iter().map(|entry| entry.size).sum();
        }
        let taken: FxHashSet<PathBuf> =
            lists.into_iter().flatten().map(|entry| entry.path).collect();
        self.items.retain(|item| !taken.contains(item.path()));
        self.inventory.on_disk.extend(taken);
    }

    /// Libraries send a page as ALTO, as text and as PDF at once. Its names must count once.
    fn drop_second_readings(&mut self, stop: &(dyn Fn() -> bool + Sync)) {
        let mut pages = FxHashMap::<PathBuf, Vec<&Item>>::default();
        let is_page = |item: &&Item| {
            layout_rank(item.reader).is_some() || ["txt", "pdf"].contains(&&*item.entry.extension())
        };
        for item in self.items.iter().filter(is_page) {
            pages.entry(page_key(&item.entry)).or_default().push(item);
        }
        let repeats: FxHashMap<PathBuf, String> = (pages.into_par_iter())
            .filter(|(_, forms)| forms.len() > 1 && !stop())
            .flat_map_iter(|(_, mut forms)| {
                forms.sort_by_key(|form| layout_rank(form.reader).unwrap_or(usize::MAX));
                let whole = |form| {
                    let sources = self.read(form).map(|(sources, _)| sources).unwrap_or_default();
                    let names: usize = sources.iter().map(|source| source.names.len()).sum();
                    (
                        sources.into_iter().map(|source| source.text + "\n").collect::<String>(),
                        names,
                    )
                };
                let (best, (text, names)) = (forms[0].name(), whole(forms[0]));
                let repeats = forms.into_iter().skip(1).filter(move |form| {
                    let other = whole(form);
                    other.1 <= names && alike(&text, &other.0)
                });
                repeats.map(move |form| {
                    (form.path().to_owned(), format!("it has the same text as {best}"))
                })
            })
            .collect();
        for item in self.items.extract_if(.., |item| repeats.contains_key(item.path())) {
            self.skipped
                .push(Skipped { reason: repeats[item.path()].clone(), file: item.entry.name });
        }
    }

    /// How many images there are.
    pub fn scans(&self) -> usize {
        self.inventory.entries.iter().filter(|entry| entry.is_image()).count()
    }

    /// The images that belong to no text, given the scans that the documents were found to have.
    pub fn scans_without_text(&self, used: impl Fn(&Path) -> bool) -> Vec<Refusal> {
        let entries = self.inventory.entries.iter();
        let (images, texts): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.is_image());
        let matched = images.iter().filter(|image| used(&image.path));
        let matched: FxHashSet<_> = matched.chain(&texts).map(|entry| page_key(entry)).collect();
        let alone = images.into_iter().filter(|image| !matched.contains(&page_key(image)));
        alone.map(|image| Refusal { file: image.name.clone(), error: Error::NeedsOcr }).collect()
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

    /// Reads a long file to its end in little memory, and keeps nothing. After that it can be
    /// streamed without the risk that it is refused halfway.
    pub fn check<'a>(
        &'a self,
        item: &'a Item,
        see: &mut dyn FnMut(&Source) -> Result<()>,
    ) -> Result<Checked<'a>> {
        self.input(item).in_its_encoding(|input| {
            self.read_into(item, input, &mut |source| see(&source))?;
            Ok(Checked { plan: self, item, input })
        })
    }

    /// The files and archives that the user chose, or that chosen files refer to.
    pub fn files_on_disk(&self) -> impl Iterator<Item = &Path> {
        self.inventory.on_disk.iter().map(PathBuf::as_path)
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
            if source.scans.is_empty() && source.name == input.name() {
                let scan = |path| Scan { path: Some(path), ..Scan::default() };
                source.scans.extend(input.scan(None).map(scan));
            }
            take(source)
        });
        item.reader.read(input, &mut found)?;
        found.finish()
    }
}

/// A file that was read to its end without a fault.
pub struct Checked<'a> {
    plan: &'a Plan,
    item: &'a Item,
    input: Input<'a>,
}

impl Checked<'_> {
    /// Hands over the documents one by one, and returns the remarks on the file.
    pub fn stream(self, take: &mut dyn FnMut(Source) -> Result<()>) -> Result<Vec<String>> {
        self.plan.read_into(self.item, self.input, take)
    }
}

/// What annotation tools and libraries put beside the documents, and which holds none.
fn is_setting(entry: &Entry) -> bool {
    let name = entry.name.rsplit('/').next().unwrap_or_default();
    !entry.is_alone()
        && (["conf", "xsd", "dtd", "rng", "md5", "sha1", "sha256"].contains(&&*entry.extension())
            || ["TypeSystem.xml", "metadata.xml"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name)))
}

/// The documents of one file, of any format that Dateline reads.
pub fn read_file(path: &Path) -> Result<Vec<Source>> {
    let scratch = std::env::temp_dir();
    let mut plan = Plan::new(&[path.to_owned()], ReadOptions::default(), &scratch, &|| false)?;
    if let Some(refusal) = plan.refused.pop().or_else(|| plan.scans_without_text(|_| false).pop()) {
        return Err(refusal.error);
    }
    let mut sources = Vec::new();
    for item in &plan.items {
        sources.append(&mut plan.read(item)?.0);
    }
    Ok(sources)
}
