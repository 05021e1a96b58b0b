//! The four moves.

use std::fmt;

/// The direction in which the marbles roll. It prints as `U`, `D`, `L` or `R`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tilt {
    Up,
    Down,
    Left,
    Right,
}

impl Tilt {
    /// In the order that searches try them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Its initial.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    #[inline(always)]
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Whether it rolls marbles to higher cell numbers.
    #[inline(always)]
    pub(crate) fn is_ascending(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    /// The two tilts at right angles to it.
    #[inline(always)]
    pub(crate) fn across(self) -> [Self; 2] {
        if self.is_vertical() { [Self::Left, Self::Right] } else { [Self::Up, Self::Down] }
    }

    /// What one step adds to a cell's number, on a board of `columns`.
    #[inline(always)]
    pub(crate) fn stride(self, columns: u32) -> i32 {
        let length = if self.is_vertical() { columns as i32 } else { 1 };
        if self.is_ascending() { length } else { -length }
    }
}

impl fmt::Display for Tilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
