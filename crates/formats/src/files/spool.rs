//! One nameless file that holds the unpacked members of archives.
//!
//! No name from an archive is ever used on disk, so no archive can write anywhere.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct Spool {
    folder: PathBuf,
    file: Option<Arc<Mutex<File>>>,
    buffer: Vec<u8>,
    end: u64,
}

impl Spool {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), file: None, buffer: Vec::new(), end: 0 }
    }

    pub(super) fn append(&mut self, mut content: impl Read) -> io::Result<Slice> {
        let file = match &self.file {
            Some(file) => file.clone(),
            None => self.file.insert(Arc::new(tempfile::tempfile_in(&self.folder)?.into())).clone(),
        };
        let start = self.end;
        self.buffer.resize(256 << 10, 0);
        // An archive within an archive is read from this same file, so the lock is held briefly.
        while let count @ 1.. = content.read(&mut self.buffer)? {
            at(&file, self.end, |file| file.write_all(&self.buffer[..count]))?;
            self.end += count as u64;
        }
        Ok(Slice { file, start, len: self.end - start, position: 0 })
    }
}

fn at<T>(
    file: &Mutex<File>,
    offset: u64,
    work: impl FnOnce(&mut File) -> io::Result<T>,
) -> io::Result<T> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(offset))?;
    work(&mut file)
}

/// One member's bytes in the spool.
#[derive(Clone, Debug)]
pub(super) struct Slice {
    file: Arc<Mutex<File>>,
    start: u64,
    pub(super) len: u64,
    position: u64,
}

impl Read for Slice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.len.saturating_sub(self.position);
        let offset = self.start + self.position.min(self.len);
        let count = at(&self.file, offset, |file| file.take(left).read(buffer))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Slice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
