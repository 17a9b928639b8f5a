//! Opens PDF files, and keeps their faults from becoming Dateline's.

use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use flate2::bufread::ZlibDecoder;
use hayro::hayro_syntax::{LoadPdfError, Pdf};

use crate::{Error, Result, limits};

/// Runs a decoder of other people's files, for which a panic is one more way to say "damaged".
pub(crate) fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Error::damaged("it cannot be decoded")))
}

pub(crate) fn open(bytes: Vec<u8>) -> Result<Pdf> {
    check_expansion(&bytes)?;
    Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Error::invalid("it has a password. Save a copy without one"),
        LoadPdfError::Invalid => Error::damaged("its structure cannot be read"),
    })
}

/// The library unpacks streams whole and without a limit, so they are measured first.
/// Images are not: a blank page packs very small, and the import does not unpack them.
fn check_expansion(bytes: &[u8]) -> Result<()> {
    let (mut budget, mut from) = (limits::unpacked(bytes.len() as u64), 0);
    for at in memchr::memmem::find_iter(bytes, b"stream") {
        let Some(dictionary) = bytes.get(from..at) else { continue };
        from = at + "stream".len();
        if memchr::memmem::find(dictionary, b"/Height").is_some() {
            continue;
        }
        let mut stream = ZlibDecoder::new(bytes[from..].trim_ascii_start());
        let most = budget.min(limits::WHOLE_FILE_BYTES);
        // A stream that is not zlib fails at once, and is no concern here.
        let _ = io::copy(&mut stream.by_ref().take(most + 1), &mut io::sink());
        if stream.total_out() > most {
            return Err(Error::Expands);
        }
        (budget, from) = (budget - stream.total_out(), from + stream.total_in() as usize);
    }
    Ok(())
}
