//! Where each run is in some logs. Runs are read when they are wanted, and not kept.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use super::gaps::Coverage;
use super::line::{Fault, Heading, Line};
use super::places::Places;
use super::provenance::{Limit, limit_met, other_settings};
use super::sets::{Key, Sets};
use super::{Identity, Logged, Provenance, Row, spool};
use crate::reporting::trial::Trial;
use crate::running::record::Record;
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
    provenance_places: HashMap<Provenance, usize>,
    /// The metric of the first run, which all must share. The inner `None` stands for moves.
    metric: Option<Option<String>>,
    /// Only while the files of a report are being read.
    places: Option<Places>,
    sets: Sets,
    /// Sorted, with one for each board, set and entry.
    runs: Vec<Located>,
    coverage: Coverage,
}

/// It is small, since a log may have millions.
#[derive(Clone, Copy)]
struct Located {
    identity: Identity,
    set: u32,
    entry: u32,
    board: u64,
    offset: u64,
    /// Format 1 has none.
    provenance: Option<NonZeroU32>,
    limit_met: Option<Limit>,
}

impl Located {
    /// Its place in [`Index::provenances`].
    fn provenance(&self) -> Option<usize> {
        self.provenance.map(|number| number.get() as usize - 1)
    }
}

impl Index {
    /// The logs at `paths`, where `-` is standard input.
    pub(crate) fn of_logs(paths: &[PathBuf], console: &Console) -> Result<Self, Error> {
        let mut index = Self::unsorted(paths, true, console)?;
        if let Some(places) = index.places.take() {
            let merger = places.merger().map_err(Error::usage)?;
            index.runs.retain(|run| !merger.is_a_copy(run.offset));
            index.runs.iter_mut().for_each(|run| run.identity = merger.board(run.identity));
        }
        index.sort();
        Ok(index)
    }

    /// The log at `path`, and the set in it that runs made `here` belong to.
    pub(super) fn to_go_on(
        path: &Path,
        here: &Provenance,
        console: &Console,
    ) -> Result<(Self, usize), Error> {
        let mut index = Self::unsorted(&[path.into()], false, console)?;
        let key = Key { program: here.build.clone(), label: here.label.clone() };
        let own = index.sets.admit(key, path, Some(here));
        let own = index.sort()[own];
        Ok((index, own))
    }

    fn unsorted(paths: &[PathBuf], is_merged: bool, console: &Console) -> Result<Self, Error> {
        let spool = tempfile::tempfile().map_err(Error::in_file(&std::env::temp_dir()))?;
        let spool = BufReader::new(spool);
        let (entries, provenances, provenance_places, sets, runs, coverage) = Default::default();
        let (metric, places) = (None, is_merged.then(Places::default));
        let mut index = Self {
            spool,
            entries,
            provenances,
            provenance_places,
            metric,
            places,
            sets,
            runs,
            coverage,
        };
        paths.iter().try_for_each(|path| index.add(path, console))?;
        Ok(index)
    }

    /// Of several runs of one row on a board, that with an answer or the highest limits counts, and
    /// then the newest. Returns the new places of the sets.
    fn sort(&mut self) -> Vec<usize> {
        let places = self.sets.settle();
        self.runs.iter_mut().for_each(|run| run.set = places[run.set as usize] as u32);
        let allowances = Vec::from_iter(self.provenances.iter().map(Provenance::allowance));
        self.runs.sort_unstable_by_key(|run| {
            let allowance =
                run.limit_met.map(|_| Reverse(run.provenance().map(|it| allowances[it])));
            let age = Reverse(run.provenance().map(|it| self.provenances[it].began));
            (run.identity, run.set, run.entry, allowance, age, run.offset)
        });
        self.runs.dedup_by_key(|run| (run.identity, run.set, run.entry));
        places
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
            match self.add_line(&text, path, salt, offset) {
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

    fn add_line(&mut self, text: &str, log: &Path, salt: u64, offset: u64) -> Result<(), Fault> {
        let Line { heading, record, provenance } = Line::parse(text)?;
        let Heading { board, strategy, id, copy, build, label, version, .. } = heading;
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
        record.iter().try_for_each(|it| self.admit_metric(&it.metric)).map_err(Fault::Foreign)?;
        let entry = self.entries.iter().position(|entry| *entry == strategy).unwrap_or_else(|| {
            self.entries.push(strategy);
            self.entries.len() - 1
        });
        let (identity, limit_met) = (Identity { id, copy }, record.as_ref().and_then(limit_met));
        if let Some((record, places)) = record.as_ref().zip(self.places.as_mut()) {
            self.coverage.add(&record.file, board, identity, provenance);
            places.add(record, identity, provenance.is_some(), offset);
        }
        let key = Key { program: build.or(version), label };
        let set = self.sets.admit(key, log, provenance.map(|place| &self.provenances[place]));
        let provenance = provenance.and_then(|place| NonZeroU32::new(place as u32 + 1));
        let (set, entry) = (set as u32, entry as u32);
        self.runs.push(Located { identity, set, entry, board, offset, provenance, limit_met });
        Ok(())
    }

    /// Refuses runs that cannot be compared with those before. Returns its place in `provenances`.
    pub(super) fn admit(&mut self, provenance: Provenance) -> Result<usize, String> {
        if let Some(&place) = self.provenance_places.get(&provenance) {
            return Ok(place);
        }
        let these = provenance.terms();
        if let Some(those) =
            self.provenances.first().map(Provenance::terms).filter(|it| *it != these)
        {
            return Err(other_settings(&these, &those));
        }
        self.provenance_places.insert(provenance.clone(), self.provenances.len());
        self.provenances.push(provenance);
        Ok(self.provenances.len() - 1)
    }

    /// Format 1 has no settings, but its runs say what they count.
    fn admit_metric(&mut self, metric: &Option<String>) -> Result<(), String> {
        let first = self.metric.get_or_insert_with(|| metric.clone());
        let option = |it: &Option<String>| format!("--cost {}", it.as_deref().unwrap_or("moves"));
        if first == metric { Ok(()) } else { Err(other_settings(&option(metric), &option(first))) }
    }

    /// Sentences on what makes times hard to compare.
    pub(crate) fn differences(&self) -> Vec<String> {
        let machines = BTreeSet::from_iter(self.provenances.iter().map(|it| &*it.machine));
        let machines = Vec::from_iter(machines);
        let mut sentences = Vec::new();
        if machines.len() > 1 {
            let machines = machines.join("; ");
            sentences.push(format!("The runs are from different machines: {machines}."));
        }
        if self.sets.are_mixed {
            sentences.push("Builds are mixed: --reuse counts older runs as new ones.".into());
        }
        sentences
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
        let own = run.provenance().map(|place| &self.provenances[place]);
        run.limit_met.zip(own).is_some_and(|(limit, own)| other.exceeds(own, limit.name()))
    }

    /// What `row` did on a board, unless that is not logged or could go further `now`.
    pub(super) fn find(
        &mut self,
        identity: Identity,
        row: &Row,
        now: Option<&Provenance>,
    ) -> Result<Option<Logged>, Error> {
        let is_wanted = |run: &&Located| {
            self.is_of(run, row) && !now.is_some_and(|now| self.is_outdone(run, now))
        };
        let run = self.runs_on(identity).iter().find(is_wanted).copied();
        run.map(|run| Ok(self.read(run)?.into_run())).transpose()
    }

    fn is_of(&self, run: &Located, row: &Row) -> bool {
        run.set as usize == row.set && self.entries[run.entry as usize] == row.entry
    }

    /// A row for each of `entries` in each set that has it. With an `own` set, those are all that
    /// set's, and those of the set before it.
    pub(crate) fn rows(&self, entries: &[String], own: Option<usize>) -> Vec<Row> {
        // Collecting would first list every run.
        let mut logged = BTreeSet::new();
        logged.extend(
            self.runs.iter().map(|run| (run.set as usize, &*self.entries[run.entry as usize])),
        );
        let sets = own.map_or(0..self.sets.len(), |own| own.saturating_sub(1)..own + 1);
        let all = sets.flat_map(|set| entries.iter().map(move |entry| (set, entry.as_str())));
        self.sets.rows(&Vec::from_iter(all.filter(|it| own == Some(it.0) || logged.contains(it))))
    }

    /// Whether it has runs, and none of them is of `set`.
    pub(super) fn has_only_others(&self, set: usize) -> bool {
        !self.runs.is_empty() && self.runs.iter().all(|run| run.set as usize != set)
    }

    pub(super) fn knows(&self, identity: Identity) -> bool {
        !self.runs_on(identity).is_empty()
    }

    fn runs_on(&self, identity: Identity) -> &[Located] {
        let from = &self.runs[self.runs.partition_point(|run| run.identity < identity)..];
        &from[..from.partition_point(|run| run.identity == identity)]
    }

    /// The boards, in the order of their numbers, with the runs of `rows`.
    pub(crate) fn trials(
        &mut self,
        rows: &[Row],
        context: &Context,
    ) -> impl Iterator<Item = Result<Trial, Error>> {
        let last_board =
            |row| self.runs.iter().filter(|run| self.is_of(run, row)).map(|run| run.board).max();
        let last_boards = Vec::from_iter(rows.iter().map(last_board));
        let boards = self.runs.chunk_by(|a, b| a.identity == b.identity);
        let mut firsts = Vec::from_iter(boards.map(|runs| runs[0]));
        firsts.sort_by_key(|run| (run.board, run.offset));
        firsts.into_iter().map(move |Located { identity, board, .. }| {
            let (mut trial, runs) = (Trial::new(rows.len()), self.runs_on(identity).to_vec());
            // Format 1 leaves out the runs that were not offered, and is cut only at its end.
            for (place, Row { entry, set, .. }) in rows.iter().enumerate() {
                if runs.iter().any(|run| run.set as usize == *set && run.provenance.is_none())
                    && (last_boards[place] > Some(board)
                        || context.algorithm(entry).is_some_and(|it| it.searches_backward))
                {
                    let (strategy, refused) = (entry.clone(), String::new());
                    trial.runs[place] = Some(Logged::Refused { board, strategy, refused });
                }
            }
            for run in runs {
                let mut line = self.read(run)?;
                trial.text = trial.text.or(line.heading.text.take());
                line.record.iter_mut().for_each(|record| record.board = board);
                match rows.iter().position(|row| self.is_of(&run, row)) {
                    Some(place) => trial.runs[place] = Some(line.into_run()),
                    None => trial.others.extend(line.record),
                }
            }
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
