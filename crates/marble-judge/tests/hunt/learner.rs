//! A solution as learners write it, which can be told to make one mistake.

use std::collections::{HashSet, VecDeque};

use marble_judge::Problem;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Mistake {
    Limit(usize),
    WinsBeforeBlueStops,
    RedPlugsHole,
    FallsOnlyWhereItStops,
    GivesUpWhenBlueFalls,
    PlaysOnAfterBlueFalls,
    SharesCell,
    BacksOffWrongOne,
    RedMovesFirst,
    BlueMovesFirst,
    RemembersOnlyRed,
    RemembersEachApart,
    SkipsWhenRedStays,
    DepthFirst,
    SwapsRowsAndColumns,
}

use Mistake::*;

impl Mistake {
    pub(crate) const ALL: [Self; 16] = [
        Limit(11),
        Limit(9),
        WinsBeforeBlueStops,
        RedPlugsHole,
        FallsOnlyWhereItStops,
        GivesUpWhenBlueFalls,
        PlaysOnAfterBlueFalls,
        SharesCell,
        BacksOffWrongOne,
        RedMovesFirst,
        BlueMovesFirst,
        RemembersOnlyRed,
        RemembersEachApart,
        SkipsWhenRedStays,
        DepthFirst,
        SwapsRowsAndColumns,
    ];
}

pub(crate) struct Learner {
    pub(crate) problem: Problem,
    pub(crate) mistake: Option<Mistake>,
    /// Varies the order in which tilts are tried.
    pub(crate) first_tilt: usize,
}

/// Cells, numbered row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    red: isize,
    blue: isize,
}

struct Game<'a> {
    cells: Vec<u8>,
    tilts: [(char, isize); 4],
    limit: usize,
    learner: &'a Learner,
}

impl Learner {
    pub(crate) fn answer(&self, input: &str) -> String {
        let rows: Vec<_> = input.lines().skip(1).collect();
        let width = rows[0].len() as isize;
        let mut cells = rows.concat().into_bytes();
        if self.mistake == Some(SwapsRowsAndColumns) {
            // The mild form, which does not crash: it sees only the square part of the board.
            let side = rows.len().min(width as usize) as isize;
            let outside =
                (0..).zip(&mut cells).filter(|(at, _)| (at / width).max(at % width) >= side);
            outside.for_each(|(_, cell)| *cell = b'#');
        }
        let mut tilts = [('L', -1), ('D', width), ('R', 1), ('U', -width)];
        tilts.swap(0, self.first_tilt / 4 % 4);
        tilts.rotate_left(self.first_tilt % 4);
        let limit = match (self.mistake, self.problem) {
            (Some(Limit(limit)), _) => limit,
            (_, Problem::Unlimited) => usize::MAX,
            _ => 10,
        };
        match (self.problem, Game { cells, tilts, limit, learner: self }.solve()) {
            (Problem::Possible, tilts) => format!("{}\n", u8::from(tilts.is_some())),
            (Problem::Tilts, Some(tilts)) => format!("{}\r\n{tilts} \r\n", tilts.len()),
            (_, Some(tilts)) => tilts.len().to_string(),
            (_, None) => "-1\n".into(),
        }
    }
}

impl Game<'_> {
    fn makes(&self, mistake: Mistake) -> bool {
        self.learner.mistake == Some(mistake)
    }

    fn is_hole(&self, at: isize) -> bool {
        self.cells[at as usize] == b'O'
    }

    fn solve(&self) -> Option<String> {
        let find = |marble| Some(self.cells.iter().position(|&cell| cell == marble)? as isize);
        let start = Pair { red: find(b'R')?, blue: find(b'B')? };
        let mut queue = VecDeque::from([(start, String::new())]);
        let (mut pairs, mut reds, mut blues) = (HashSet::new(), HashSet::new(), HashSet::new());
        let mut best: Option<String> = None;
        while let Some((from, path)) = queue.pop_front() {
            let is_new = [pairs.insert(from), reds.insert(from.red), blues.insert(from.blue)];
            let is_new = match self.learner.mistake {
                Some(RemembersOnlyRed) => is_new[1],
                Some(RemembersEachApart) => is_new[1] || is_new[2],
                _ => is_new[0],
            };
            if !is_new || path.len() >= best.as_ref().map_or(self.limit, String::len) {
                continue;
            }
            for (letter, step) in self.tilts {
                let (to, path) = (self.tilt(from, step), format!("{path}{letter}"));
                let (red_fell, blue_fell) = (self.is_hole(to.red), self.is_hole(to.blue));
                if red_fell && (!blue_fell || self.makes(WinsBeforeBlueStops)) {
                    best = Some(path);
                } else if blue_fell && self.makes(GivesUpWhenBlueFalls) && best.is_none() {
                    return None;
                } else if red_fell
                    || blue_fell && !self.makes(PlaysOnAfterBlueFalls)
                    || to.red == from.red && self.makes(SkipsWhenRedStays)
                {
                    continue;
                } else if self.makes(DepthFirst) {
                    queue.push_front((to, path));
                } else {
                    queue.push_back((to, path));
                }
            }
        }
        best
    }

    fn tilt(&self, from: Pair, step: isize) -> Pair {
        let roll = |start: isize, blocker: Option<isize>| {
            let mut at = start;
            let blocker = blocker.filter(|&other| !self.is_hole(other));
            while self.cells[(at + step) as usize] != b'#' && Some(at + step) != blocker {
                at += step;
                if self.is_hole(at) && !self.makes(FallsOnlyWhereItStops) {
                    break;
                }
            }
            at
        };
        if self.makes(RedMovesFirst) {
            let red = roll(from.red, Some(from.blue));
            return Pair { red, blue: roll(from.blue, Some(red)) };
        } else if self.makes(BlueMovesFirst) {
            let blue = roll(from.blue, Some(from.red));
            return Pair { red: roll(from.red, Some(blue)), blue };
        }
        let mut to = Pair { red: roll(from.red, None), blue: roll(from.blue, None) };
        let red_went_further = (to.red - from.red).abs() > (to.blue - from.blue).abs();
        let is_plugged = self.makes(RedPlugsHole) && !red_went_further;
        if to.red == to.blue && (!self.is_hole(to.red) || is_plugged) && !self.makes(SharesCell) {
            if red_went_further != self.makes(BacksOffWrongOne) {
                to.red -= step;
            } else {
                to.blue -= step;
            }
        }
        to
    }
}
