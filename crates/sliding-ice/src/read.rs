//! A picture, and the lines that follow it.

use std::sync::Arc;

use puzzle_kit::{Grid, GridFormat, Input, Line, Notation, Pieces, ReadError};

use crate::board::{FLOOR, ICE, MAX_PIECES, MAX_SIDE, Rink, WALL};
use crate::{Board, thin};

const FORMAT: GridFormat = GridFormat { floor: FLOOR, max_side: MAX_SIDE };

struct Pictures;

impl Notation for Pictures {
    fn begins(&self, line: &Line) -> bool {
        thin::begins(line) || FORMAT.begins(line)
    }

    fn resembles(&self, text: &str) -> bool {
        let is_heading = ["floor", "edge", "open edge", "goal"]
            .iter()
            .any(|it| text.to_lowercase().starts_with(it));
        FORMAT.resembles(text) || is_heading && !text.contains("moves")
    }

    fn has_headings(&self) -> bool {
        true
    }
}

pub(crate) fn board(input: &mut Input) -> Result<Option<Board>, ReadError> {
    let (picture, fences) = loop {
        if !input.find_board(&Pictures)? {
            return Ok(None);
        } else if input.peek()?.is_some_and(|line| thin::begins(&line)) {
            let (cells, fences) = thin::read(input)?;
            break (cells, Some(fences));
        } else if let Some(picture) = FORMAT.next(input)? {
            break (picture, None);
        }
    };
    let pieces = Pieces::of(&picture, FLOOR);
    let mut in_reading_order = picture.points().filter(|&it| !FLOOR.contains(picture[it]));
    if let Some(point) = in_reading_order.nth(MAX_PIECES) {
        return Err(picture.error_at(point, format!("a board has at most {MAX_PIECES} pieces")));
    }

    let mut floor = picture.map(|it| if FLOOR.contains(it) { it } else { ICE });
    let (mut goal, mut is_edge_open, mut seen) = (None, false, Vec::new());
    // A goal may also begin with a piece that is called `+`.
    let is_thin_goal = |line: &Line| thin::begins(line) && !picture.symbols().contains(&'+');
    while let Some((heading, line)) =
        FORMAT.heading(input, &["edge open", "floor", "goal", "goal anywhere"])?
    {
        if seen.contains(&heading) || goal.is_some() && heading.starts_with("goal") {
            return Err(line.error("this board has such a line already"));
        }
        seen.push(heading);
        match heading {
            "edge open" => is_edge_open = true,
            "floor" => floor = FORMAT.floor_under(&line, input, &picture)?,
            _ if input.peek()?.is_some_and(|it| is_thin_goal(&it)) => {
                goal = Some(thin::read(input)?.0);
            }
            "goal" => goal = Some(FORMAT.under(&line, input, &picture)?),
            _ => goal = Some(FORMAT.shape_under(&line, input, &picture)?),
        }
        if goal.is_some() && input.is_terminal() {
            break;
        }
    }
    // A misspelt line could change the rules, so it comes before any answer.
    if let Some(line) =
        input.look_past().filter(|it| !Pictures.begins(it) && Pictures.resembles(it.text()))
    {
        return Err(line.error(
            "a picture may be followed by `edge open`, `floor`, `goal` or `goal anywhere`",
        ));
    }
    let goal = goal
        .ok_or_else(|| picture.error("no line `goal` or `goal anywhere` follows this picture"))?;
    let is_goal_anywhere = seen.contains(&"goal anywhere");
    check_goal(&goal, &pieces, (!is_goal_anywhere).then_some(&floor))?;
    let goal = goal.map(|it| if FLOOR.contains(it) { ICE } else { it });
    let rink = Arc::new(Rink { floor, fences, is_edge_open, goal, is_goal_anywhere });
    Ok(Some(Board { rink, pieces }))
}

/// `floor` is given if the goal has a fixed place on it.
fn check_goal(goal: &Grid, pieces: &Pieces, floor: Option<&Grid>) -> Result<(), ReadError> {
    let wanted = Pieces::of(goal, FLOOR);
    if wanted.all().is_empty() {
        return Err(goal.error("the goal names no piece"));
    } else if let Some(size) = floor.map(Grid::size).filter(|&size| size != goal.size()) {
        return Err(goal.error(format!("this grid is {}, but its board is {size}", goal.size())));
    }
    for piece in wanted.all() {
        let symbol = piece.symbol;
        let cause = match pieces.find(symbol).count() {
            0 => format!("the goal names {symbol}, but the board has no such piece"),
            count if wanted.find(symbol).count() > count => {
                format!("the board has only {count} of {symbol}")
            }
            _ if floor.is_some_and(|floor| floor[piece.point] == WALL) => {
                format!("{symbol} lies on a wall")
            }
            _ => continue,
        };
        return Err(goal.error_at(piece.point, cause));
    }
    Ok(())
}
