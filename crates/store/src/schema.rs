//! The formats of the project file: making the tables, knowing them again, and migrating them.

use std::collections::BTreeSet;
use std::path::Path;

use dateline_core::DEFAULT_LABELS;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};

use crate::{Error, LayerId, Result};

/// What makes each format from the one before. A step that has been released is never edited.
pub const FORMATS: &[&str] = &[include_str!("../sql/format-1.sql")];
const APPLICATION_ID: i64 = 0x4454_4c4e;

/// The file's format, if it is a project whose tables are the ones that `formats` make.
/// Nothing is written.
pub(crate) fn identify(connection: &Connection, path: &Path, formats: &[&str]) -> Result<usize> {
    // In one transaction, as another process may be migrating the file.
    let moment = connection.unchecked_transaction()?;
    let sql = "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
    let version = match moment.query_row(sql, [], |row| <(i64, i64)>::try_from(row)) {
        Ok((APPLICATION_ID, version @ 1..)) => version,
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            return Err(error.into());
        }
        _ => return Err(Error::NotAProject(path.into())),
    };
    let steps = formats.get(..version as usize);
    let steps = steps.ok_or_else(|| Error::TooNew { path: path.into(), version })?;
    let model = Connection::open_in_memory()?;
    steps.iter().try_for_each(|step| model.execute_batch(step))?;
    match definitions(&moment)?.symmetric_difference(&definitions(&model)?).next() {
        Some((name, _)) => Err(Error::Altered { path: path.into(), part: name.clone() }),
        None => Ok(steps.len()),
    }
}

/// Tables and indexes can hold expressions, which would run. Triggers and views are switched off.
fn definitions(connection: &Connection) -> Result<BTreeSet<(String, String)>> {
    let sql = "SELECT name, coalesce(sql, '') FROM main.sqlite_schema
               WHERE type NOT IN ('trigger', 'view') AND name NOT IN ('sqlite_stat1', 'sqlite_stat4')";
    let read = |row: &rusqlite::Row| {
        // A checkout on Windows may give the schema other line ends.
        Ok((row.get(0)?, row.get::<_, String>(1)?.replace("\r\n", "\n")))
    };
    Ok(connection.prepare(sql)?.query_map([], read)?.collect::<rusqlite::Result<_>>()?)
}

/// Brings a file to the last of `formats`, whole or not at all.
pub(crate) fn migrate(connection: &mut Connection, formats: &[&str]) -> Result<()> {
    let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Asked under the lock, so that of two processes only the first migrates.
    let version: u32 = change.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (step, format) in formats.iter().zip(1u32..).skip(version as usize) {
        change.execute_batch(step)?;
        if format == 1 {
            furnish(&change)?;
        }
        change.pragma_update(None, "user_version", format)?;
    }
    Ok(change.commit()?)
}

/// Gives a new project its types and its reader, in an action that cannot be undone.
fn furnish(tx: &Connection) -> rusqlite::Result<()> {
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
