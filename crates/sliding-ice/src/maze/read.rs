//! Reading a maze into a byte for each cell. A small one in a rarer form comes from a `Grid`.

use std::sync::Arc;

use puzzle_kit::{Grid, Input, Line, Notation, ReadError, Size, is_separator};

use super::{MAX_SIDE, Rule, START, TARGET};
use crate::floor::{Floor, GROUND, ICE, WALL};
use crate::read::{FORMAT, HEADINGS, refuse_stray_rule};
use crate::{Board, board};

pub(crate) const HOW_TO_WRITE: &str = "a maze has one start (S or R), one target (G, F or E), and \
    otherwise only ice (.), ground (~) and rocks (#, 0, D, X or *); any other picture has at most \
    32 rows and columns, and a line `goal` or `goal anywhere` after it";

/// What `symbol` stands for, or 0.
fn cell(symbol: u8) -> u8 {
    // A table, since a `match` would be mispredicted at every rock.
    const CELLS: [u8; 256] = {
        let (mut cells, mut symbol) = ([0; 256], 0);
        while symbol < cells.len() {
            cells[symbol] = match symbol as u8 {
                b'S' | b'R' => START,
                b'G' | b'F' | b'E' => TARGET,
                b'#' | b'0' | b'D' | b'X' | b'*' => WALL as u8,
                same @ (b'.' | b'~') => same,
                _ => 0,
            };
            symbol += 1;
        }
        cells
    };
    CELLS[usize::from(symbol)]
}

/// The bytes of `text`, if each stands for a cell.
fn cells(text: &str) -> Option<Vec<u8>> {
    text.bytes().all(|symbol| cell(symbol) != 0).then(|| text.into())
}

/// The rule of those who write mazes with just these symbols, if it is known.
fn customary_rule(symbols: &[u8]) -> Option<Rule> {
    let has_only = |letters: &[u8]| symbols.iter().all(|it| letters.contains(it));
    if has_only(b".~0SF") && symbols.contains(&b'F') {
        Some(Rule::Pass)
    } else {
        has_only(b".~DRG").then_some(Rule::Stop)
    }
}

/// The rows in `text`: a bare one, one whose cells stand apart, or a list of either.
fn rows(text: &str) -> Option<Vec<Vec<u8>>> {
    if let Some(row) = cells(text) {
        return Some(vec![row]);
    }
    let mut rows = Vec::new();
    for list in text.split([']', '}', ')', '/', ';']) {
        let items = list.split(|it| it != ' ' && is_separator(it)).map(str::trim);
        let items = Vec::from_iter(items.filter(|item| !item.is_empty()));
        if items.iter().flat_map(|item| item.split(' ')).all(|word| word.len() == 1) {
            rows.push(cells(&items.concat().replace(' ', ""))?);
        } else {
            rows.extend(items.into_iter().map(cells).collect::<Option<Vec<_>>>()?);
        }
    }
    rows.retain(|row| !row.is_empty());
    Some(rows)
}

/// A bullet or a label comes off only if the line is no row as it stands.
fn rows_of(line: &Line) -> Option<Vec<Vec<u8>>> {
    let whole = Some(line.raw().trim()).filter(|it| !it.is_empty())?;
    let of_body =
        || rows(Some(line.body()).filter(|it| !it.is_empty())?).filter(|it| !it.is_empty());
    if line.quoted_rows().is_some() { of_body() } else { rows(whole).or_else(of_body) }
}

/// Whether `line` is a whole maze, as a list of strings is.
pub(crate) fn is_list(line: &Line) -> bool {
    rows_of(line).is_some_and(|rows| rows.len() > 1)
}

/// `9 11`, `9,11` or `9x11`
pub(crate) fn stated_size(line: &Line) -> Option<Size> {
    let (rows, columns) = line.text().split_once([' ', ',', 'x'])?;
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    Some(Size::new(side(rows)?, side(columns)?))
}

/// Takes the next line if it is a size.
fn take_size(input: &mut Input) -> Option<(Size, Line<'static>)> {
    let line = input.peek().ok()??;
    let stated = (stated_size(&line)?, line.into_owned());
    input.advance();
    Some(stated)
}

/// Whether the next lines are a maze, or too large to be anything else.
pub(crate) fn comes_next(input: &mut Input) -> bool {
    let is_maze = |input: &mut Input| {
        take_size(input);
        let mut draft = Draft::new();
        while let Ok(has_more) = draft.take_line(input)
            && !draft.is_large()
        {
            if !has_more {
                return draft.end(input, None).is_ok();
            }
        }
        draft.is_large()
    };
    input.rehearse(is_maze) == Some(true)
}

/// `rule` holds unless the maze states its own.
pub(crate) fn read(input: &mut Input, rule: Option<Rule>) -> Result<Board, ReadError> {
    let (stated, mut draft) = (take_size(input), Draft::new());
    while draft.take_line(input)? {}
    let (size, maze) = (draft.floor.size, draft.end(input, rule)?);
    match stated {
        // Some judges give the width first.
        Some((stated, line)) if stated != size && stated != Size::new(size.columns, size.rows) => {
            Err(line.error(format!("this line says {stated}, but the maze is {size}")))
        }
        _ => Ok(maze),
    }
}

/// The lines straight after a maze.
#[derive(Default)]
pub(crate) struct Remarks {
    rule: Option<Rule>,
    /// What the piece hides.
    under: Option<char>,
    pub(crate) last_line: Option<Line<'static>>,
}

impl Remarks {
    pub(crate) fn read(input: &mut Input) -> Self {
        let mut remarks = Self::default();
        while let Ok(Some(line)) = input.peek() {
            let (mut text, line) = (line.text().to_lowercase(), line.into_owned());
            // A field of JSON has its value on a line of its own.
            let below = line.is_goal_label().then(|| input.peek_further(1)).flatten();
            let value = ["stop", "pass"]
                .into_iter()
                .find(|it| below.as_ref().is_some_and(|line| line.text() == *it));
            if let Some(value) = value {
                text = format!("goal {value}");
            }
            match Vec::from_iter(text.split([':', ' ']).filter(|word| !word.is_empty()))[..] {
                ["goal", "stop"] if remarks.rule.is_none() => remarks.rule = Some(Rule::Stop),
                ["goal", "pass"] if remarks.rule.is_none() => remarks.rule = Some(Rule::Pass),
                ["s", "on", "g"] => remarks.under = Some(TARGET.into()),
                ["s", "on", "~"] => remarks.under = Some(GROUND),
                _ => break,
            }
            remarks.last_line = Some(line);
            input.advance();
            if value.is_some() {
                _ = input.next_line();
            }
        }
        remarks
    }
}

/// The rows so far, with their symbols as the file has them.
pub(crate) struct Draft {
    floor: Floor,
    first_line: Option<Line<'static>>,
    /// Whether the rows were a whole list, to which no later line can belong.
    is_closed: bool,
}

impl Draft {
    fn new() -> Self {
        Self {
            floor: Floor { size: Size::new(0, 0), cells: Vec::new() },
            first_line: None,
            is_closed: false,
        }
    }

    pub(crate) fn of(picture: &Grid) -> Option<Self> {
        let cells = cells(&String::from_iter(picture.symbols()))?;
        let first_line = picture.lines().first().cloned();
        Some(Self { floor: Floor { size: picture.size(), cells }, first_line, is_closed: false })
    }

    /// One long line of rocks may be an ornament.
    fn is_large(&self) -> bool {
        let Floor { size: Size { rows, columns }, cells } = &self.floor;
        let is_picture = *rows > 1 || *columns > MAX_SIDE || cells.contains(&(ICE as u8));
        is_picture && *rows.max(columns) > board::MAX_SIDE
    }

    /// Takes the next line, if it has rows of a maze.
    fn take_line(&mut self, input: &mut Input) -> Result<bool, ReadError> {
        if self.is_closed {
            return Ok(false);
        }
        let Some(line) = input.peek()? else { return Ok(false) };
        let Some(rows) = rows_of(&line) else { return Ok(false) };
        self.is_closed = self.floor.size.rows == 0 && line.quoted_rows().is_some();
        let Floor { size, cells } = &mut self.floor;
        for row in rows {
            if size.rows == 0 {
                (size.columns, self.first_line) = (row.len(), Some(line.clone().into_owned()));
            }
            if row.len() > MAX_SIDE || size.rows == MAX_SIDE {
                let cause = format!("a maze has at most {MAX_SIDE} rows and {MAX_SIDE} columns");
                return Err(line.error(cause));
            } else if row.len() != size.columns {
                let (own, first) = (row.len(), size.columns);
                return Err(
                    line.error(format!("this row has {own} cells, but the first has {first}"))
                );
            }
            cells.extend(row);
            size.rows += 1;
        }
        input.advance();
        Ok(true)
    }

    /// Reads what follows the last row.
    fn end(self, input: &mut Input, rule: Option<Rule>) -> Result<Board, ReadError> {
        let remarks = Remarks::read(input);
        let is_row =
            |line: &Line| !self.is_closed && FORMAT.begins(line) && stated_size(line).is_none();
        if let Some(line) =
            input.look_past().filter(|it| is_row(it) && !it.text().starts_with("```"))
        {
            let is_odd = |it: char| !is_separator(it) && cells(&it.to_string()).is_none();
            let odd = line.text().find(is_odd).unwrap_or(0);
            return Err(line.error_at(&line.text()[odd..], format!("unknown cell; {HOW_TO_WRITE}")));
        }
        if let Some((_, line)) = FORMAT.heading(input, HEADINGS)? {
            return Err(line.error(format!("a maze has no such line; {HOW_TO_WRITE}")));
        }
        refuse_stray_rule(input)?;
        self.into_maze(&remarks, rule)
    }

    pub(crate) fn into_maze(
        mut self,
        remarks: &Remarks,
        rule: Option<Rule>,
    ) -> Result<Board, ReadError> {
        let find = |symbol| {
            let places = self.floor.cells.iter().enumerate().filter(|&(_, &it)| cell(it) == symbol);
            Vec::from_iter(places.map(|(nth, _)| self.floor.point(nth)).take(2))
        };
        let (starts, mut targets) = (find(START), find(TARGET));
        targets.extend(starts.first().filter(|_| remarks.under == Some(TARGET.into())));
        let fault = match (&starts[..], &targets[..]) {
            (&[start], &[target]) => {
                let rule = remarks.rule.or(rule).or_else(|| customary_rule(&self.floor.cells));
                let letter = if start == target { TARGET.into() } else { self.floor.at(target) };
                self.floor.cells.iter_mut().for_each(|symbol| *symbol = cell(*symbol));
                self.floor.set(target, ICE);
                self.floor.set(start, remarks.under.filter(|&it| it == GROUND).unwrap_or(ICE));
                let mut maze = super::board(self.floor, start, target, rule.unwrap_or(Rule::Stop));
                let is_doubtful = rule.is_none() && super::rule(&maze) == Rule::Stop;
                Arc::make_mut(&mut maze.rink).doubtful_target = is_doubtful.then_some(letter);
                return Ok(maze);
            }
            ([], _) => "no start".into(),
            (_, []) => "no target".into(),
            ([one, other], _) => format!("two starts, at {one} and {other}"),
            (_, two) => format!("two targets, at {} and {}", two[0], two[1]),
        };
        let cause =
            format!("no line `goal` follows this picture, and it has {fault}; {HOW_TO_WRITE}");
        Err(match &self.first_line {
            Some(line) => line.error(cause),
            None => Grid::empty(self.floor.size).error(cause),
        })
    }
}
