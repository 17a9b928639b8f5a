//! Undo and redo, which switch actions off and on.

use crate::{Result, Store, View};

/// One action in the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub title: String,
    /// Seconds since 1970.
    pub at: i64,
    pub undone: bool,
}

const LAST_DONE: &str = "SELECT id, title FROM action WHERE state = 'done' AND position > 0
                         ORDER BY position DESC LIMIT 1";
const FIRST_UNDONE: &str =
    "SELECT id, title FROM action WHERE state = 'undone' ORDER BY position LIMIT 1";

impl Store {
    /// Takes back the last action, and gives its title.
    pub fn undo(&self) -> Result<Option<String>> {
        self.switch(LAST_DONE, "undone")
    }

    /// Brings back the action that was undone last, and gives its title.
    pub fn redo(&self) -> Result<Option<String>> {
        self.switch(FIRST_UNDONE, "done")
    }

    fn switch(&self, which: &str, state: &str) -> Result<Option<String>> {
        self.transact(|view| {
            let Some((id, title)) = view.row::<(i64, String)>(which, [])? else { return Ok(None) };
            view.execute("UPDATE action SET state = ? WHERE id = ?", (state, id))?;
            view.touch()?;
            Ok(Some(title))
        })
    }
}

impl View {
    /// The titles of what undo and redo would act on.
    pub fn next_undo_and_redo(&self) -> Result<(Option<String>, Option<String>)> {
        let title = |which| self.row::<(i64, String)>(which, []).map(|row| row.map(|row| row.1));
        Ok((title(LAST_DONE)?, title(FIRST_UNDONE)?))
    }

    /// The latest steps, newest first.
    pub fn history(&self, most: u32) -> Result<Vec<Step>> {
        self.rows(
            "SELECT title, at, state = 'undone' FROM action
             WHERE state IN ('done', 'undone') AND position > 0 ORDER BY position DESC LIMIT ?",
            [most],
            |row| Ok(Step { title: row.get(0)?, at: row.get(1)?, undone: row.get(2)? }),
        )
    }
}
