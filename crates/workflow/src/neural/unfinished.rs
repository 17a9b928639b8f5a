//! Runs that were paused or cut short. Each has a folder, in which the same request finds its
//! checkpoints again.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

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
        let Request { method, layer, name, seed, neural } =
            serde_json::from_slice(&fs::read(folder.join(REQUEST_FILE)).ok()?).ok()?;
        // The folder may have come from a stranger, who does not get to say where files are written.
        let neural = Options { warm_starts: None, ..neural };
        let options =
            TrainOptions { name, seed, neural, ..TrainOptions::new(&method, layer.as_deref()) };
        Some(Unfinished { options, folder })
    };
    Workplace::idle(project).into_iter().filter_map(read).collect()
}

/// Whether a folder of weights holds work that a later job could go on from.
pub(crate) fn has_unfinished(weights: &Path) -> bool {
    fs::read_dir(weights).is_ok_and(|mut entries| entries.next().is_some())
}

/// A few characters that stand for a value in a file's name.
pub(super) fn short_sum(value: &serde_json::Value) -> String {
    crate::words::hex(&Sha256::digest(value.to_string())[..8])
}

/// A job's folder, held against any other process that is asked for the same job.
pub(crate) struct Workplace {
    folder: PathBuf,
    lock: File,
}

impl Workplace {
    /// The folder of a run, which is offered for resuming if the run does not end.
    pub(super) fn of_run(project: &Project, options: &TrainOptions) -> Result<Self> {
        let TrainOptions { method, layer, name, seed, neural, .. } = options.clone();
        let sum = short_sum(&serde_json::json!([layer, seed, neural.settings]));
        let workplace = Self::named(project, &format!("{method}-{sum}"))?;
        let request = Request { method, layer, name, seed, neural };
        dateline_engine::write_lines(&workplace.folder.join(REQUEST_FILE), [request])?;
        Ok(workplace)
    }

    /// The project's folders in which no job is at work.
    pub(crate) fn idle(project: &Project) -> Vec<PathBuf> {
        let is_idle = |folder: &PathBuf| {
            File::open(folder.join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock_shared().is_ok())
        };
        let Ok(weights) = project.checked_weights() else { return Vec::new() };
        let entries = fs::read_dir(weights.join(FOLDER)).into_iter().flatten();
        let mut folders: Vec<_> = entries.flatten().map(|it| it.path()).filter(is_idle).collect();
        folders.sort();
        folders
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn named(project: &Project, name: &str) -> Result<Self> {
        Self::enter(project.checked_weights()?.join(FOLDER).join(name))
    }

    pub(crate) fn enter(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let lock = File::create(folder.join(LOCK_FILE)).map_err(Error::at(&folder))?;
        // Listing the unfinished runs holds the lock for a moment. A file system without locks
        // still serves one run at a time.
        let is_held = |_| {
            let held = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
            std::thread::sleep(Duration::from_millis(if held { 50 } else { 0 }));
            held
        };
        if (0..4).all(is_held) {
            return Err(Error::refused("The same work is under way already. Wait for it to end."));
        }
        Ok(Self { folder, lock })
    }

    /// Works in the folder, and then removes it, unless a run stopped with a checkpoint in it.
    pub(super) fn hold<T>(self, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let result = work(&self.folder);
        let mut entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let saved = entries.any(|it| it.path().extension().is_some_and(|it| it == "safetensors"));
        // Only a run is listed for the user to discard, so nothing else may linger.
        if result.is_ok() || !saved || !self.folder.join(REQUEST_FILE).exists() {
            self.clear();
        }
        result
    }

    /// Removes the folder, and those above it that it leaves empty.
    pub(crate) fn clear(self) {
        drop(self.lock);
        // What cannot be removed is offered as an unfinished run, and can be discarded there.
        let _ = fs::remove_dir_all(&self.folder);
        let _ = self.folder.ancestors().skip(1).take(2).try_for_each(fs::remove_dir);
    }
}
