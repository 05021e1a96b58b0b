//! The rules for two marbles, bent at one point.

use std::cell::Cell as Flag;
use std::hash::{Hash, Hasher};

use marble_escape::{Board, Cell, Colour, Position, Tilt};
use state_search::SearchProblem;

/// Either forbids something that a solution may need, or allows something tempting.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Bend {
    BothFallingWins { leader: Colour },
    BlueMayFall,
    BlueEndsSearch,
    RollsOverHole(Colour),
    ShareCell,
    SwapOrder,
    MovesFirst(Colour),
    NoCollision { leader: Colour, tilt: Tilt },
    MustMove(Colour),
    NeverReturns(Colour),
}

impl Bend {
    /// The situation that it is about.
    pub(super) fn describe(self) -> String {
        let names = |colour| if colour == Colour::Red { ("red", "blue") } else { ("blue", "red") };
        let about = |colour, text: &str| {
            let (one, other) = names(colour);
            text.replace("ONE", one).replace("OTHER", other)
        };
        match self {
            Self::BothFallingWins { leader } => about(leader, "OTHER follows ONE into the hole"),
            Self::BlueMayFall => "red could get out sooner if blue were allowed to fall".into(),
            Self::BlueEndsSearch => "blue falls on one line of play, but another wins".into(),
            Self::RollsOverHole(colour) => about(colour, "ONE meets the hole in mid-roll"),
            Self::ShareCell => "it matters that the marbles cannot share a cell".into(),
            Self::SwapOrder => "it matters which marble is in front after they collide".into(),
            Self::MovesFirst(colour) => about(colour, "ONE rolls behind OTHER, which rolls too"),
            Self::NoCollision { leader, tilt } => {
                about(leader, &format!("ONE must stop OTHER in a tilt {tilt}"))
            }
            Self::MustMove(colour) => about(colour, "needs a tilt in which ONE stays put"),
            Self::NeverReturns(colour) => {
                about(colour, "ONE comes back to a cell, with OTHER somewhere else")
            }
        }
    }
}

/// `None` for a marble that has fallen.
type Spot = Option<Position>;

#[derive(Clone, Copy)]
pub(super) struct Marbles {
    red: Spot,
    blue: Spot,
    /// All that the search remembers of the position.
    key: [Spot; 2],
}

impl PartialEq for Marbles {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Marbles {}

impl Hash for Marbles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

pub(super) struct Bent<'a> {
    board: &'a Board,
    bend: Option<Bend>,
    blue_fell: Flag<bool>,
}

impl SearchProblem for Bent<'_> {
    type State = Marbles;
    type Move = Tilt;

    fn start(&self) -> Marbles {
        let first = |colour| self.board.marbles(colour).next();
        self.state(first(Colour::Red), first(Colour::Blue))
    }

    fn is_goal(&self, marbles: &Marbles) -> bool {
        marbles.red.is_none()
    }

    fn successors(&self, from: &Marbles, _: Option<Tilt>, mut visit: impl FnMut(Tilt, Marbles)) {
        for tilt in Tilt::ALL {
            if let Some(next) = self.tilt(from, tilt) {
                visit(tilt, next);
            }
        }
    }
}

impl<'a> Bent<'a> {
    pub(super) fn new(board: &'a Board, bend: Option<Bend>) -> Self {
        Self { board, bend, blue_fell: Flag::new(false) }
    }

    pub(super) fn was_given_up(&self) -> bool {
        self.has(Bend::BlueEndsSearch) && self.blue_fell.get()
    }

    fn has(&self, bend: Bend) -> bool {
        self.bend == Some(bend)
    }

    fn state(&self, red: Spot, blue: Spot) -> Marbles {
        let key = match self.bend {
            Some(Bend::NeverReturns(Colour::Red)) => [red, None],
            Some(Bend::NeverReturns(Colour::Blue)) if red.is_some() => [blue, None],
            _ => [red, blue],
        };
        Marbles { red, blue, key }
    }

    fn tilt(&self, from: &Marbles, tilt: Tilt) -> Option<Marbles> {
        let is_red_ahead = match tilt {
            Tilt::Up | Tilt::Left => order(from.red) < order(from.blue),
            Tilt::Down | Tilt::Right => order(from.red) > order(from.blue),
        };
        let leader = if is_red_ahead { Colour::Red } else { Colour::Blue };
        let first = if let Some(Bend::MovesFirst(colour)) = self.bend { colour } else { leader };
        let roll = |colour, spot, blocker: Spot| {
            self.roll(colour, spot, tilt, blocker.filter(|_| !self.has(Bend::ShareCell)))
        };
        let (mut red, mut blue) = (from.red, from.blue);
        if first == Colour::Red {
            red = roll(Colour::Red, red, blue);
            blue = roll(Colour::Blue, blue, red);
        } else {
            blue = roll(Colour::Blue, blue, red);
            red = roll(Colour::Red, red, blue);
        }
        let touch =
            |back: Spot, front: Spot| back.is_some() && back.map(|it| next(it, tilt)) == front;
        let collide = touch(red, blue) || touch(blue, red);
        self.blue_fell.set(self.blue_fell.get() || blue.is_none() && red.is_some());
        let is_allowed = match self.bend {
            Some(Bend::BothFallingWins { leader: it }) if it == leader && red.is_none() => true,
            Some(Bend::BlueMayFall) => red.is_some() || from.blue.is_none() || blue.is_some(),
            _ if blue.is_none() => false,
            Some(Bend::MustMove(Colour::Red)) => red != from.red,
            Some(Bend::MustMove(Colour::Blue)) => blue != from.blue,
            _ => !(collide && self.has(Bend::NoCollision { leader, tilt })),
        };
        if collide && self.has(Bend::SwapOrder) {
            (red, blue) = (blue, red);
        }
        is_allowed.then(|| self.state(red, blue))
    }

    fn roll(&self, colour: Colour, spot: Spot, tilt: Tilt, blocker: Spot) -> Spot {
        let mut at = spot?;
        let is_hole = |at| self.board.cell(at) == Cell::Hole;
        while self.board.cell(next(at, tilt)) != Cell::Wall && Some(next(at, tilt)) != blocker {
            at = next(at, tilt);
            if is_hole(at) && !self.has(Bend::RollsOverHole(colour)) {
                break;
            }
        }
        (!is_hole(at)).then_some(at)
    }
}

fn order(spot: Spot) -> Option<usize> {
    spot.map(|at| at.row + at.column)
}

fn next(Position { row, column }: Position, tilt: Tilt) -> Position {
    match tilt {
        Tilt::Up => Position { row: row - 1, column },
        Tilt::Down => Position { row: row + 1, column },
        Tilt::Left => Position { row, column: column - 1 },
        Tilt::Right => Position { row, column: column + 1 },
    }
}
