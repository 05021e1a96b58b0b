//! The log that `compare --log` goes on with.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{FORMAT, Identity, Index, Logged, Provenance, Row, Written};
use crate::system::console::Console;
use crate::system::exit::Error;
use crate::system::output::write_json;

/// A line that was cut off is removed if it is shorter than this. A longer one stays, as a damaged line.
const MENDED_BYTES: usize = 16 << 20;

pub(crate) struct Log<'a> {
    path: &'a Path,
    file: File,
    earlier: Index,
    /// The set that the new runs belong to.
    set: usize,
    provenance: &'a Provenance,
    _lock: Option<Lock>,
}

impl<'a> Log<'a> {
    /// Opens or creates it, and mends a last line that was cut off.
    pub(crate) fn open(
        path: &'a Path,
        provenance: &'a Provenance,
        console: &Console,
    ) -> Result<Self, Error> {
        let refusal = |cause: &str| Error::usage(format!("{}: {cause}", path.display()));
        if path == "-" || path.exists() && !path.is_file() {
            return Err(refusal("a log must be a plain file"));
        }
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(Error::in_file(path))?;
        let _lock = match Lock::beside(path) {
            Err(TryLockError::WouldBlock) => {
                return Err(refusal("another run is writing to it; give each shard its own log"));
            }
            // Some network file systems have no locks, which is no reason to stop.
            lock => lock.ok(),
        };
        end_with_whole_line(path).map_err(Error::in_file(path))?;
        let (mut earlier, set) = Index::to_go_on(path, provenance, console)?;
        if let Some(limit) = earlier.provenances.iter().find_map(|it| provenance.falls_short_of(it))
        {
            return Err(refusal(&format!("its runs had a higher limit than {limit}")));
        }
        earlier.admit(provenance.clone()).map_err(|cause| refusal(&cause))?;
        if earlier.has_only_others(set) {
            console.note(format_args!(
                "The runs in {} are of another build or label. They are kept, and everything is \
                 run again; with --reuse, those of this label would count.",
                path.display()
            ));
        }
        Ok(Self { path, file, earlier, set, provenance, _lock })
    }

    /// The rows of the set before the new one, and then one for each of `entries`.
    pub(crate) fn rows(&self, entries: &[String]) -> Vec<Row> {
        self.earlier.rows(entries, Some(self.set))
    }

    /// Sentences on what makes times hard to compare.
    pub(crate) fn differences(&self) -> Vec<String> {
        self.earlier.differences()
    }

    /// What the log calls a board. Format 2 wrote a Rush Hour board without its line `red car:`.
    pub(crate) fn identity_of(&self, identity: Identity, text: Option<&str>) -> Identity {
        let grid = text.and_then(|text| text.split_once("\nred car:"));
        let former = grid.map(|(grid, _)| Identity { id: Identity::id_of(grid), ..identity });
        let has_option = self.provenance.settings.contains_key("red");
        former.filter(|&it| has_option && self.earlier.knows(it)).unwrap_or(identity)
    }

    /// What `row` did on a board before this command began, unless it could go further now.
    pub(crate) fn find(&mut self, identity: Identity, row: &Row) -> Result<Option<Logged>, Error> {
        self.earlier.find(identity, row, Some(self.provenance).filter(|_| row.set == self.set))
    }

    /// In one write, so that a kill tears no line but this.
    pub(crate) fn append(
        &mut self,
        identity: Identity,
        text: Option<&str>,
        run: &Logged,
    ) -> Result<(), Error> {
        let mut line = Vec::new();
        let written = Written { format: FORMAT, run, identity, text, provenance: self.provenance };
        write_json(&written, &mut line)
            .and_then(|()| self.file.write_all(&line))
            .map_err(Error::in_file(self.path))
    }
}

/// It opens the file anew, since Windows cannot shorten one that is open to append.
fn end_with_whole_line(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(MENDED_BYTES as u64)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    match end.rsplit(|&byte| byte == b'\n').next().unwrap_or_default() {
        [] => Ok(()),
        last if serde_json::from_slice::<serde::de::IgnoredAny>(last).is_ok() => writeln!(file),
        last if last.len() < MENDED_BYTES && last[0] == b'{' && !last.contains(&b'\r') => {
            file.set_len(length - last.len() as u64)
        }
        _ => writeln!(file),
    }
}

/// A locked file beside the log. On Windows, a lock on the log itself would keep readers out.
struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn beside(log: &Path) -> Result<Self, TryLockError> {
        let log = log.canonicalize().map_err(TryLockError::Error)?;
        let name = log.file_name().unwrap_or_default().to_string_lossy();
        let path = log.with_file_name(format!(".{name}.lock"));
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(TryLockError::Error)?;
        file.try_lock().map(|()| Self { path, _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
