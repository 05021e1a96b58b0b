//! Text as people save it, turned into clean numbered lines.

mod blocks;
mod error;
mod input;
mod line;

pub use error::{ReadError, ReadErrorKind};
pub use input::Input;
pub use line::Line;
