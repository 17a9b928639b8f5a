//! The file in which names wait until all are found: a header, and a line of JSON for each parcel.
//! A finished one is a shard.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Hit, Identity, Parcel, Shard};
use crate::{Error, Result};

/// Above what the longest document's names can take.
const LONGEST_LINE: u64 = 1 << 29;
const LONGEST_HEADER: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Header {
    /// The version of Dateline, since another may cut the same text into other words.
    pub(super) dateline: String,
    pub(super) shard: Shard,
    #[serde(flatten)]
    pub(super) identity: Identity,
}

impl Header {
    pub(super) fn new(identity: &Identity, shard: Shard) -> Self {
        Self { dateline: env!("CARGO_PKG_VERSION").into(), shard, identity: identity.clone() }
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    parcel: String,
    names: Vec<Hit>,
}

/// It keeps no file open, since a merge may have thousands.
pub(super) struct Journal {
    pub(super) path: PathBuf,
    pub(super) header: Header,
    /// Where each parcel's line starts, by the parcel's digest.
    places: HashMap<String, u64>,
    /// Where the last whole line ends.
    end: u64,
}

impl Journal {
    /// Reads as far as the lines are whole. `None` if the file is not a journal.
    pub(super) fn read(path: &Path) -> Result<Option<Self>> {
        let scan = || {
            let mut file = BufReader::new(File::open(path)?);
            let Some((header, mut end)) = next(&mut file, LONGEST_HEADER)? else { return Ok(None) };
            let mut places = HashMap::new();
            while let Some((Line { parcel, .. }, length)) = next(&mut file, LONGEST_LINE)? {
                places.insert(parcel, end);
                end += length;
            }
            Ok(Some(Self { path: path.to_owned(), header, places, end }))
        };
        scan().map_err(Error::at(path))
    }

    /// Goes on with the journal at `path` if it has this header, and otherwise starts afresh.
    pub(super) fn resume(path: &Path, header: Header) -> Result<Self> {
        let earlier = path.exists().then(|| Self::read(path)).transpose()?.flatten();
        if let Some(earlier) = earlier.filter(|earlier| earlier.header == header) {
            // A crash may have left half a line.
            let file = File::options().write(true).open(path);
            file.and_then(|file| file.set_len(earlier.end)).map_err(Error::at(path))?;
            return Ok(earlier);
        }
        fs::write(path, "").map_err(Error::at(path))?;
        let end = append(path, &header)?;
        Ok(Self { path: path.to_owned(), header, places: HashMap::new(), end })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub(super) fn has(&self, parcel: &Parcel) -> bool {
        self.places.contains_key(&parcel.digest)
    }

    pub(super) fn add(&mut self, parcel: &Parcel, names: Vec<Hit>) -> Result<()> {
        let length = append(&self.path, &Line { parcel: parcel.digest.clone(), names })?;
        self.places.insert(parcel.digest.clone(), self.end);
        self.end += length;
        Ok(())
    }

    /// A parcel's names, checked against the `texts` of its documents.
    pub(super) fn names(&self, parcel: &Parcel, texts: &[String]) -> Result<Vec<Hit>> {
        let line_at = |&place: &u64| {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(place))?;
            next::<Line>(&mut BufReader::new(file), LONGEST_LINE)
        };
        let line = self.places.get(&parcel.digest).map_or(Ok(None), line_at);
        let types = self.header.identity.types.len();
        match line.map_err(Error::at(&self.path))? {
            Some((Line { parcel: digest, names }, _))
                if digest == parcel.digest && names.iter().all(|it| it.fits(texts, types)) =>
            {
                Ok(names)
            }
            _ => Err(Error::refused(format!(
                "{} is damaged: its names do not fit the text. Delete it, and tag again.",
                self.path.display()
            ))),
        }
    }
}

/// The next line's value and its length, if it is whole and of this kind.
fn next<T: DeserializeOwned>(file: &mut impl BufRead, limit: u64) -> io::Result<Option<(T, u64)>> {
    let mut line = Vec::new();
    let length = file.take(limit).read_until(b'\n', &mut line)? as u64;
    let value = line.strip_suffix(b"\n").and_then(|line| serde_json::from_slice(line).ok());
    Ok(value.map(|value| (value, length)))
}

fn append(path: &Path, value: &impl Serialize) -> Result<u64> {
    let write = || {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        File::options().append(true).open(path)?.write_all(&line).map(|()| line.len() as u64)
    };
    write().map_err(Error::at(path))
}
