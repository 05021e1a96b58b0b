//! Finds the boards in a file, and the goal of each.

mod fault;
mod grid;
mod pairs;
mod row;

use puzzle_kit::{Input, Line, Notation, ReadError, Size};

use self::fault::Fault;
use self::grid::Grid;
pub(crate) use self::grid::{check_size, tiling};
use self::row::Row;
use crate::board::Tiling;
use crate::goal::Wanted;
use crate::{Board, Goal};

/// More lone numbers than this between two boards could be a board one tile wide.
const MAX_LONE_NUMBERS: usize = 2;

/// The options `--size` and `--goal`.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) size: Option<Size>,
    pub(crate) wanted: Option<&'a Wanted>,
}

/// A number on a line of its own.
struct Lone {
    number: usize,
    line: Line<'static>,
}

impl Notation for Reader<'_> {
    fn begins(&self, line: &Line) -> bool {
        grid::size_line(line).is_some()
            || lone_number(line).is_some()
            || Row::of(line).is_some_and(|row| self.is_column() || row.can_begin_board())
    }

    fn resembles(&self, text: &str) -> bool {
        row::holds_row(text) || self.wanted.is_none() && row::places_the_blank(text)
    }

    fn expects_goals(&self) -> bool {
        self.wanted.is_none()
    }

    fn has_pairs(&self) -> bool {
        matches!(self.wanted, Some(Wanted::Next))
    }
}

impl Reader<'_> {
    pub(crate) fn board(self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        if input.is_at_start() && input.rehearse(|it| self.begins_with_count(it)) == Some(true) {
            input.take_count()?;
        }
        let is_first = input.is_at_start();
        let mut numbers = self.lone_numbers(input)?;
        let Some(start) = self.grid(input)? else {
            return numbers.first().map_or(Ok(None), |it| Err(it.line.error(Fault::NoTiles)));
        };
        if let Some(header) = numbers.iter().position(|it| start.is_sized_by(it.number)) {
            numbers.remove(header);
        }
        let stated = self.stated_goal(input, &start)?;
        numbers.extend(self.last_numbers(input)?);

        // A number that is a place on the board may be that of the blank in the goal.
        let place = numbers.iter().find(|it| stated.is_none() && it.number <= start.size.cells());
        if let Some(Lone { line, .. }) = place {
            return Err(line.error(Fault::UnusedNumber));
        }
        let goal = match stated {
            Some(goal) => goal,
            None if start.is_from_table => {
                let note = "rows of a table are taken to have the goal blank-first";
                input.assume(start.first_line.number(), note);
                Goal::BlankFirst.tiles(start.size)
            }
            None if is_first && self.is_followed_by_goal(input, &start)? => {
                self.goal_grid(input, &start)?.tiles
            }
            None => Goal::BlankLast.tiles(start.size),
        };
        Ok(Some(Board { size: start.size, tiles: start.tiles, goal }))
    }

    /// The goal that the file or `--goal` gives.
    fn stated_goal(self, input: &mut Input, start: &Grid) -> Result<Option<Tiling>, ReadError> {
        let misfit = || start.first_line.error(Fault::GoalSize(start.size));
        let option = match self.wanted {
            None | Some(Wanted::Next) => None,
            Some(wanted) => Some(wanted.tiles(start.size).ok_or_else(misfit)?),
        };
        if !input.find_goal(&self)? && !self.has_pairs() && !self.is_goal_in_next_input(input) {
            return Ok(option);
        }
        let own = self.goal_grid(input, start)?;
        if option.is_some_and(|tiles| tiles != own.tiles) {
            return Err(start.first_line.error(Fault::TwoGoals));
        }
        match input.look_past().filter(Line::is_goal_label) {
            Some(label) => Err(label.error(Fault::SecondGoal)),
            None => Ok(Some(own.tiles)),
        }
    }

    /// Whether the next input begins with the label of a goal, or with what may be one.
    fn is_goal_in_next_input(self, input: &mut Input) -> bool {
        let found = input.next_input().and_then(|next| next.rehearse(|it| it.find_goal(&self)));
        found.is_some_and(|found| found != Ok(false))
    }

    fn goal_grid(self, input: &mut Input, start: &Grid) -> Result<Grid, ReadError> {
        let reader = Self { size: Some(start.size), ..self };
        let goal = input.read_goal(|input| {
            // Its label may be on its first line, where `find_board` would refuse it.
            if !input.peek()?.is_some_and(|line| reader.begins(&line)) {
                input.find_goal(&reader)?;
            }
            let header = input.peek()?.and_then(|it| lone_number(&it));
            if header.is_some_and(|it| start.is_sized_by(it))
                && !reader.is_column()
                && grid::side_of_column(input).is_none()
            {
                input.advance();
            }
            grid::read(input, reader)
        })?;
        let goal = goal.filter(|goal| goal.size == start.size);
        goal.ok_or_else(|| start.first_line.error(Fault::NoGoal))
    }

    /// Whether the first line is a number that is no size, and several boards follow.
    fn begins_with_count(self, input: &mut Input) -> bool {
        let Some(count) = input.next_line().ok().flatten().and_then(|it| lone_number(&it)) else {
            return false;
        };
        let mut next = || self.lone_numbers(input).and_then(|_| self.grid(input)).ok().flatten();
        let has_no_ids = |input: &mut Input| self.lone_numbers(input).is_ok_and(|it| it.is_empty());
        !self.is_column()
            && count > 1
            && next().is_some_and(|first| !first.is_sized_by(count))
            && has_no_ids(input)
            && self.grid(input).is_ok_and(|second| second.is_some())
    }

    /// Passes over prose up to the next board, and takes the lone numbers in it.
    fn lone_numbers(self, input: &mut Input) -> Result<Vec<Lone>, ReadError> {
        let mut numbers = Vec::new();
        while input.find_board(&self)?
            && !self.is_column()
            && grid::side_of_column(input).is_none()
            && let Some(line) = input.peek()?
            && let Some(number) = lone_number(&line)
        {
            if numbers.len() == MAX_LONE_NUMBERS {
                return Err(line.error(Fault::Column));
            }
            numbers.push(Lone { number, line: line.into_owned() });
            input.advance();
        }
        Ok(numbers)
    }

    /// The lone numbers that end the file.
    fn last_numbers(self, input: &mut Input) -> Result<Vec<Lone>, ReadError> {
        let are_last = |input: &mut Input| {
            self.lone_numbers(input).is_ok() && input.peek().is_ok_and(|line| line.is_none())
        };
        if input.rehearse(are_last) == Some(true) {
            self.lone_numbers(input)
        } else {
            Ok(Vec::new())
        }
    }

    fn grid(self, input: &mut Input) -> Result<Option<Grid>, ReadError> {
        if input.find_board(&self)? { grid::read(input, self) } else { Ok(None) }
    }

    fn is_column(&self) -> bool {
        self.size.is_some_and(|size| size.columns == 1)
    }
}

/// Three digits or more are tiles run together.
fn lone_number(line: &Line) -> Option<usize> {
    let mut words = puzzle_kit::words(line.text());
    words.next().filter(|word| word.len() < 3 && words.next().is_none())?.parse().ok()
}
