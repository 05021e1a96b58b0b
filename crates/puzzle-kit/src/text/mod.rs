//! Text as people save it, turned into clean numbered lines.

mod decode;
mod error;
mod input;
mod line;
mod list;
mod prose;
mod record;
mod words;

pub use decode::decoded;
pub use error::{ReadError, ReadErrorKind};
pub use input::{Assumption, Input};
pub use line::Line;
pub use prose::Notation;
pub(crate) use prose::{MAY_BE_A_GOAL, UNKNOWN_HEADING};
pub(crate) use record::Record;
pub(crate) use words::is_link;
pub use words::{is_separator, words};
