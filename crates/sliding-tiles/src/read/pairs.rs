//! Boards that may be starts and their goals, though no label says so.

use puzzle_kit::{Input, ReadError};

use super::grid::Grid;
use super::{Fault, Reader};
use crate::Goal;

/// Labels that take turns on so many boards are taken to go on doing so.
const MOST_BOARDS_AHEAD: usize = 7;

impl Reader<'_> {
    /// Whether the board after `start`, which is the first of its file, is its goal. Many files
    /// hold just such a pair, and so may all the files together.
    pub(super) fn is_followed_by_goal(
        self,
        input: &mut Input,
        start: &Grid,
    ) -> Result<bool, ReadError> {
        for spans_files in [false, input.is_first()] {
            let mut ahead = Vec::new();
            if self.look_ahead(input, start, spans_files, &mut ahead).is_none() {
                continue;
            }
            match &ahead[..] {
                [] => {}
                [it] if Goal::USUAL.iter().any(|goal| goal.tiles(it.size) == it.tiles) => {
                    return Ok(true);
                }
                _ => return Err(start.first_line.error(Fault::BoardOrGoal)),
            }
        }
        Ok(false)
    }

    /// Adds the boards that follow to `ahead`, without taking them. `None` if they are no pairs.
    fn look_ahead(
        self,
        input: &mut Input,
        start: &Grid,
        spans_files: bool,
        ahead: &mut Vec<Grid>,
    ) -> Option<()> {
        input.rehearse(|input| {
            while ahead.len() < MOST_BOARDS_AHEAD {
                self.lone_numbers(input).ok()?;
                let Some(board) = self.grid(input).ok()? else {
                    if input.peek().ok()?.is_some() {
                        return None;
                    }
                    let next = spans_files.then(|| input.next_input()).flatten();
                    return next.map_or(Some(()), |next| self.look_ahead(next, start, true, ahead));
                };
                ahead.push(board);
                if input.find_goal(&self).ok()? || !may_be_pairs(start, ahead) {
                    return None;
                }
            }
            Some(())
        })?
    }
}

/// Two boards of one size may be a pair. More may be pairs if two labels take turns.
fn may_be_pairs(start: &Grid, ahead: &[Grid]) -> bool {
    let labels = [&ahead[0].label, &start.label];
    let are_two = labels[0] != labels[1] && labels.iter().all(|label| !label.is_empty());
    let take_turns = ahead.iter().zip(labels.iter().cycle()).all(|(it, label)| it.label == **label);
    ahead[0].size == start.size && (ahead.len() == 1 || are_two && take_turns)
}
