//! The log that `compare --log` goes on with.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{FORMAT, Identity, Index, Logged, Provenance, Written};
use crate::system::console::Console;
use crate::system::exit::Error;
use crate::system::output::write_json;

pub(crate) struct Log<'a> {
    path: &'a Path,
    file: File,
    earlier: Index,
    provenance: &'a Provenance,
}

impl<'a> Log<'a> {
    /// Opens or creates it, and mends a last line that was cut off.
    pub(crate) fn open(
        path: &'a Path,
        provenance: &'a Provenance,
        console: &Console,
    ) -> Result<Self, Error> {
        let refusal = |cause| Error::usage(format!("{}: {cause}", path.display()));
        if path.exists() && !path.is_file() {
            return Err(refusal("a log must be a plain file".into()));
        }
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut file = file.map_err(Error::in_file(path))?;
        // Some network file systems have no locks, which is no reason to stop.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(refusal(
                "another run is writing to it; give each shard its own log".into(),
            ));
        }
        let mut earlier = Index::default();
        let torn = earlier.add(path, file.try_clone().map_err(Error::in_file(path))?)?;
        earlier.admit(provenance.clone()).map_err(refusal)?;
        earlier.warn_of_differences(console);
        end_with_whole_line(&mut file, torn).map_err(Error::in_file(path))?;
        Ok(Self { path, file, earlier, provenance })
    }

    /// What `entry` did on a board before this command began.
    pub(crate) fn find(
        &mut self,
        identity: Identity,
        entry: &str,
    ) -> Result<Option<Logged>, Error> {
        self.earlier.find(identity, entry)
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

fn end_with_whole_line(file: &mut File, torn: Option<u64>) -> io::Result<()> {
    if let Some(length) = torn {
        return file.set_len(length);
    }
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    if last == [b'\n'] { Ok(()) } else { writeln!(file) }
}
