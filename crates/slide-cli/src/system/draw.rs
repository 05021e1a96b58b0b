//! Boards on a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use puzzle_kit::{Colour, Picture, Puzzle, Square, Step};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

/// Draws `start` and the board after each step, side by side as far as they fit.
pub(crate) fn game<P: Puzzle>(
    puzzle: &P,
    start: &P::Board,
    steps: &[Step<P::Board>],
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let after = (1..).zip(steps).map(|(nth, it)| (format!("{nth}. {}", it.name), &it.board));
    let mut strip: Vec<Frame> = Vec::new();
    for (caption, board) in [("start".to_owned(), start)].into_iter().chain(after) {
        let frame = Frame::new(caption, &puzzle.draw(board), colour);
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
    fn new(caption: String, picture: &Picture, colour: bool) -> Self {
        let has_numbers = picture.rows().iter().flatten().any(|it| matches!(it, Square::Tile(_)));
        let width = if has_numbers { 3 } else { 1 };
        let paint = |square: &Square| {
            let style = if colour { style(*square) } else { Style::new() };
            format!("{style}{square:>width$}{style:#}")
        };
        let mut lines = vec![Line { width: caption.chars().count(), text: caption }];
        for row in picture.rows() {
            lines.push(Line { text: row.iter().map(paint).collect(), width: row.len() * width });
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
