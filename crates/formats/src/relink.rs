//! Finds scans again after their folder has moved.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Result;
use crate::files::Inventory;

/// The images and PDFs under a folder or in an archive.
pub struct ScanFinder(FxHashMap<Vec<OsString>, Vec<PathBuf>>);

/// A path's parts from its end, without the extension. It may have been written on another system.
fn parts_from_end(path: &Path) -> Vec<OsString> {
    path.with_extension("").to_string_lossy().rsplit(['/', '\\']).map(OsString::from).collect()
}

/// How many parts from the end it takes to tell one edition's `1.jpg` from another's.
fn ends(parts: &[OsString]) -> impl Iterator<Item = &[OsString]> {
    (1..=parts.len().min(8)).map(|length| &parts[..length])
}

impl ScanFinder {
    pub fn new(place: &Path, scratch: &Path, stop: &dyn Fn() -> bool) -> Result<Self> {
        let mut inventory = Inventory::new(&[place.to_owned()], scratch, stop)?;
        if inventory.entries.is_empty()
            && let Some(refusal) = inventory.refused.pop()
        {
            return Err(refusal.error);
        }
        let mut by_end = FxHashMap::<_, Vec<_>>::default();
        for entry in
            inventory.entries.into_iter().filter(|e| e.is_image() || e.extension() == "pdf")
        {
            for end in ends(&parts_from_end(&entry.path)) {
                by_end.entry(end.to_vec()).or_default().push(entry.path.clone());
            }
        }
        Ok(Self(by_end))
    }

    /// The one file whose path ends most like `old`. A folder of another date or number never will.
    pub fn find(&self, old: &Path) -> Option<&Path> {
        let parts = parts_from_end(old);
        let (length, found) =
            ends(&parts).map_while(|end| Some((end.len(), self.0.get(end)?))).last()?;
        let digits = |part: Option<&OsString>| {
            part.map(|p| p.to_string_lossy().replace(|c: char| !c.is_ascii_digit(), ""))
        };
        let agrees = |path: &&PathBuf| {
            let [was, is] = [digits(parts.get(length)), digits(parts_from_end(path).get(length))]
                .map(Option::unwrap_or_default);
            length > 1 || was.is_empty() || is.is_empty() || was == is
        };
        let best =
            found.iter().filter(agrees).max_by_key(|path| path.extension() == old.extension())?;
        let is_rival = |path: &&PathBuf| path.parent() != best.parent();
        found.iter().filter(agrees).find(is_rival).is_none().then_some(best)
    }
}
