//! A picture, and the lines that follow it.

use std::cell::RefCell;
use std::sync::Arc;

use puzzle_kit::{Grid, GridFormat, Input, Line, Notation, Pieces, ReadError, words};

use crate::Board;
use crate::board::{MAX_PIECES, MAX_SIDE, Rink};
use crate::floor::{FLOOR, Floor, ICE, WALL};
use crate::maze::{self, Draft, Remarks, Rule};

pub(crate) const FORMAT: GridFormat = GridFormat { floor: FLOOR, max_side: MAX_SIDE };
pub(crate) const HEADINGS: &[&str] = &["edge open", "floor", "goal", "goal anywhere"];

#[derive(Default)]
struct Pictures {
    /// The last line of prose that had a dot in it.
    dotted: RefCell<Option<Line<'static>>>,
}

impl Notation for Pictures {
    fn begins(&self, line: &Line) -> bool {
        let is_maze = maze::is_list(line) || maze::stated_size(line).is_some();
        let begins = is_maze || line.text().starts_with('+') || FORMAT.begins(line);
        if !begins && line.text().contains(ICE) {
            self.dotted.replace(Some(line.clone().into_owned()));
        }
        begins
    }

    fn resembles(&self, text: &str) -> bool {
        let is_heading = ["floor", "edge", "open edge", "goal"]
            .iter()
            .any(|it| text.to_lowercase().starts_with(it));
        let is_matrix = ["[[0", "[[1"].iter().any(|it| text.contains(it));
        FORMAT.resembles(text) || is_matrix || is_heading && !text.contains("moves")
    }

    fn has_headings(&self) -> bool {
        true
    }
}

/// `rule` is for a maze that states none.
pub(crate) fn board(input: &mut Input, rule: Option<Rule>) -> Result<Option<Board>, ReadError> {
    let pictures = Pictures::default();
    let Some(board) = next(input, &pictures, rule)? else { return Ok(None) };
    // A row of plain ice looks like prose, and a maze has no goal whose size would show the loss.
    let row = ICE.to_string().repeat(board.rink.floor.size.columns);
    let above = pictures.dotted.take();
    let below = input.look_past().filter(|line| !pictures.begins(line));
    let has_row = |line: &Line| board.rink.is_maze && words(line.text()).any(|word| word == row);
    match above.into_iter().chain(below).find(has_row) {
        Some(line) => Err(line.error("is this a row of the maze? Give each row a line of its own")),
        None => Ok(Some(board)),
    }
}

fn next(
    input: &mut Input,
    pictures: &Pictures,
    rule: Option<Rule>,
) -> Result<Option<Board>, ReadError> {
    let (picture, fences) = loop {
        if !input.find_board(pictures)? {
            return Ok(None);
        }
        let Some(line) = input.peek()?.map(Line::into_owned) else { return Ok(None) };
        if let Some(picture) = FORMAT.with_thin_walls(input)? {
            let fences = picture.map(|_| ICE);
            break (picture, Some(fences));
        } else if maze::comes_next(input) || maze::is_list(&line) && !FORMAT.begins(&line) {
            return maze::read(input, rule).map(Some);
        } else if !FORMAT.begins(&line) {
            // It is a size, which only a maze is held to.
            input.advance();
        } else if let Some(picture) = FORMAT.next(input)? {
            break (picture, None);
        }
    };
    let (remarks, mut floor) = (Remarks::read(input), Floor::of(&picture));
    let (mut goal, mut is_edge_open, mut seen) = (None, false, Vec::new());
    // A goal may also begin with a piece that is called `+`.
    let may_have_thin_goal = !picture.symbols().contains(&'+');
    while let Some((heading, line)) = FORMAT.heading(input, HEADINGS)? {
        if seen.contains(&heading) || goal.is_some() && heading.starts_with("goal") {
            return Err(line.error("this board has such a line already"));
        }
        seen.push(heading);
        match heading {
            "edge open" => is_edge_open = true,
            "floor" => floor = Floor::of(&FORMAT.floor_under(&line, input, &picture)?),
            _ if may_have_thin_goal && let Some(thin) = FORMAT.with_thin_walls(input)? => {
                goal = Some(thin);
            }
            "goal" => goal = Some(FORMAT.under(&line, input, &picture)?),
            _ => goal = Some(FORMAT.shape_under(&line, input, &picture)?),
        }
        if goal.is_some() && input.is_terminal() {
            break;
        }
    }
    refuse_stray_rule(input)?;

    let as_maze = Draft::of(&picture).map(|draft| draft.into_maze(&remarks, rule));
    let Some(goal) = goal else {
        let refusal = || {
            let cause = "no line `goal` follows this picture, and it is no maze";
            Err(picture.error(format!("{cause}; {}", maze::HOW_TO_WRITE)))
        };
        return as_maze
            .filter(|_| seen.is_empty() && fences.is_none())
            .unwrap_or_else(refusal)
            .map(Some);
    };
    if let Some(line) = remarks.last_line {
        return Err(line.error("only a maze, which has no grid for its goal, has such a line"));
    } else if rule == Some(Rule::Pass) {
        return Err(
            goal.error("--goal pass is for mazes; here, draw ground (~) where a piece is caught")
        );
    } else if let Some((Ok(_), line)) = as_maze.zip(picture.lines().first()) {
        let text =
            "a goal follows, so every letter is a piece that moves; for a maze, leave the goal out";
        input.assume(line.number(), text);
    }
    let mut in_reading_order = picture.points().filter(|&it| !FLOOR.contains(picture[it]));
    if let Some(point) = in_reading_order.nth(MAX_PIECES) {
        return Err(picture.error_at(point, format!("a board has at most {MAX_PIECES} pieces")));
    }
    let (pieces, is_goal_anywhere) = (Pieces::of(&picture, FLOOR), seen.contains(&"goal anywhere"));
    check_goal(&goal, &pieces, (!is_goal_anywhere).then_some(&floor))?;
    let (goal_size, plain) = (goal.size(), Rink::new(floor, Pieces::of(&goal, FLOOR)));
    let rink = Arc::new(Rink { fences, is_edge_open, goal_size, is_goal_anywhere, ..plain });
    Ok(Some(Board { rink, pieces }))
}

/// A misspelt line could change the rules, so it is refused before any answer.
pub(crate) fn refuse_stray_rule(input: &mut Input) -> Result<(), ReadError> {
    let cause = "a picture may be followed by `edge open`, `floor`, `goal` or `goal anywhere`, and a \
                 maze, on the very next line, by `goal pass`";
    let pictures = Pictures::default();
    let stray =
        input.look_past().filter(|it| !pictures.begins(it) && pictures.resembles(it.text()));
    stray.map_or(Ok(()), |line| Err(line.error(cause)))
}

/// `floor` is given if the goal has a fixed place on it.
fn check_goal(goal: &Grid, pieces: &Pieces, floor: Option<&Floor>) -> Result<(), ReadError> {
    let wanted = Pieces::of(goal, FLOOR);
    if wanted.all().is_empty() {
        return Err(goal.error("the goal names no piece"));
    } else if let Some(size) = floor.map(|it| it.size).filter(|&size| size != goal.size()) {
        return Err(goal.error(format!("this grid is {}, but its board is {size}", goal.size())));
    }
    for piece in wanted.all() {
        let symbol = piece.symbol;
        let cause = match pieces.find(symbol).count() {
            0 => format!("the goal names {symbol}, but the board has no such piece"),
            count if wanted.find(symbol).count() > count => {
                format!("the board has only {count} of {symbol}")
            }
            _ if floor.is_some_and(|floor| floor.at(piece.point) == WALL) => {
                format!("{symbol} lies on a wall")
            }
            _ => continue,
        };
        return Err(goal.error_at(piece.point, cause));
    }
    Ok(())
}
