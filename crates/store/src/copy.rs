//! A copy of the project file.

use std::path::Path;

use crate::{Error, Result, Store};

impl Store {
    /// Writes one moment of the project to a new file, which needs no journal beside it.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let name = path.to_str().ok_or_else(|| Error::CannotOpen(path.into()))?;
        let connection = self.take_connection()?;
        connection.execute("VACUUM INTO ?", [name])?;
        self.return_connection(connection);
        Ok(())
    }
}
