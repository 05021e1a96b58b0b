//! Format 1 knows a board only by its place in a file. This tells which of its runs stand in
//! another file too, as they do if one `compare` wrote both a log and a CSV file.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::Identity;
use super::provenance::other_settings;
use crate::running::record::Record;

/// A spreadsheet may have rounded the times, by up to this share.
const ROUNDING: f32 = 0.01;

#[derive(Default)]
pub(super) struct Places {
    hasher: RandomState,
    runs: Vec<Run>,
    /// What the puzzle said of each board of format 1, such as its goal.
    about: BTreeMap<Identity, String>,
    /// The first sign that two files mean different boards by one place.
    conflict: Option<String>,
}

struct Run {
    /// A hash of what two copies of a run share exactly.
    fingerprint: u64,
    is_logged: bool,
    offset: u64,
    seconds: f32,
    board: Identity,
}

/// What must change for each run and each board to count once.
#[derive(Default)]
pub(super) struct Merger {
    /// Offsets of runs.
    copies: HashSet<u64>,
    boards: BTreeMap<Identity, Identity>,
}

impl Places {
    /// `offset` tells the run from all others, and rises.
    pub(super) fn add(&mut self, record: &Record, board: Identity, is_logged: bool, offset: u64) {
        let Record { file, strategy, build, label, moves, expanded, generated, .. } = record;
        let fields = (file, record.board, strategy, build, label, moves, expanded, generated);
        let (fingerprint, seconds) = (self.hasher.hash_one(fields), record.seconds as f32);
        self.runs.push(Run { fingerprint, is_logged, offset, seconds, board });
        if let Some(about) = record.about.as_ref().filter(|_| !is_logged) {
            let first = self.about.entry(board).or_insert_with(|| about.clone());
            if first != about && self.conflict.is_none() {
                let cause = other_settings(about, first);
                self.conflict = Some(format!("board {} of {file}: {cause}", record.board));
            }
        }
    }

    pub(super) fn merger(mut self) -> Result<Merger, String> {
        self.conflict.map_or(Ok(()), Err)?;
        self.runs.sort_unstable_by_key(|run| (run.fingerprint, !run.is_logged, run.offset));
        let mut merger = Merger::default();
        for alike in self.runs.chunk_by(|one, other| one.fingerprint == other.fingerprint) {
            for (nth, run) in alike.iter().enumerate().filter(|(_, run)| !run.is_logged) {
                let is_same = |it: &&Run| (it.seconds - run.seconds).abs() <= ROUNDING * it.seconds;
                if let Some(original) = alike[..nth].iter().find(is_same) {
                    merger.copies.insert(run.offset);
                    if original.board != run.board {
                        merger.boards.insert(run.board, original.board);
                    }
                }
            }
        }
        Ok(merger)
    }
}

impl Merger {
    pub(super) fn is_a_copy(&self, offset: u64) -> bool {
        self.copies.contains(&offset)
    }

    /// The name that the other file has for `board`.
    pub(super) fn board(&self, board: Identity) -> Identity {
        self.boards.get(&board).copied().unwrap_or(board)
    }
}
