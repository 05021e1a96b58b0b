//! The size of a rectangular board.

use std::fmt;
use std::str::FromStr;

use crate::SettingError;

/// Rows and columns, written `3x4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A size of `rows` by `columns`.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let size = text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| {
            Some(Self::new(rows.trim().parse().ok()?, columns.trim().parse().ok()?))
        });
        size.ok_or_else(|| SettingError::new("write a size as ROWSxCOLUMNS, such as 3x4"))
    }
}
