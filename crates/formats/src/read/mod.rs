//! One reader for each format.

mod conll;
mod json;
mod label_studio;
mod text;
mod tokens;

use std::collections::BTreeMap;

use dateline_core::Source;

use crate::input::Input;
use crate::{Error, Result};

/// The readers, in the order in which they are asked whether a file is theirs.
pub(crate) const READERS: &[&dyn Reader] = &[&json::Json, &conll::Conll, &text::Text];

/// Turns one kind of file into documents.
pub trait Reader: Sync {
    /// The format, as users know it.
    fn name(&self) -> &'static str;

    fn recognises(&self, head: &Head) -> bool;

    fn read(&self, input: Input, found: &mut Found) -> Result<()>;
}

/// What a file shows of itself before it is read.
pub struct Head {
    /// In small letters, and without `.gz`.
    pub(crate) extension: String,
    /// Its first few thousand characters.
    pub(crate) text: String,
}

impl Head {
    fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.contains(&self.extension.as_str())
    }
}

/// Takes what a reader finds, and lets only sound documents pass.
pub struct Found<'a> {
    take: Box<dyn FnMut(Source) -> Result<()> + 'a>,
    documents: usize,
    left_out: BTreeMap<String, usize>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(take: impl FnMut(Source) -> Result<()> + 'a) -> Self {
        Self { take: Box::new(take), documents: 0, left_out: BTreeMap::new() }
    }

    fn document(&mut self, mut source: Source) -> Result<()> {
        if source.text.trim().is_empty() {
            self.leave_out("documents with no text", 1);
            return Ok(());
        }
        let marked = source.names.len();
        source.names.retain_mut(|name| {
            name.span.trim(&source.text).map(|trimmed| name.span = trimmed).is_some()
        });
        self.leave_out("annotations that cover no text", marked - source.names.len());
        source.names.sort_unstable();
        source.names.dedup();
        source.check()?;
        self.documents += 1;
        (self.take)(source)
    }

    /// Counts things that the file has and the documents do not.
    fn leave_out(&mut self, what: &str, count: usize) {
        if count > 0 {
            *self.left_out.entry(what.to_owned()).or_default() += count;
        }
    }

    pub(crate) fn finish(self) -> Result<Vec<String>> {
        if self.documents == 0 {
            return Err(Error::Empty);
        }
        Ok(self.left_out.iter().map(|(what, count)| format!("left out {what}: {count}")).collect())
    }
}

/// Text with every kind of line end turned into a line feed.
fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
