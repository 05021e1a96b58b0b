//! Finds the boards in a file, among titles, notes and answers.

mod card;
mod draft;
mod fault;
mod lines;

use puzzle_kit::{Input, Line, Notation, ReadError, Size};

use self::draft::Draft;
pub(crate) use self::fault::Fault;
use crate::Board;
use crate::board::SIDES;

struct Marbles;

impl Notation for Marbles {
    #[inline]
    fn begins(&self, line: &Line) -> bool {
        header(line).is_some() || lines::is_row(line.body()) || card::row(line).is_some()
    }

    fn resembles(&self, text: &str) -> bool {
        lines::holds_row(text)
    }
}

/// Two numbers after a label could be anything, unless rows follow on their line.
#[inline]
fn header<'a>(line: &'a Line) -> Option<(Size, &'a str)> {
    lines::header(line.text())
        .or_else(|| lines::header(line.body()).filter(|it| it.1.contains('#')))
}

pub(crate) fn board(input: &mut Input, is_classic: bool) -> Result<Option<Board>, ReadError> {
    next(input, is_classic).map_err(|error| match has_goal_grid(input.head()) {
        true => error.for_other_rules(Fault::GoalGrid),
        false => error,
    })
}

/// Whether `text` is a picture of marbles with no hole, and then the line `goal`.
#[cold]
fn has_goal_grid(text: &str) -> bool {
    let is_heading = |line: &str| line.trim().trim_end_matches(':').eq_ignore_ascii_case("goal");
    let rows = text.lines().take_while(|line| !is_heading(line)).filter(|line| line.contains('#'));
    let cells = String::from_iter(rows.flat_map(str::split_whitespace));
    text.lines().any(is_heading)
        && cells.contains('R')
        && cells.chars().all(|it| "#.RB".contains(it))
}

#[inline]
fn next(input: &mut Input, is_classic: bool) -> Result<Option<Board>, ReadError> {
    if input.is_at_start() && input.rehearse(begins_with_side) != Some(true) {
        input.take_count()?;
    }
    while input.find_board(&Marbles)?
        && let Some(line) = input.peek()?
    {
        if let Some((size, rows)) = header(&line) {
            if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
                return Err(line.error(Fault::Side));
            }
            let mut draft = Draft::new(line.number(), Some(size), is_classic);
            draft.add_rows(&line, rows)?;
            input.advance();
            let has_border =
                draft.rows() > 0 || input.peek()?.is_none_or(|it| lines::is_rule(it.raw()));
            if !has_border && let Some(card) = card::read(input, Some(size), is_classic)? {
                return Ok(Some(card));
            }
            return with_header(input, size, draft).map(Some);
        }
        let line = line.into_owned();
        let draft = Draft::new(line.number(), None, is_classic);
        if let Some(card) = card::read(input, None, is_classic)? {
            return Ok(Some(card));
        } else if !lines::is_row(line.body()) {
            // A line of dots is an ornament.
            if line.text().contains(char::is_alphabetic) {
                return Err(line.error(Fault::StrayRow));
            }
            input.advance();
        } else if !pass_banner(input)?
            && let Some(board) = without_header(input, draft)?
        {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

/// Whether the first line is the side of a card under it, and so no count of boards.
fn begins_with_side(input: &mut Input) -> bool {
    let side = input.next_line().ok().flatten().and_then(|line| line.text().parse().ok());
    side.is_some_and(|side| {
        matches!(card::read(input, Some(Size::new(side, side)), false), Ok(Some(_)))
    })
}

/// Passes over titles between two lines of `#`, if that is what comes next.
fn pass_banner(input: &mut Input) -> Result<bool, ReadError> {
    let mut is =
        |nth, test: fn(&str) -> bool| input.peek_further(nth).is_some_and(|it| test(it.text()));
    if !is(0, lines::is_rule) {
        return Ok(false);
    }
    let titles = (1..).take_while(|&nth| is(nth, lines::is_title)).count();
    let length =
        if titles == 0 { 0 } else { 1 + titles + usize::from(is(1 + titles, lines::is_rule)) };
    for _ in 0..length {
        input.next_line()?;
    }
    Ok(length > 0)
}

fn with_header(input: &mut Input, size: Size, mut draft: Draft) -> Result<Board, ReadError> {
    while draft.rows() < size.rows {
        let missing = Fault::MissingRows { expected: size.rows, found: draft.rows() };
        let Some(line) = input.peek()? else {
            return Err(draft.error(missing));
        };
        if let Err(error) = draft.add_line(&line) {
            let is_meant_as_row = lines::resembles_row(line.body());
            return Err(if is_meant_as_row { error } else { line.error(missing) });
        }
        input.advance();
    }
    match input.look_past() {
        Some(line) if lines::is_row(line.text()) => Err(line.error(Fault::ExtraRow(size.rows))),
        _ => draft.finish(),
    }
}

/// The board goes on to the first line that is no row. Blank lines end it only once it is closed,
/// so that a double-spaced board is read whole. A lone line of `#` is an ornament, and gives none.
fn without_header(input: &mut Input, mut draft: Draft) -> Result<Option<Board>, ReadError> {
    let mut last: Option<Line> = None;
    let mut is_double_spaced = false;
    loop {
        let line = if draft.is_closed() { input.look_past() } else { input.peek()? };
        match line {
            Some(line) if line.text().is_empty() => {
                is_double_spaced |= draft.rows() == 1;
                if draft.is_closed() && !is_double_spaced {
                    break;
                }
            }
            Some(line) if draft.is_continued_by(&line) => {
                draft.add_line(&line)?;
                last = Some(line.into_owned());
            }
            _ => break,
        }
        input.advance();
    }
    match last {
        _ if draft.rows() == 1 => Ok(None),
        Some(line) if !draft.ends_in_wall() => Err(line.error(Fault::OpenBottom)),
        _ => draft.finish().map(Some),
    }
}
