//! Runs that were paused or cut short. Each has a folder, in which the same request finds its
//! checkpoints again.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Options;
use crate::train::TrainOptions;
use crate::{Error, Project, Result};

const FOLDER: &str = "unfinished";
const REQUEST_FILE: &str = "request.json";
const LOCK_FILE: &str = "lock";

/// The part of [`TrainOptions`] that a neural run depends on.
#[derive(Serialize, Deserialize)]
struct Request {
    method: String,
    layer: Option<String>,
    name: Option<String>,
    seed: u64,
    neural: Options,
}

#[derive(Clone, Debug)]
pub struct Unfinished {
    /// Training with these goes on from where it stopped.
    pub options: TrainOptions,
    folder: PathBuf,
}

impl Unfinished {
    /// Deletes the run's checkpoints.
    pub fn discard(&self) -> Result<()> {
        Workplace::enter(self.folder.clone())?.clear();
        Ok(())
    }
}

/// The runs that can be resumed. Those at work now are not among them.
pub fn unfinished(project: &Project) -> Vec<Unfinished> {
    let read = |folder: PathBuf| {
        File::open(folder.join(LOCK_FILE)).ok()?.try_lock_shared().ok()?;
        let Request { method, layer, name, seed, neural } =
            serde_json::from_slice(&fs::read(folder.join(REQUEST_FILE)).ok()?).ok()?;
        let options =
            TrainOptions { name, seed, neural, ..TrainOptions::new(&method, layer.as_deref()) };
        Some(Unfinished { options, folder })
    };
    let entries = fs::read_dir(project.weights_folder().join(FOLDER)).into_iter().flatten();
    let mut runs: Vec<_> = entries.flatten().filter_map(|entry| read(entry.path())).collect();
    runs.sort_by(|one, other| one.folder.cmp(&other.folder));
    runs
}

/// A run's folder, held against any other process that is asked for the same run.
pub(super) struct Workplace {
    pub(super) folder: PathBuf,
    _lock: File,
}

impl Workplace {
    pub(super) fn of(project: &Project, options: &TrainOptions) -> Result<Self> {
        let TrainOptions { method, layer, name, seed, neural, .. } = options.clone();
        let identity = serde_json::json!([method, layer, seed, neural.settings]).to_string();
        let sum =
            dateline_engine::checksum(identity.as_bytes()).map_err(Error::at(project.path()))?;
        let folder = project.weights_folder().join(FOLDER).join(format!("{method}-{}", &sum[..12]));
        let workplace = Self::enter(folder)?;
        let request = Request { method, layer, name, seed, neural };
        dateline_engine::write_lines(&workplace.file(REQUEST_FILE), [request])?;
        Ok(workplace)
    }

    fn enter(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let lock = File::create(folder.join(LOCK_FILE)).map_err(Error::at(&folder))?;
        // A file system without locks still serves one run at a time.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::refused("The same run is under way already. Wait for it to end."));
        }
        Ok(Self { folder, _lock: lock })
    }

    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Whether there is work here that a later run could go on from.
    pub(super) fn has_checkpoint(&self) -> bool {
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.any(|entry| entry.path().extension().is_some_and(|it| it == "safetensors"))
    }

    /// Removes the folder, and those above it that it leaves empty.
    pub(super) fn clear(self) {
        let Self { folder, _lock } = self;
        drop(_lock);
        // What cannot be removed is offered as an unfinished run, and can be discarded there.
        let _ = fs::remove_dir_all(&folder);
        let _ = folder.ancestors().skip(1).take(2).map(Path::new).try_for_each(fs::remove_dir);
    }
}
