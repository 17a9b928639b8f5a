//! Opens, creates and migrates the project file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dateline_core::DEFAULT_LABELS;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, params};
use rusqlite_migration::{M, Migrations};

use crate::{Error, LayerId, Result};

/// The format that this build writes. It opens this one and every earlier one.
pub const FORMAT_VERSION: i64 = 1;
const APPLICATION_ID: i64 = 0x4454_4c4e;
/// How long a write waits for another process's write.
const PATIENCE: Duration = Duration::from_secs(30);

/// An open project file. Clones share it, and any thread may use one.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    path: PathBuf,
    idle: Mutex<Vec<Connection>>,
    /// Queues this process's writers, which SQLite would leave to sleep and retry.
    writing: Mutex<()>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Err(Error::Missing(path.into()));
        }
        Self::start(path, OpenFlags::empty())
    }

    pub fn create(path: &Path) -> Result<Self> {
        if path.exists() {
            return Err(Error::Exists(path.into()));
        }
        Self::open_or_create(path)
    }

    pub fn open_or_create(path: &Path) -> Result<Self> {
        Self::start(path, OpenFlags::SQLITE_OPEN_CREATE)
    }

    fn start(given: &Path, create: OpenFlags) -> Result<Self> {
        let path = std::path::absolute(given).map_err(|_| Error::CannotOpen(given.into()))?;
        // SQLite takes a file of one byte for an empty database, so emptiness is judged here.
        let is_new = !create.is_empty() && !path.metadata().is_ok_and(|file| file.len() > 0);
        let mut connection = connect(&path, create)?;
        // Nothing is written until the file is known to be ours, and not from a newer release.
        let identify = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                        FROM pragma_application_id, pragma_user_version";
        let found = connection.query_row(identify, [], |row| <(i64, i64, i64)>::try_from(row));
        let version = match found {
            Ok((APPLICATION_ID, version, _)) if version > FORMAT_VERSION => {
                return Err(Error::TooNew { path, version });
            }
            Ok((APPLICATION_ID, version, _)) => version,
            Ok((0, 0, 0)) if is_new => 0,
            Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                return Err(error.into());
            }
            _ => return Err(Error::NotAProject(path)),
        };
        if version < FORMAT_VERSION {
            migrate(&mut connection)?;
        }
        connection.pragma_update(None, "journal_mode", "wal")?;
        let idle = Mutex::new(vec![configure(connection)?]);
        Ok(Self(Arc::new(Shared { path, idle, writing: Mutex::default() })))
    }

    /// The file's absolute path.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub(crate) fn take_connection(&self) -> Result<Connection> {
        let idle = lock(&self.0.idle).pop();
        idle.map_or_else(|| configure(connect(self.path(), OpenFlags::empty())?), Ok)
    }

    pub(crate) fn return_connection(&self, connection: Connection) {
        lock(&self.0.idle).push(connection);
    }

    pub(crate) fn turn_to_write(&self) -> MutexGuard<'_, ()> {
        lock(&self.0.writing)
    }
}

/// A panic in one job leaves nothing half-changed behind these locks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn connect(path: &Path, create: OpenFlags) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | create;
    let connection =
        Connection::open_with_flags(path, flags).map_err(|_| Error::CannotOpen(path.into()))?;
    connection.busy_timeout(PATIENCE)?;
    // A project may come from a stranger, so its schema gets no say in what runs.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    // Otherwise SQLite plans a cached statement afresh whenever a bound value changes.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

fn configure(connection: Connection) -> Result<Connection> {
    connection.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;
         PRAGMA journal_size_limit = 67108864;",
    )?;
    connection.execute_batch(include_str!("../sql/views.sql"))?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    // Large pages suit rows that each hold a page of a newspaper. An existing file keeps its own.
    connection.pragma_update(None, "page_size", 8192)?;
    let steps = [M::up_with_hook(include_str!("../sql/format-1.sql"), |tx| Ok(furnish(tx)?))];
    Migrations::from_slice(&steps).to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => Error::Damaged(other.to_string()),
    })
}

/// Gives a new project its types and its reader, in an action that cannot be undone.
fn furnish(tx: &Transaction) -> rusqlite::Result<()> {
    tx.execute("INSERT INTO project VALUES (?, 0)", [uuid::Uuid::new_v4().to_string()])?;
    tx.execute("INSERT INTO action VALUES (0, 'Create the project', unixepoch(), 'done', 0)", [])?;
    tx.execute("INSERT INTO layer VALUES (?, 0, 'reader', 'reader', '')", [LayerId::READER])?;
    for (colour, (name, word)) in (0..).zip(DEFAULT_LABELS) {
        tx.execute("INSERT INTO label (origin) VALUES (?)", [name])?;
        tx.execute(
            "INSERT INTO label_version VALUES (?, 0, ?, ?, ?, '', 0, NULL)",
            params![tx.last_insert_rowid(), name, colour, word],
        )?;
    }
    Ok(())
}
