//! The ways that a command ends.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use puzzle_kit::{ReadError, SettingError};

/// In rising order of precedence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Answered,
    Stopped,
    CheckFailed,
    BadInput,
    Interrupted,
}

impl Exit {
    pub(crate) fn stopped_if(is_stopped: bool) -> Self {
        if is_stopped { Self::Stopped } else { Self::Answered }
    }

    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}

/// What ends a command early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{error}\nhint: {advice}")]
    Unread { error: ReadError, advice: String },
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Stopped(String),
    #[error(
        "board {board}: the moves that {strategy} found do not win by the puzzle's own rules: \
         {how}\nhint: the command `check` looks for the mistake in the puzzle's code"
    )]
    Unsound { board: u64, strategy: String, how: String },
    #[error("board {board}: {one}, but {other}")]
    Contradiction { board: u64, one: String, other: String },
    #[error("over {percent}% slower than before, or finishing fewer boards: {rows}")]
    Slower { percent: f64, rows: String },
}

impl Error {
    pub(crate) fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub(crate) fn on_board(board: u64, cause: impl Display) -> Self {
        Self::Usage(format!("board {board}: {cause}"))
    }

    pub(crate) fn in_file<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Self {
        |source| Self::File { path: path.into(), source: source.into() }
    }

    /// Whoever reads the output has seen enough, which is no fault.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn exit(&self) -> Exit {
        match self {
            _ if self.is_closed_pipe() => Exit::Answered,
            Self::Stopped(_) => Exit::Stopped,
            Self::Unsound { .. } | Self::Contradiction { .. } | Self::Slower { .. } => {
                Exit::CheckFailed
            }
            _ => Exit::BadInput,
        }
    }
}
