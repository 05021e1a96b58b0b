//! The boards of several files, numbered through.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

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
    puzzle: &'a P,
    files: Files<'a>,
    open: Option<Open<'a, P>>,
    read: u64,
    more_at_hand: bool,
}

/// The inputs, and what is said of them, whatever the puzzle.
struct Files<'a> {
    context: &'a Context,
    paths: std::vec::IntoIter<PathBuf>,
    /// The assumptions that have been mentioned.
    said: HashSet<String>,
}

struct Open<'a, P> {
    boards: Boards<'a, P>,
    name: &'static str,
    has_given_a_board: bool,
}

impl<'a, P: Puzzle> Sources<'a, P> {
    /// No path, or `-`, is standard input.
    pub(crate) fn new(puzzle: &'a P, paths: &[PathBuf], context: &'a Context) -> Self {
        Self { puzzle, files: Files::new(paths, context), open: None, read: 0, more_at_hand: false }
    }

    fn read(&mut self) -> Result<Option<Numbered<P::Board>>, Error> {
        loop {
            let open = match &mut self.open {
                Some(open) => open,
                None => {
                    let Some(input) = self.files.open_next()? else { return Ok(None) };
                    // A counted name would be one more thing for threads to contend for.
                    let name = input.name().to_owned().leak();
                    let boards = Boards::new(self.puzzle, input);
                    self.open.insert(Open { boards, name, has_given_a_board: false })
                }
            };
            let before = open.boards.input().buffered();
            let next = open.boards.next();
            self.files.mention(open.name, open.boards.assumptions());
            match next {
                None => self.open = None,
                Some(Err(error)) => return Err(open.explain(error, self.files.context)),
                Some(Ok(board)) => {
                    let after = open.boards.input().buffered();
                    self.more_at_hand = after >= SMALL_BOARD_BYTES
                        && before.checked_sub(after).is_some_and(|it| it <= SMALL_BOARD_BYTES);
                    open.has_given_a_board = true;
                    self.read += 1;
                    let (file, name) = (open.name, open.boards.name().map(String::from));
                    return Ok(Some(Numbered { number: self.read, file, name, board }));
                }
            }
        }
    }
}

impl<'a> Files<'a> {
    fn new(paths: &[PathBuf], context: &'a Context) -> Self {
        let paths = if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() };
        Self { context, paths: paths.into_iter(), said: HashSet::new() }
    }

    fn open_next(&mut self) -> Result<Option<Input>, Error> {
        self.paths.next().map(|path| self.open(&path)).transpose()
    }

    fn open(&self, path: &Path) -> Result<Input, Error> {
        if path != Path::new("-") {
            let file = File::open(path).map_err(Error::in_file(path))?;
            return Ok(Input::new(path.display().to_string(), file));
        }
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            let keys = if cfg!(windows) { "Ctrl-Z and Enter end" } else { "Ctrl-D ends" };
            self.context.console.note(format_args!("Type or paste a board. {keys} the input."));
        }
        Ok(Input::new("<stdin>", stdin::open(self.context.cancel.clone())).on_terminal(is_terminal))
    }

    fn mention(&mut self, file: &str, assumptions: &[Assumption]) {
        for Assumption { line, text, .. } in assumptions {
            if self.said.len() < MAX_NOTES && self.said.insert(text.clone()) {
                self.context.console.note(format_args!("note: {file}:{line}: {text}"));
            }
        }
    }
}

impl<P: Puzzle> Open<'_, P> {
    /// Adds a hint: another puzzle that can read the file, or else how this one is written.
    fn explain(&self, error: ReadError, context: &Context) -> Error {
        let head = self.boards.input().head();
        let others = context.readers.iter().filter(|other| other.puzzle != P::NAME);
        let fitting = others.filter(|other| !self.has_given_a_board && (other.recognises)(head));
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
        let next = self.read();
        if next.is_err() {
            (self.open, self.files.paths) = Default::default();
        }
        // Cancelling cuts standard input short, so what was read last cannot be trusted.
        next.transpose().filter(|_| !self.files.context.cancel.is_cancelled())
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
