//! Boards on a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use puzzle_kit::{Colour, Edge, Picture, Puzzle, Square};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

/// Draws `start` and the board after each move, side by side as far as they fit. A game may be very
/// long, so it keeps no board that it has drawn.
pub(crate) fn game<P: Puzzle>(
    puzzle: &P,
    start: &P::Board,
    moves: &[P::Move],
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let frame = |caption, board: &P::Board| match puzzle.close_up(board) {
        Some((cell, part)) => Frame::new(format!("{caption}, near {cell}"), &part, colour),
        None => Frame::new(caption, &puzzle.draw(board), colour),
    };
    let after = (1..).zip(moves).scan(start.clone(), |board, (nth, &step)| {
        let caption = format!("{nth}. {}", puzzle.move_name(board, step));
        *board = puzzle.after(board, step)?;
        Some(frame(caption, board))
    });
    write_strips(&mut [frame("start".into(), start)].into_iter().chain(after), out)
}

fn write_strips(frames: &mut dyn Iterator<Item = Frame>, out: &mut dyn Write) -> io::Result<()> {
    let mut strip: Vec<Frame> = Vec::new();
    for frame in frames {
        if strip.iter().map(|it| it.width + GAP).sum::<usize>() + frame.width > PAGE_WIDTH {
            write_strip(&std::mem::take(&mut strip), out)?;
        }
        strip.push(frame);
    }
    write_strip(&strip, out)?;
    writeln!(out)
}

fn write_strip(frames: &[Frame], out: &mut dyn Write) -> io::Result<()> {
    let Some(height) = frames.iter().map(|frame| frame.lines.len()).max() else { return Ok(()) };
    writeln!(out)?;
    for row in 0..height {
        let mut indent = 0;
        for frame in frames {
            let line = frame.lines.get(row);
            write!(out, "{:indent$}{}", "", line.map_or("", |line| &line.text))?;
            indent = frame.width + GAP - line.map_or(0, |line| line.width);
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A board under its caption.
struct Frame {
    lines: Vec<Line>,
    width: usize,
}

struct Line {
    text: String,
    /// On the screen, where colour codes take no room.
    width: usize,
}

impl Frame {
    /// Where there are walls between squares, each square gets a gap to its right and below.
    fn new(caption: String, picture: &Picture, colour: bool) -> Self {
        let rows = picture.rows();
        let has_numbers = rows.iter().flatten().any(|it| matches!(it, Square::Tile(_)));
        let width = if has_numbers { 3 } else { 1 };
        let places = |row: usize| (0..rows[row].len()).map(move |column| (row, column));
        let has_wall = |(row, column), edge| picture.has_wall(row, column, edge);
        let has_gaps = (0..rows.len())
            .flat_map(places)
            .any(|at| has_wall(at, Edge::Right) || has_wall(at, Edge::Bottom));
        let gap = |is_wall| {
            if is_wall {
                "|"
            } else if has_gaps {
                " "
            } else {
                ""
            }
        };
        let paint = |(row, column): (usize, usize)| {
            let (square, is_goal) = (rows[row][column], picture.is_goal(row, column));
            let text =
                if is_goal && square == Square::Floor { "+".into() } else { square.to_string() };
            let style = match colour {
                true if is_goal => style(square).underline(),
                true => style(square),
                false => Style::new(),
            };
            format!("{style}{text:>width$}{style:#}{}", gap(has_wall((row, column), Edge::Right)))
        };
        let below = |at| if has_wall(at, Edge::Bottom) { "-" } else { " " }.repeat(width) + " ";
        let mut lines = vec![Line { width: caption.chars().count(), text: caption }];
        for (row, squares) in rows.iter().enumerate() {
            let width = squares.len() * (width + gap(false).len());
            lines.push(Line { text: places(row).map(paint).collect(), width });
            lines.extend(has_gaps.then(|| Line { text: places(row).map(below).collect(), width }));
        }
        Self { width: lines.iter().map(|line| line.width).max().unwrap_or(0), lines }
    }
}

fn style(square: Square) -> Style {
    match square {
        Square::Wall | Square::Floor => Style::new().dimmed(),
        Square::Ball(_, colour) | Square::Block(_, colour) => ansi(colour).on_default().bold(),
        _ => Style::new().bold(),
    }
}

fn ansi(colour: Colour) -> AnsiColor {
    match colour {
        Colour::Red => AnsiColor::Red,
        Colour::Blue => AnsiColor::Blue,
        Colour::Green => AnsiColor::Green,
        Colour::Yellow => AnsiColor::Yellow,
        Colour::Magenta => AnsiColor::Magenta,
        Colour::Cyan => AnsiColor::Cyan,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walls_stand_between_squares_and_an_empty_goal_is_marked() {
        let picture = Picture::of_text("R.\n..")
            .with_wall(0, 0, Edge::Right)
            .with_wall(0, 1, Edge::Bottom)
            .with_goal(1, 1);
        let frame = Frame::new("start".into(), &picture, false);
        let lines = Vec::from_iter(frame.lines.iter().map(|line| line.text.trim_end()));
        assert_eq!(lines, ["start", "R|.", "  -", ". +", ""]);
    }
}
