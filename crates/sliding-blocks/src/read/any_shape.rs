//! A grid in which any character is a piece, then `goal` and a second grid.

use puzzle_kit::{GridFormat, Input, ReadError};

use super::{check_room, set_goal};
use crate::piece::MAX_SIDE;
use crate::tray::Tray;

const FORMAT: GridFormat = GridFormat { floor: ".#", max_side: MAX_SIDE };

pub(crate) fn tray(input: &mut Input) -> Result<Option<Tray>, ReadError> {
    while let Some(start) = FORMAT.find(input)? {
        let Some((_, heading)) = FORMAT.heading(input, &["goal"])? else {
            // Without an empty cell, they are words or a banner.
            if start.symbols().contains(&'.') {
                return Err(start.error("these rows are not followed by a line `goal`"));
            }
            continue;
        };
        let mut tray = super::tray(&start, (".", "#"), |_| None)?;
        set_goal(&FORMAT.under(&heading, input, &start)?, &mut tray, ".")?;
        check_room(&start, &tray)?;
        FORMAT.end(input)?;
        return Ok(Some(tray));
    }
    Ok(None)
}
