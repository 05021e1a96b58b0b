//! An arrangement of tiles, and its plain rules.

use std::fmt;

use arrayvec::ArrayVec;
use puzzle_kit::Size;

use crate::Goal;

pub(crate) const MAX_SIDE: usize = 5;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
pub(crate) const BLANK: u8 = 0;

/// The way that the blank moves; a tile moves the other way. It prints as `U`, `L`, `R` or `D`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slide {
    Up,
    Left,
    Right,
    Down,
}

impl Slide {
    /// In the order that searches try them, which is that of Korf's published counts.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The slide that undoes it.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The cell that it takes the blank to, unless that is off the board.
    pub(crate) fn target(self, cell: usize, Size { rows, columns }: Size) -> Option<usize> {
        let (row, column) = (cell / columns, cell % columns);
        match self {
            Self::Up => (row > 0).then(|| cell - columns),
            Self::Left => (column > 0).then(|| cell - 1),
            Self::Right => (column + 1 < columns).then_some(cell + 1),
            Self::Down => (row + 1 < rows).then_some(cell + columns),
        }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ['U', 'L', 'R', 'D'][*self as usize].fmt(f)
    }
}

/// Tiles row by row.
pub(crate) type Tiling = ArrayVec<u8, MAX_CELLS>;

/// Tiles in a rectangle, and the goal that they are to reach. It prints as a grid, and then
/// the goal unless that is [`Goal::BlankLast`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) size: Size,
    pub(crate) tiles: Tiling,
    pub(crate) goal: Tiling,
}

impl Board {
    /// The board as it is to end.
    #[must_use]
    pub fn solved(&self) -> Self {
        Self { tiles: self.goal.clone(), ..self.clone() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The kind of goal that it is to reach.
    pub fn goal(&self) -> Goal {
        Goal::USUAL
            .into_iter()
            .find(|goal| goal.tiles(self.size) == self.goal)
            .unwrap_or(Goal::Other)
    }

    /// The board from the goal to the start.
    pub(crate) fn reversed(&self) -> Self {
        Self { size: self.size, tiles: self.goal.clone(), goal: self.tiles.clone() }
    }

    pub(crate) fn cell_of(&self, tile: u8) -> usize {
        self.tiles.iter().take_while(|&&other| other != tile).count()
    }

    pub(crate) fn slid(&self, slide: Slide) -> Option<Self> {
        let (mut after, blank) = (self.clone(), self.cell_of(BLANK));
        after.tiles.swap(blank, slide.target(blank, self.size)?);
        Some(after)
    }

    pub(crate) fn is_line(&self) -> bool {
        self.size.rows == 1 || self.size.columns == 1
    }

    /// A sideways slide keeps the order of the tiles. An upright one takes a tile past
    /// `columns - 1` others. So the pairs out of order tell whether the goal can be reached.
    pub(crate) fn can_reach(&self, goal: &[u8]) -> bool {
        let home = |tile: u8| goal.iter().take_while(|&&other| other != tile).count();
        let tiles = self.tiles.iter().filter(|&&tile| tile != BLANK);
        let homes: ArrayVec<_, MAX_CELLS> = tiles.map(|&tile| home(tile)).collect();
        let smaller_after =
            |place: usize| homes[place..].iter().filter(|&&it| it < homes[place]).count();
        let inversions: usize = (0..homes.len()).map(smaller_after).sum();
        if self.is_line() {
            return inversions == 0;
        }
        let columns = self.size.columns;
        let rows_away = (self.cell_of(BLANK) / columns).abs_diff(home(BLANK) / columns);
        (inversions + rows_away * (columns - 1)).is_multiple_of(2)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.goal() {
            Goal::BlankLast => self.grid(&self.tiles).fmt(f),
            _ => self.with_goal().fmt(f),
        }
    }
}

impl Board {
    pub(crate) fn with_goal(&self) -> String {
        format!("{}\ngoal\n{}", self.grid(&self.tiles), self.grid(&self.goal))
    }

    fn grid(&self, tiles: &[u8]) -> String {
        // Without its size, four tiles in a line would be read as 2x2.
        let mut text = if self.is_line() { format!("{}\n", self.size) } else { String::new() };
        let width = if tiles.len() > 10 { 2 } else { 1 };
        for (cell, tile) in tiles.iter().enumerate() {
            let gap = match cell {
                0 => "",
                _ if cell % self.size.columns == 0 => "\n",
                _ => " ",
            };
            text += &format!("{gap}{tile:width$}");
        }
        text
    }
}
