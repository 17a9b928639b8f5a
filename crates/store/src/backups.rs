//! Copies of a project from earlier moments.
//!
//! They lie among the user's application data, so that a project stays one file, and so that
//! whatever befalls its folder spares them. Each is a project file, with a note that describes it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::new_file::{self, UNFINISHED};
use crate::{Error, Result, Store, copy, rotation, runs};

/// The least time between two routine backups, and before the first.
const INTERVAL: Duration = Duration::from_secs(30 * 60);
/// A copy that has lain half written for this long is no longer being made.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

static ROOT: OnceLock<PathBuf> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occasion {
    Routine,
    Asked,
    /// The project was about to be brought to a newer format.
    Migration,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    #[serde(skip)]
    pub file: PathBuf,
    pub taken: SystemTime,
    pub occasion: Occasion,
    /// The title of the last step that it holds.
    pub last_step: String,
    pub bytes: u64,
    /// The folders of weights that its runs need.
    pub weights: Vec<String>,
    /// Whether it is of an earlier project, whose name has gone to the present one.
    #[serde(skip)]
    pub is_of_namesake: bool,
    /// Where the project was, which one it was, and in what state.
    project: String,
    uuid: String,
    stamp: i64,
}

/// Names the folder for all projects' backups. It counts only before the first use of any.
pub fn keep_backups_in(folder: &Path) {
    ROOT.get_or_init(|| folder.to_owned());
}

fn root() -> &'static Path {
    ROOT.get_or_init(|| {
        let chosen = std::env::var_os("DATELINE_BACKUPS").filter(|folder| !folder.is_empty());
        chosen.and_then(|folder| std::path::absolute(folder).ok()).unwrap_or_else(|| {
            let ours = directories::ProjectDirs::from("", "", "Dateline");
            ours.map_or_else(std::env::temp_dir, |it| it.data_local_dir().into()).join("backups")
        })
    })
}

/// A project's place without links, even if its file has gone.
pub fn real_place(project: &Path) -> PathBuf {
    let path = std::path::absolute(project).unwrap_or_else(|_| project.into());
    let path = fs::read_link(&path).map(|target| path.with_file_name(target)).unwrap_or(path);
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let gone = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    path.canonicalize().ok().or(gone).unwrap_or(path)
}

/// Backups go by the project's place, as a damaged file cannot say which project it was.
fn folder_of(project: &Path) -> PathBuf {
    let project = real_place(project);
    let sum = Sha256::digest(project.as_os_str().as_encoded_bytes());
    let sum = hex::encode(&sum[..6]);
    let title = project.file_stem().unwrap_or_default().to_string_lossy();
    root().join(format!("{}-{sum}", &title[..title.floor_char_boundary(100)]))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Newest first.
fn in_folder(folder: &Path) -> Vec<Backup> {
    let read = |file: PathBuf| {
        let note = serde_json::from_slice(&fs::read(file.with_extension("json")).ok()?).ok()?;
        Some(Backup { file, ..note })
    };
    let copies = entries(folder).filter(|file| file.extension().is_some_and(|it| it == "dateline"));
    let mut backups: Vec<_> = copies.filter_map(read).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken));
    backups
}

/// Whether the file that a backup was taken of is still there. Its name may have gone to a new one.
fn is_in_place(backup: &Backup) -> bool {
    let file = fs::metadata(&backup.project);
    file.is_ok_and(|file| file.created().ok().is_none_or(|made| made <= backup.taken))
}

/// The backups of whatever project is or was at a path, newest first. Given its identity, also
/// those from before it was moved or renamed.
pub fn backups_of(project: &Path, uuid: Option<&str>) -> Vec<Backup> {
    let own = folder_of(project);
    let mut backups = in_folder(&own);
    backups.iter_mut().for_each(|it| it.is_of_namesake = uuid.is_some_and(|own| own != it.uuid));
    // A later one is of a copy that has been deleted.
    let first = backups.last().map(|first| first.taken);
    let has_moved = |it: &Backup| {
        Some(&*it.uuid) == uuid
            && first.is_none_or(|first| it.taken < first)
            && (!is_in_place(it) || it.taken_elsewhere(project).is_none())
    };
    let elsewhere = entries(root()).filter(|folder| uuid.is_some() && *folder != own);
    backups.extend(elsewhere.flat_map(|folder| in_folder(&folder)).filter(has_moved));
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken));
    backups
}

impl Backup {
    /// The name of the file that it is a copy of, unless that is `project`.
    pub fn taken_elsewhere(&self, project: &Path) -> Option<&str> {
        let own = Path::new(&self.project);
        own.file_name()?.to_str().filter(|_| real_place(own) != real_place(project))
    }

    /// Makes a project of it at a path where there is none.
    pub fn restore_as(&self, path: &Path) -> Result<()> {
        new_file::publish(path, |draft| {
            // With the backup's permissions, as nothing says who could read the project.
            fs::copy(&self.file, draft).map(drop).map_err(Error::at(path))
        })
    }
}

impl Store {
    pub fn back_up(&self, occasion: Occasion) -> Result<Backup> {
        let connection = self.take_connection()?;
        let backup = take(&connection, self.path(), occasion);
        self.return_connection(connection);
        backup
    }

    /// Whether the project has changed since its last backup, and that is some time before `now`.
    pub fn is_due_for_backup(&self, now: SystemTime) -> Result<bool> {
        let view = self.view()?;
        let (uuid, (created,)): (_, (i64,)) =
            (view.uuid()?, view.row("SELECT at FROM action WHERE id = 0", [])?.unwrap_or((0,)));
        let created =
            SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(created.unsigned_abs()));
        // A clock that was once set far ahead must neither put off backups nor repeat them.
        let is_ours = |it: &Backup| it.uuid == uuid && it.taken <= now + INTERVAL;
        let last = in_folder(&folder_of(self.path())).into_iter().find(is_ours);
        let (since, stamp) = last.map_or((created, 0), |last| (Some(last.taken), last.stamp));
        let gap = since.map(|since| now.duration_since(since).unwrap_or_else(|it| it.duration()));
        Ok(view.stamp()? != stamp && gap.is_none_or(|gap| gap >= INTERVAL))
    }
}

/// Works on a project of any format, and so reads only what all of them have.
pub(crate) fn take(from: &Connection, project: &Path, occasion: Occasion) -> Result<Backup> {
    let (folder, taken) = (folder_of(project), SystemTime::now());
    let failed = |cause: Error| match cause {
        Error::Damaged(_) => cause,
        _ => Error::NoBackup { folder: root().into(), cause: Box::new(cause) },
    };
    let write = || {
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(&folder).map_err(Error::at(&folder))?;
        // It is made readable by its owner alone.
        let draft = tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(&folder);
        let draft = draft.map_err(Error::at(&folder))?;
        copy::vacuum_into(from, draft.path())?;
        let name = taken.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros();
        let (file, copy) =
            (folder.join(format!("{name}.dateline")), crate::connection::frozen(draft.path())?);
        let sql = "SELECT uuid, stamp, (SELECT title FROM action WHERE state = 'done'
                                        ORDER BY position DESC LIMIT 1) FROM project";
        let (uuid, stamp, last_step) = copy.query_row(sql, [], |row| row.try_into())?;
        let weights = runs::weights(&copy)?.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        drop(copy);
        let bytes = draft.as_file().metadata().map_err(Error::at(&file))?.len();
        let project = real_place(project).to_string_lossy().into_owned();
        let note = Backup {
            file: PathBuf::new(),
            taken,
            occasion,
            last_step,
            bytes,
            weights,
            is_of_namesake: false,
            project,
            uuid,
            stamp,
        };
        let (json, note_file) = (serde_json::to_vec(&note)?, file.with_extension("json"));
        // The copy's name comes last, and so marks both as whole.
        let saved = File::create(&note_file)
            .and_then(|mut to| std::io::Write::write_all(&mut to, &json).and(to.sync_all()))
            .and_then(|()| draft.as_file().sync_all())
            .and_then(|()| Ok(draft.into_temp_path().persist(&file)?));
        saved.map_err(Error::at(&file))?;
        Ok(Backup { file, ..note })
    };
    let backup = write().map_err(failed)?;
    thin_out(&folder, &backup.uuid);
    Ok(backup)
}

/// What cannot be removed now is tried again with the next backup.
fn thin_out(folder: &Path, uuid: &str) {
    // Those of an earlier project in the same place may be all that is left of it.
    let backups: Vec<_> = in_folder(folder).into_iter().filter(|it| it.uuid == uuid).collect();
    let kept =
        rotation::kept(&backups.iter().map(|it| (it.taken, it.occasion)).collect::<Vec<_>>());
    for (backup, _) in backups.iter().zip(kept).filter(|(_, kept)| !kept) {
        let _ = fs::remove_file(&backup.file)
            .and_then(|()| fs::remove_file(backup.file.with_extension("json")));
    }
    for file in entries(folder) {
        let age =
            file.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        let is_draft =
            file.file_name().is_some_and(|it| it.to_string_lossy().starts_with(UNFINISHED));
        if is_draft && age.is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(file);
        }
    }
}
