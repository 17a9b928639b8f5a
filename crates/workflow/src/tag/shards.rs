//! Shares the tagging of one archive among many processes, and gathers what they found.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Chosen, Header, JOURNAL_FILE, Journal, Parcel, find, parcel, store};
use crate::report::file_stem;
use crate::runs::files_in;
use crate::workplace::Workplace;
use crate::{Error, Job, LayerReport, Project, Result};

const EXTENSION: &str = "shard";
/// A hundred times the size of job array that Slurm allows by default.
const MOST_SHARDS: usize = 100_000;

/// One of several shares of an archive, written `3/16`. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: usize,
    of: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };

    /// Parcels are dealt out in turn, so that all shards take about as long.
    fn holding(parcel: usize, of: usize) -> usize {
        parcel % of + 1
    }

    pub(super) fn takes(self, parcel: usize) -> bool {
        Self::holding(parcel, self.of) == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/');
        match numbers.map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number @ 1..), Ok(of @ ..=MOST_SHARDS))) if number <= of => {
                Ok(Self { number, of })
            }
            _ => Err(format!(
                "write it as I/N, such as 3/16, with I from 1 to N and N at most {MOST_SHARDS}"
            )),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(Shard { number, of }: Shard) -> Self {
        format!("{number}/{of}")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShardReport {
    pub shard: Shard,
    pub file: String,
    pub words: u64,
}

/// Tags one shard of the project at `path` into a file in the folder `out`. It neither writes nor
/// locks anything of the project's. Run again, it tags only what is unfinished or has changed.
pub fn shard(path: &Path, model: &str, shard: Shard, out: &Path, job: &Job) -> Result<ShardReport> {
    let project = &Project::open_frozen(path)?;
    let report = write_shard(project, model, shard, out, job);
    project.store.require_unchanged()?;
    report
}

fn write_shard(
    project: &Project,
    model: &str,
    shard: Shard,
    out: &Path,
    job: &Job,
) -> Result<ShardReport> {
    let chosen = Chosen::named(project, model)?;
    let (tagger, documents) = (chosen.open(project)?, project.documents()?);
    let parcels = parcel::parcels(project, &documents, tagger.reads_sentences(), shard, job)?;
    let stem = file_stem(&format!("{} {}", project.title(), chosen.name));
    let name = format!("{stem}.{}-of-{}.{EXTENSION}", shard.number, shard.of);
    let file = out.join(&name);
    if file.exists() && (!file.is_file() || Journal::read(&file)?.is_none()) {
        return Err(Error::refused(format!(
            "{} is not a shard, and was left alone. Move it, or choose another folder.",
            file.display()
        )));
    }

    let folder = out.join(format!(".{name}.unfinished"));
    let (workplace, partial) = (Workplace::enter(folder.clone())?, folder.join(JOURNAL_FILE));
    if file.exists() && !partial.exists() {
        fs::read(&file).and_then(|bytes| fs::write(&partial, bytes)).map_err(Error::at(&file))?;
    }
    let mut journal = Journal::resume(&partial, Header::new(tagger.identity(), shard))?;
    let unchanged = &mut |_| Ok(project.store.require_unchanged()?);
    let result = find(&*tagger, &parcels, &mut journal, &folder, job, unchanged).and_then(|()| {
        let whole = File::options().write(true).open(&partial).and_then(|it| it.sync_all());
        whole.and_then(|()| fs::rename(&partial, &file)).map_err(Error::at(&file))
    });
    if result.is_ok() || journal.is_empty() {
        drop(workplace);
        // What stays is hidden, and is not taken for a shard.
        let _ = fs::remove_dir_all(&folder);
    }
    let words = parcels.iter().map(Parcel::words).sum();
    result.map(|()| ShardReport { shard, file: file.display().to_string(), words })
}

/// Makes the layer that [`tag`](super::tag) would have made, from shards and folders of them.
pub fn merge(
    project: &Project,
    model: &str,
    layer: &str,
    paths: &[PathBuf],
    job: &Job,
) -> Result<LayerReport> {
    let chosen = Chosen::named(project, model)?;
    let tagger = chosen.open(project)?;
    let layer = chosen.new_layer(project, layer, 0.0)?;
    let files = shard_files(paths)?;
    job.stage("Reading the shards", files.len() as u64);
    let mut journals = BTreeMap::new();
    for file in &files {
        let journal = read(file, &Header::new(tagger.identity(), Shard::WHOLE), &chosen.name)?;
        admit(&mut journals, journal)?;
        job.advance(1)?;
    }
    let of = journals.values().map(|journal| journal.header.shard.of).next().unwrap_or(1);
    let missing = (1..=of).filter(|number| !journals.contains_key(number)).collect();
    refuse_any(missing, of, "Missing", "")?;

    let documents = layer.documents.clone();
    let parcels =
        parcel::parcels(project, &documents, tagger.reads_sentences(), Shard::WHOLE, job)?;
    let journal_of = |parcel: &Parcel| &journals[&Shard::holding(parcel.number, of)];
    let lacking: Vec<_> = parcels.iter().filter(|it| !journal_of(it).has(it)).collect();
    if let Some(first) = lacking.first() {
        let stale = lacking.iter().map(|parcel| Shard::holding(parcel.number, of)).collect();
        let why = format!(
            " The text at or soon after “{}” has changed since, or a shard was edited or cut short.",
            first.documents[0].name
        );
        refuse_any(stale, of, "Stale", &why)?;
    }
    store(project, layer, &parcels, journal_of, job)
}

fn shard_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut inside = files_in(path).map_err(Error::at(path))?;
        // macOS leaves a hidden twin of each file on other systems' disks.
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        inside.retain(|file| {
            file.extension().is_some_and(|it| it == EXTENSION)
                && !file.file_name().is_some_and(is_hidden)
        });
        if inside.is_empty() {
            return Err(Error::refused(format!(
                "{} has no finished shards, whose names end in .{EXTENSION}.",
                path.display()
            )));
        }
        files.extend(inside);
    }
    Ok(files)
}

/// Reads a shard, and refuses it unless it was made as `wanted` says.
fn read(file: &Path, wanted: &Header, model: &str) -> Result<Journal> {
    let refuse = |why: String| Error::refused(format!("{} {why}.", file.display()));
    let journal = Journal::read(file)?;
    let journal = journal.ok_or_else(|| refuse("is not a shard that Dateline wrote".into()))?;
    let Header { dateline, identity, .. } = &journal.header;
    let why = if *dateline != wanted.dateline {
        format!("it was made by Dateline {dateline}, and this is {}", wanted.dateline)
    } else if identity.model != wanted.identity.model {
        format!("it was made with another model than “{model}”")
    } else if *identity != wanted.identity {
        "the project's pages, rules or types have changed since it was made".into()
    } else {
        return Ok(journal);
    };
    Err(refuse(format!("is stale: {why}. Tag that shard again, or leave it out")))
}

/// Adds a shard to the others of its set.
fn admit(journals: &mut BTreeMap<usize, Journal>, journal: Journal) -> Result<()> {
    let Shard { number, of } = journal.header.shard;
    let stranger = journals.values().next().filter(|other| other.header.shard.of != of);
    let (other, why) = match (stranger, journals.get(&number)) {
        (Some(other), _) => (other, "divide the archive in different ways. Give one set".into()),
        (_, Some(other)) => (other, format!("are both shard {number}/{of}. Give each once")),
        (None, None) => {
            journals.insert(number, journal);
            return Ok(());
        }
    };
    Err(Error::refused(format!("{} and {} {why}.", other.path.display(), journal.path.display())))
}

fn refuse_any(numbers: BTreeSet<usize>, of: usize, fault: &str, why: &str) -> Result<()> {
    let (shards, them) = match numbers.len() {
        0 => return Ok(()),
        1 => ("shard", "it"),
        _ => ("shards", "them"),
    };
    Err(Error::refused(format!(
        "{fault}: {shards} {} of {of}.{why} Tag {them} with --shard, and merge again.",
        ranges(numbers)
    )))
}

/// Such as `2,5-9`, which Slurm's `--array` takes.
fn ranges(numbers: BTreeSet<usize>) -> String {
    let numbers = Vec::from_iter(numbers);
    let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_counted_from_one() {
        assert_eq!("03 / 16".parse(), Ok(Shard { number: 3, of: 16 }));
        for wrong in ["0/4", "5/4", "1/0", "3", "/4", "-1/4", "1/2/3", "1/100001"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
        assert_eq!(ranges([2, 5, 6, 7, 9].into()), "2,5-7,9");
    }
}
