//! Where each run is in some logs. Runs are read when they are wanted, and not kept.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{BEGINNING, FORMAT, Identity, Logged, Provenance};
use crate::reporting::csv_file;
use crate::reporting::trial::Trial;
use crate::running::record::{Layers, Record};
use crate::system::console::Console;
use crate::system::exit::Error;

#[derive(Default)]
pub(crate) struct Index {
    logs: Vec<(PathBuf, BufReader<File>)>,
    /// In the order that they first appear.
    pub(crate) entries: Vec<String>,
    /// Each that occurs. All have the same settings and limits.
    pub(crate) provenances: Vec<Provenance>,
    /// Sorted, with one for each board and entry.
    runs: Vec<Located>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Located {
    identity: Identity,
    entry: u32,
    log: u32,
    offset: u64,
    board: u64,
}

/// The fields of a line that are not those of a [`Record`] alone.
#[derive(Deserialize)]
struct Heading {
    format: Option<u32>,
    board: u64,
    strategy: String,
    refused: Option<String>,
    id: Option<String>,
    #[serde(default)]
    copy: u32,
    text: Option<String>,
    #[serde(default)]
    layers: Layers,
}

struct Line {
    heading: Heading,
    record: Option<Record>,
}

impl Line {
    fn parse(text: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        let not_a_run = |cause| format!("this is no run that `compare` wrote: {cause}");
        if let Some(format) = serde_json::from_slice::<Version>(text).map_err(not_a_run)?.format
            && format > FORMAT
        {
            return Err(format!("this log has format {format}, which needs a later version"));
        }
        let heading: Heading = serde_json::from_slice(text).map_err(not_a_run)?;
        let record = heading.refused.is_none().then(|| serde_json::from_slice(text));
        Ok(Self { heading, record: record.transpose().map_err(not_a_run)? })
    }
}

impl Index {
    /// The logs at `paths`, where `-` is standard input.
    pub(crate) fn of_logs(paths: &[PathBuf], console: &Console) -> Result<Self, Error> {
        let mut index = Self::default();
        for path in paths {
            let file = as_json_lines(path).map_err(Error::in_file(path))?;
            if index.add(path, file)?.is_some() {
                console.warn(format_args!(
                    "{}: its last line is torn, and is left out",
                    path.display()
                ));
            }
        }
        Ok(index)
    }

    /// Returns where the log's last line begins, if that was cut off as it was written.
    pub(super) fn add(&mut self, path: &Path, file: File) -> Result<Option<u64>, Error> {
        let (mut reader, mut text, mut torn) = (BufReader::new(file), Vec::new(), None);
        let (mut offset, mut first_line) = (0, None);
        for number in 1_u64.. {
            offset += text.len() as u64;
            text.clear();
            if reader.read_until(b'\n', &mut text).map_err(Error::in_file(path))? == 0 {
                break;
            }
            let at_line = |cause| Error::usage(format!("{}:{number}: {cause}", path.display()));
            let is_unfinished = !text.iter().any(|it| b"\r\n".contains(it))
                && (offset > 0 || text[0] == BEGINNING.as_bytes()[0]);
            match Line::parse(&text) {
                Ok(line) => {
                    let salt =
                        *first_line.get_or_insert(Identity::id_of(&String::from_utf8_lossy(&text)));
                    self.add_line(&line, &text, salt, offset).map_err(at_line)?;
                }
                Err(_) if text.trim_ascii().is_empty() => {}
                Err(_)
                    if is_unfinished
                        && serde_json::from_slice::<serde::de::IgnoredAny>(&text).is_err() =>
                {
                    torn = Some(offset);
                }
                Err(cause) => return Err(at_line(cause)),
            }
        }
        self.logs.push((path.into(), reader));
        self.runs.sort_unstable();
        self.runs.dedup_by_key(|run| (run.identity, run.entry));
        Ok(torn)
    }

    fn add_line(&mut self, line: &Line, text: &[u8], salt: u64, offset: u64) -> Result<(), String> {
        let Heading { format, board, ref strategy, ref id, copy, .. } = line.heading;
        let id = match (format, id, &line.record) {
            (Some(_), Some(id), _) => {
                self.admit(serde_json::from_slice(text).map_err(|cause| cause.to_string())?)?;
                u64::from_str_radix(id, 16).map_err(|_| "its id is damaged")?
            }
            // Format 1 knows a board only by its place, and standard input may be any file.
            (None, _, Some(Record { file, .. })) => {
                let salt = if file == "<stdin>" { salt } else { 0 };
                Identity::id_of(&format!("{salt} {board} {file}"))
            }
            _ => return Err("this run has no id".into()),
        };
        let known = self.entries.iter().position(|entry| entry == strategy);
        let entry = known.unwrap_or_else(|| {
            self.entries.push(strategy.clone());
            self.entries.len() - 1
        });
        let (identity, log) = (Identity { id, copy }, self.logs.len() as u32);
        self.runs.push(Located { identity, entry: entry as u32, log, offset, board });
        Ok(())
    }

    /// Refuses runs that cannot be compared with those before.
    pub(super) fn admit(&mut self, provenance: Provenance) -> Result<(), String> {
        if self.provenances.contains(&provenance) {
            return Ok(());
        }
        match self.provenances.first().map(Provenance::options) {
            Some(others) if others != provenance.options() => Err(format!(
                "runs with other limits or settings cannot be mixed in\n  these: {}\n  those: {others}",
                provenance.options(),
            )),
            _ => {
                self.provenances.push(provenance);
                Ok(())
            }
        }
    }

    /// Warns of what makes times hard to compare.
    pub(crate) fn warn_of_differences(&self, console: &Console) {
        let warn = |what: &str, of: fn(&Provenance) -> &str| {
            let all = Vec::from_iter(std::collections::BTreeSet::from_iter(
                self.provenances.iter().map(of),
            ));
            if all.len() > 1 {
                console.warn(format_args!(
                    "the runs are from different {what}:\n  {}",
                    all.join("\n  ")
                ));
            }
        };
        warn("machines", |it| &it.machine);
        warn("versions", |it| &it.version);
    }

    /// What `entry` did on a board, if that is logged.
    pub(super) fn find(
        &mut self,
        identity: Identity,
        entry: &str,
    ) -> Result<Option<Logged>, Error> {
        let Some(entry) = self.entries.iter().position(|known| known == entry) else {
            return Ok(None);
        };
        let key = |run: &Located| (run.identity, run.entry);
        let Ok(place) = self.runs.binary_search_by_key(&(identity, entry as u32), key) else {
            return Ok(None);
        };
        let Line { heading, record } = self.read(self.runs[place])?;
        let Heading { board, strategy, refused, layers, .. } = heading;
        Ok(Some(match record {
            Some(record) => Logged::Ran { record: record.into(), layers },
            None => Logged::Refused { board, strategy, refused: refused.unwrap_or_default() },
        }))
    }

    /// The boards, in the order of their numbers.
    pub(crate) fn trials(&mut self) -> impl Iterator<Item = Result<Trial, Error>> {
        let runs = std::mem::take(&mut self.runs);
        let mut firsts: Vec<_> = (0..runs.len()).collect();
        firsts.dedup_by_key(|place| runs[*place].identity);
        firsts.sort_by_key(|&place| (runs[place].board, runs[place].log));
        firsts.into_iter().map(move |first| {
            let own = runs[first..].iter().take_while(|run| run.identity == runs[first].identity);
            let (mut trial, mut missing, mut is_format_1) =
                (Trial::default(), self.entries.clone(), false);
            for &run in own {
                let Line { heading, record } = self.read(run)?;
                missing.retain(|entry| *entry != heading.strategy);
                is_format_1 |= heading.format.is_none();
                trial.text = trial.text.or(heading.text);
                if let Some(record) = record {
                    trial.add(Record { board: runs[first].board, ..record }, heading.layers);
                }
            }
            // Format 1 leaves out the runs that were not offered.
            missing.retain(|entry| !(is_format_1 && entry.contains("bidirectional")));
            trial.is_cut_short = !missing.is_empty();
            Ok(trial)
        })
    }

    fn read(&mut self, run: Located) -> Result<Line, Error> {
        let (path, reader) = &mut self.logs[run.log as usize];
        let mut text = Vec::new();
        let read = reader
            .seek(SeekFrom::Start(run.offset))
            .and_then(|_| reader.read_until(b'\n', &mut text));
        read.and_then(|_| Line::parse(&text).map_err(io::Error::other))
            .map_err(Error::in_file(path))
    }
}

/// A copy in UTF-8 that can be read twice.
fn as_json_lines(path: &Path) -> io::Result<File> {
    let source: Box<dyn io::Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut text = BufReader::new(puzzle_kit::decoded(source));
    let mut copy = io::BufWriter::new(tempfile::tempfile()?);
    let mut opening = Vec::new();
    // Up to the first line that is not blank.
    while let length @ 1.. = text.read_until(b'\n', &mut opening)?
        && opening[opening.len() - length..].trim_ascii().is_empty()
    {}
    let mut text = io::Read::chain(&opening[..], text);
    if opening.trim_ascii().first().is_some_and(|&first| first != b'{') {
        csv_file::to_json_lines(&opening, text, &mut copy)?;
    } else {
        io::copy(&mut text, &mut copy)?;
    }
    let mut copy = copy.into_inner()?;
    copy.rewind()?;
    Ok(copy)
}
