//! Undo and redo, which switch actions off and on.

use crate::{Action, Result, Store, View};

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
            view.execute(
                "UPDATE action SET state = ?1, position =
                     (SELECT max(position) + 1 FROM action WHERE state = 'done' AND id <> ?2)
                 WHERE id = ?2",
                (state, id),
            )?;
            view.touch()?;
            Ok(Some(title))
        })
    }
}

impl Action<'_> {
    /// Decides what can still be redone once this action is done.
    ///
    /// As a rule nothing can. But a run finishes at a moment that the user did not choose, and
    /// conflicts only with a run of its name, so it leaves the rest alone. And a neural run takes
    /// too long to lose by a stray Undo, so it waits at the far end of the history.
    pub(crate) fn settle_undone(&self) -> Result<()> {
        let run = self.row::<(String,)>("SELECT name FROM run WHERE action = ?", [self.id])?;
        let discard = "UPDATE action SET state = 'discarded' WHERE state = 'undone' AND id";
        if let Some((name,)) = run {
            self.execute(&format!("{discard} IN (SELECT action FROM run WHERE name = ?)"), [name])?;
            self.execute("UPDATE action SET position = position + 1 WHERE state = 'undone'", [])?;
        } else {
            let unless_neural = "NOT IN (SELECT action FROM run WHERE model IS NULL)";
            self.execute(&format!("{discard} {unless_neural}"), [])?;
            self.execute("UPDATE action SET position = (1 << 32) + id WHERE state = 'undone'", [])?;
        }
        Ok(())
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
