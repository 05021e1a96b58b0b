//! What can be special about a board.
//!
//! A board on which the marbles merely collide tells little. It is a good test only if the *output*
//! changes when that situation is handled in some other way. So most situations are tested by
//! solving the board again, with the rules bent at that one point.

use marble_escape::{Board, Colour, Tilt};
use state_search::{Bfs, Limits, Strategy, explore};

use super::bent::{Bend, Bent};
use crate::Problem;

const COLOURS: [Colour; 2] = [Colour::Red, Colour::Blue];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Situation {
    /// The output depends on this point of the rules.
    Turns(Bend),
    Length(usize),
    /// Far more tilts than the limit of ten.
    Deep,
    Unsolvable,
    /// Nearly as long as the limit, with many positions to get lost in.
    Maze,
    Tall,
    Wide,
}

impl Situation {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let of_colour = |colour| {
            let collisions = Tilt::ALL.map(|tilt| Bend::NoCollision { leader: colour, tilt });
            let others = [
                Bend::BothFallingWins { leader: colour },
                Bend::MovesFirst(colour),
                Bend::RollsOverHole(colour),
                Bend::MustMove(colour),
                Bend::NeverReturns(colour),
            ];
            others.into_iter().chain(collisions)
        };
        let bends = [Bend::BlueMayFall, Bend::BlueEndsSearch, Bend::ShareCell, Bend::SwapOrder];
        let facts = [Self::Deep, Self::Unsolvable, Self::Maze, Self::Tall, Self::Wide];
        let bends = COLOURS.into_iter().flat_map(of_colour).chain(bends).map(Self::Turns);
        [11, 10, 1].map(Self::Length).into_iter().chain(bends).chain(facts)
    }

    /// The length to steer towards when looking for it, if any.
    pub(super) fn length(self) -> Option<usize> {
        match self {
            Self::Length(tilts) => Some(tilts),
            Self::Deep => Some(20),
            Self::Maze => Some(10),
            _ => None,
        }
    }

    pub(super) fn describe(self, study: &Study) -> String {
        match self {
            Self::Turns(bend) => bend.describe(),
            Self::Length(1) => "one tilt is enough".into(),
            Self::Length(_) | Self::Deep => {
                format!("needs exactly {} tilts", study.shortest.unwrap_or_default())
            }
            Self::Unsolvable => "no number of tilts is enough".into(),
            Self::Maze => "many positions can be reached by both short and long ways".into(),
            Self::Tall => "has more rows than columns".into(),
            Self::Wide => "has more columns than rows".into(),
        }
    }
}

/// A board and its true length.
pub(super) struct Study<'a> {
    board: &'a Board,
    problem: Problem,
    pub(super) shortest: Option<usize>,
}

impl<'a> Study<'a> {
    pub(super) fn new(board: &'a Board, problem: Problem) -> Self {
        Self { board, problem, shortest: shortest(board, None) }
    }

    pub(super) fn shows(&self, situation: Situation) -> bool {
        let (size, shortest) = (self.board.size(), self.shortest);
        let is_short = matches!(shortest, Some(2..=10));
        match situation {
            Situation::Turns(bend) => self.verdict(bend) != self.problem.verdict(shortest),
            Situation::Length(tilts) => shortest == Some(tilts),
            Situation::Deep => shortest >= situation.length(),
            Situation::Unsolvable => shortest.is_none(),
            Situation::Maze => {
                let limits = Limits::new().with_max_moves(10);
                matches!(shortest, Some(9 | 10))
                    && explore(&Bent::new(self.board, None), &limits).states() >= 70
            }
            Situation::Tall => is_short && size.rows > size.columns,
            Situation::Wide => is_short && size.rows < size.columns,
        }
    }

    /// The situations shown that could be why a program printed `verdict`: the plain facts that
    /// are rare, and the bends that give that same verdict. Failing those, all that are shown.
    pub(super) fn suspects(&self, verdict: Option<isize>) -> Vec<Situation> {
        let shown: Vec<_> = Situation::all().filter(|&it| self.shows(it)).collect();
        let explains = |situation: &Situation| match *situation {
            Situation::Turns(bend) => Some(self.verdict(bend)) == verdict,
            Situation::Length(10..) | Situation::Deep => true,
            _ => false,
        };
        let likely: Vec<_> = shown.iter().copied().filter(explains).collect();
        if likely.is_empty() { shown } else { likely }
    }

    fn verdict(&self, bend: Bend) -> isize {
        self.problem.verdict(shortest(self.board, Some(bend)))
    }
}

fn shortest(board: &Board, bend: Option<Bend>) -> Option<usize> {
    let bent = Bent::new(board, bend);
    let length = Bfs::new().search(&bent, &Limits::new()).outcome.length();
    length.filter(|_| !bent.was_given_up())
}
