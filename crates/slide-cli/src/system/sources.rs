//! The boards of several files, numbered through.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_kit::{Assumption, Boards, Input, Puzzle, ReadError, ReadErrorKind};
use state_search::parallel::Source;

use crate::system::context::Context;
use crate::system::exit::Error;
use crate::system::{stdin, units};

/// A board in more text than this is a batch of its own.
const SMALL_BOARD_BYTES: usize = 4096;

/// Each assumption is mentioned once, and no more than this many in all.
const MAX_NOTES: usize = 100;

/// A board, and where it came from.
pub(crate) struct Numbered<B> {
    /// From 1, over all files.
    pub(crate) number: u64,
    pub(crate) file: &'static str,
    /// What the file calls it.
    pub(crate) name: Option<String>,
    pub(crate) board: B,
}

/// It ends after the first error, or when the run is cancelled.
pub(crate) struct Sources<'a, P> {
    boards: Boards<'a, P>,
    context: &'a Context,
    /// The name of the file being read. A counted one would be one more thing for threads to
    /// contend for.
    file: &'static str,
    /// The assumptions that have been mentioned.
    said: HashSet<String>,
    read: u64,
    more_at_hand: bool,
}

/// The files as one input. No path, or `-`, is standard input.
pub(crate) fn open(paths: &[PathBuf], context: &Context) -> Input {
    let (console, cancel) = (Arc::clone(&context.console), context.cancel.clone());
    let open = move |path: PathBuf| {
        if path != *"-" {
            return Input::open(&path);
        }
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter end" } else { "Ctrl-D ends" };
            console.note(format_args!("Type or paste a board. {keys} the input."));
        }
        Input::new("<stdin>", stdin::open(cancel.clone())).on_terminal(is_terminal)
    };
    let mut paths = Vec::from(paths).into_iter();
    open(paths.next().unwrap_or("-".into())).followed_by(paths.map(open))
}

impl<'a, P: Puzzle> Sources<'a, P> {
    pub(crate) fn new(puzzle: &'a P, paths: &[PathBuf], context: &'a Context) -> Self {
        let (boards, said) = (Boards::new(puzzle, open(paths, context)), HashSet::new());
        Self { boards, context, file: "", said, read: 0, more_at_hand: false }
    }

    fn read(&mut self) -> Option<Result<Numbered<P::Board>, Error>> {
        let (before, taken) = (self.boards.input().buffered(), self.boards.input().bytes_taken());
        let next = self.boards.next();
        let input = self.boards.input();
        if self.file != input.name() {
            self.file = input.name().to_owned().leak();
        }
        for Assumption { line, text, .. } in self.boards.assumptions() {
            if self.said.len() < MAX_NOTES && self.said.insert(text.clone()) {
                self.context.console.note(format_args!("note: {}:{line}: {text}", self.file));
            }
        }
        // The count begins anew with each file.
        let bytes = if self.boards.read_here() > 1 {
            input.bytes_taken() - taken
        } else {
            input.bytes_taken()
        };
        if bytes > SMALL_BOARD_BYTES {
            self.context.largest_board.fetch_max(bytes, std::sync::atomic::Ordering::Relaxed);
        }
        let after = input.buffered();
        self.more_at_hand = after >= SMALL_BOARD_BYTES
            && before.checked_sub(after).is_some_and(|it| it <= SMALL_BOARD_BYTES);
        self.read += 1;
        let name = self.boards.name().map(String::from);
        let numbered = |board| Numbered { number: self.read, file: self.file, name, board };
        Some(next?.map(numbered).map_err(|error| self.explain(error)))
    }

    /// Adds a hint: another puzzle that can read the file, or else how this one is written.
    fn explain(&self, error: ReadError) -> Error {
        let (head, context) = (self.boards.input().head(), self.context);
        let may_be_other =
            self.boards.read_here() == 0 && error.kind() != ReadErrorKind::OtherRules;
        let others = context.readers.iter().filter(|other| other.puzzle != P::NAME);
        let fitting = others.filter(|other| may_be_other && (other.recognises)(head));
        let options = Vec::from_iter(fitting.map(|other| format!("--puzzle {}", other.puzzle)));
        let advice = if !options.is_empty() {
            let (program, options) = (&context.program, options.join(", or "));
            format!("this looks like another kind of board; try {program} solve {options}")
        } else if P::EXAMPLE.is_empty() || error.kind() == ReadErrorKind::Io {
            return error.into();
        } else {
            let example = P::EXAMPLE.replace('\n', "\n  ");
            format!("in {}, a board is written like this:\n  {example}", P::NAME)
        };
        Error::Unread { error, advice }
    }
}

impl<P: Puzzle> Iterator for Sources<'_, P> {
    type Item = Result<Numbered<P::Board>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // Cancelling cuts standard input short, so what was read last cannot be trusted.
        self.read().filter(|_| !self.context.cancel.is_cancelled())
    }
}

impl<P: Puzzle> Source for Sources<'_, P> {
    fn has_more_at_hand(&self) -> bool {
        self.more_at_hand
    }
}

/// The board with the number `wanted`, or else the only one. `None` after Ctrl-C.
pub(crate) fn one_board<P: Puzzle>(
    puzzle: &P,
    paths: &[PathBuf],
    wanted: Option<u64>,
    context: &Context,
) -> Result<Option<Numbered<P::Board>>, Error> {
    let mut last = None;
    for numbered in Sources::new(puzzle, paths, context) {
        let numbered = numbered?;
        if wanted == Some(numbered.number) {
            return Ok(Some(numbered));
        } else if wanted.is_none() && last.is_some() {
            let cause = format!("{} has several boards; choose one with --board", numbered.file);
            return Err(Error::usage(cause));
        }
        last = Some(numbered);
    }
    match last {
        Some(numbered) if wanted.is_some() => {
            let boards = units::counted(numbered.number, "board");
            Err(Error::usage(format!("{} has only {boards}", numbered.file)))
        }
        last => Ok(last),
    }
}

/// Jobs that are slow, or that may keep a thread waiting for input.
pub(crate) struct OneByOne<I>(pub(crate) I);

impl<I: Iterator> Iterator for OneByOne<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: Iterator + Send> Source for OneByOne<I> {
    fn has_more_at_hand(&self) -> bool {
        false
    }
}
