//! Where each run is in some logs. Runs are read when they are wanted, and not kept.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::gaps::Coverage;
use super::provenance::limit_met;
use super::{FORMAT, Identity, Logged, Provenance, spool};
use crate::reporting::csv_file::whole_if_possible;
use crate::reporting::trial::Trial;
use crate::running::record::{Layers, Record};
use crate::system::console::Console;
use crate::system::context::Context;
use crate::system::exit::Error;
use crate::system::units;

/// In one file, no more damaged lines than this are named.
const MAX_WARNINGS: usize = 5;

pub(crate) struct Index {
    /// A copy of all the logs, so that one file is open however many there are.
    spool: BufReader<File>,
    /// In the order that they first appear.
    pub(crate) entries: Vec<String>,
    /// Each that occurs. All have the same [terms](Provenance::terms).
    pub(crate) provenances: Vec<Provenance>,
    places: HashMap<Provenance, usize>,
    /// Sorted, with one for each board and entry.
    runs: Vec<Located>,
    coverage: Coverage,
}

#[derive(Clone, Copy)]
struct Located {
    identity: Identity,
    entry: usize,
    board: u64,
    offset: u64,
    /// Format 1 has none.
    provenance: Option<usize>,
    limit_met: Option<&'static str>,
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
    provenance: Option<Provenance>,
}

enum Fault {
    /// It costs this line.
    Damaged(String),
    /// It costs the log.
    Foreign(String),
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl Line {
    fn parse(text: &str) -> Result<Self, Fault> {
        // pandas writes null for a missing field, and 2.0 for 2 in a column that has a null.
        let mut fields: Map<String, Value> = serde_json::from_str(text)?;
        fields.retain(|_, value| !value.is_null());
        for value in fields.values_mut().filter(|value| value.is_f64()) {
            *value = value.as_f64().map_or(Value::Null, whole_if_possible);
        }
        let fields = &Value::from(fields);
        if let Some(format) = fields["format"].as_u64().filter(|&it| it > FORMAT.into()) {
            let cause = format!("this log has format {format}, which needs a later version");
            return Err(Fault::Foreign(cause));
        }
        let heading = Heading::deserialize(fields)?;
        let record = heading.refused.is_none().then(|| Record::deserialize(fields)).transpose()?;
        let provenance = heading.format.map(|_| Provenance::deserialize(fields)).transpose()?;
        Ok(Self { heading, record, provenance })
    }
}

impl Index {
    /// The logs at `paths`, where `-` is standard input.
    pub(crate) fn of_logs(paths: &[PathBuf], console: &Console) -> Result<Self, Error> {
        let spool = tempfile::tempfile().map_err(Error::in_file(&std::env::temp_dir()))?;
        let (entries, provenances, places, runs, coverage) = Default::default();
        let mut index =
            Self { spool: BufReader::new(spool), entries, provenances, places, runs, coverage };
        for path in paths {
            index.add(path, console)?;
        }
        // Of several runs of one entry on a board, that with an answer or the highest limits counts.
        let allowances = Vec::from_iter(index.provenances.iter().map(Provenance::allowance));
        index.runs.sort_by_key(|run| {
            let allowance = run.limit_met.map(|_| Reverse(run.provenance.map(|it| allowances[it])));
            (run.identity, run.entry, allowance)
        });
        index.runs.dedup_by_key(|run| (run.identity, run.entry));
        Ok(index)
    }

    fn add(&mut self, path: &Path, console: &Console) -> Result<(), Error> {
        let mut offset = self.append(path).map_err(Error::in_file(path))?;
        let (known, mut text, mut first_line) = (self.runs.len(), String::new(), None);
        let mut damaged = Vec::new();
        for number in 1_u64.. {
            offset += text.len() as u64;
            text.clear();
            if self.spool.read_line(&mut text).map_err(Error::in_file(path))? == 0 {
                break;
            } else if text.trim().is_empty() {
                continue;
            }
            let salt = *first_line.get_or_insert_with(|| Identity::id_of(&text));
            let place = || format!("{}:{number}", path.display());
            match self.add_line(&text, salt, offset) {
                Err(Fault::Foreign(cause)) => {
                    return Err(Error::usage(format!("{}: {cause}", place())));
                }
                Err(Fault::Damaged(cause)) if damaged.len() < MAX_WARNINGS => {
                    damaged.push((place(), cause, text.trim_start().starts_with('{')));
                }
                _ => {}
            }
        }
        if let Some((place, _, false)) = damaged.first().filter(|_| self.runs.len() == known) {
            let cause = "this is neither a run nor the header that `compare` writes";
            return Err(Error::usage(format!("{place}: {cause}")));
        }
        for (place, cause, _) in damaged {
            console.warn(format_args!("{place}: this line is damaged, and is left out: {cause}"));
        }
        Ok(())
    }

    /// Copies a log to the end of the spool, and goes to where it begins.
    fn append(&mut self, path: &Path) -> io::Result<u64> {
        let beginning = self.spool.seek(SeekFrom::End(0))?;
        let mut out = BufWriter::new(self.spool.get_ref());
        spool::copy(path, &mut out).and_then(|()| out.flush())?;
        drop(out);
        self.spool.seek(SeekFrom::Start(beginning))
    }

    fn add_line(&mut self, text: &str, salt: u64, offset: u64) -> Result<(), Fault> {
        let Line { heading, record, provenance } = Line::parse(text)?;
        let Heading { board, strategy, id, copy, .. } = heading;
        let id = id.and_then(|id| u64::from_str_radix(&id, 16).ok());
        let (id, provenance) = match (provenance, id, &record) {
            (Some(provenance), Some(id), _) => {
                (id, Some(self.admit(provenance).map_err(Fault::Foreign)?))
            }
            // Format 1 knows a board only by its place, and standard input may be any file.
            (None, _, Some(Record { file, .. })) => {
                let salt = if file == "<stdin>" { salt } else { 0 };
                (Identity::id_of(&format!("{salt} {board} {file}")), None)
            }
            _ => return Err(Fault::Damaged("it has no id".into())),
        };
        let entry = self.entries.iter().position(|entry| *entry == strategy).unwrap_or_else(|| {
            self.entries.push(strategy);
            self.entries.len() - 1
        });
        let (identity, limit_met) = (Identity { id, copy }, record.as_ref().and_then(limit_met));
        if let Some(record) = &record {
            self.coverage.add(&record.file, board, identity, provenance);
        }
        self.runs.push(Located { identity, entry, board, offset, provenance, limit_met });
        Ok(())
    }

    /// Refuses runs that cannot be compared with those before. Returns its place in `provenances`.
    pub(super) fn admit(&mut self, provenance: Provenance) -> Result<usize, String> {
        if let Some(&place) = self.places.get(&provenance) {
            return Ok(place);
        }
        let these = provenance.terms();
        if let Some(those) =
            self.provenances.first().map(Provenance::terms).filter(|it| *it != these)
        {
            let cause = "runs with other settings cannot be mixed in";
            return Err(format!("{cause}\n  these: {these}\n  those: {those}"));
        }
        self.places.insert(provenance.clone(), self.provenances.len());
        self.provenances.push(provenance);
        Ok(self.provenances.len() - 1)
    }

    /// Sentences on what makes times hard to compare.
    pub(crate) fn differences(&self) -> Vec<String> {
        let among = |what: &str, of: fn(&Provenance) -> &str| {
            let all = Vec::from_iter(BTreeSet::from_iter(self.provenances.iter().map(of)));
            (all.len() > 1)
                .then(|| format!("The runs are from different {what}: {}.", all.join("; ")))
        };
        let (machines, versions) =
            (among("machines", |it| &it.machine), among("versions", |it| &it.version));
        machines.into_iter().chain(versions).collect()
    }

    /// Sentences on the runs that are missing, or that had less chance than others.
    pub(crate) fn shortfalls(&self) -> Vec<String> {
        let mut sentences = self.coverage.gaps(&self.provenances);
        let has_had_less =
            |run: &&Located| self.provenances.iter().any(|it| self.is_outdone(run, it));
        if let runs @ 1.. = self.runs.iter().filter(has_had_less).count() {
            let runs = units::counted(runs, "run");
            sentences.push(format!("A lower limit than other runs had has stopped {runs}."));
        }
        sentences
    }

    /// Whether `run` met a limit that is higher in `other`.
    fn is_outdone(&self, run: &Located, other: &Provenance) -> bool {
        let own = run.provenance.map(|place| &self.provenances[place]);
        run.limit_met.zip(own).is_some_and(|(limit, own)| other.exceeds(own, limit))
    }

    /// What `entry` did on a board, unless that is not logged or could go further `now`.
    pub(super) fn find(
        &mut self,
        identity: Identity,
        entry: &str,
        now: &Provenance,
    ) -> Result<Option<Logged>, Error> {
        let is_wanted =
            |run: &&Located| self.entries[run.entry] == entry && !self.is_outdone(run, now);
        let Some(&run) = self.runs_on(identity).iter().find(is_wanted) else { return Ok(None) };
        let Line { heading, record, .. } = self.read(run)?;
        let Heading { board, strategy, refused, layers, .. } = heading;
        Ok(Some(match record {
            Some(record) => Logged::Ran { record: record.into(), layers },
            None => Logged::Refused { board, strategy, refused: refused.unwrap_or_default() },
        }))
    }

    pub(super) fn knows(&self, identity: Identity) -> bool {
        !self.runs_on(identity).is_empty()
    }

    fn runs_on(&self, identity: Identity) -> &[Located] {
        let from = &self.runs[self.runs.partition_point(|run| run.identity < identity)..];
        &from[..from.partition_point(|run| run.identity == identity)]
    }

    /// The boards, in the order of their numbers, with the runs of `entries`.
    pub(crate) fn trials(
        &mut self,
        entries: &[String],
        context: &Context,
    ) -> impl Iterator<Item = Result<Trial, Error>> {
        let last_boards = HashMap::<_, _>::from_iter(entries.iter().map(|entry| {
            let runs = self.runs.iter().filter(|run| self.entries[run.entry] == *entry);
            (entry.clone(), runs.map(|run| run.board).max())
        }));
        let boards = self.runs.chunk_by(|a, b| a.identity == b.identity);
        let mut firsts = Vec::from_iter(boards.map(|runs| runs[0]));
        firsts.sort_by_key(|run| (run.board, run.offset));
        firsts.into_iter().map(move |first| {
            let (mut trial, mut missing) = (Trial::default(), entries.to_vec());
            for run in self.runs_on(first.identity).to_vec() {
                let Line { heading, record, .. } = self.read(run)?;
                // Format 1 leaves out the runs that were not offered, and is cut only at its end.
                let may_be_refused = |entry: &String| {
                    let goes_on = last_boards[entry] > Some(first.board);
                    run.provenance.is_none() && (goes_on || context.searches_backward(entry))
                };
                missing.retain(|entry| *entry != heading.strategy && !may_be_refused(entry));
                trial.text = trial.text.or(heading.text);
                match record.map(|record| Record { board: first.board, ..record }) {
                    Some(run) if entries.contains(&run.strategy) => trial.add(run, heading.layers),
                    other => trial.others.extend(other),
                }
            }
            trial.is_cut_short = !missing.is_empty();
            trial.sort_by(entries);
            Ok(trial)
        })
    }

    fn read(&mut self, run: Located) -> Result<Line, Error> {
        let mut text = String::new();
        let read = self.spool.seek(SeekFrom::Start(run.offset));
        read.and_then(|_| self.spool.read_line(&mut text))
            .and_then(|_| Line::parse(&text).map_err(|_| io::ErrorKind::InvalidData.into()))
            .map_err(Error::in_file(&std::env::temp_dir()))
    }
}
