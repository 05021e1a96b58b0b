//! Sokoban twice: by the rules of `docs/new-puzzle.md`, and packed by hand.

use puzzle_kit::{Direction, Grid, GridRules, Pieces};
use state_search::SearchProblem;

/// Eight by eight, with four crates.
pub const LEVEL: &str =
    "########\n#+....+#\n#..#...#\n#.$.$..#\n#..@$#.#\n#.$....#\n#+....+#\n########";

/// The guide's rules.
pub struct Sokoban;

impl GridRules for Sokoban {
    const NAME: &'static str = "sokoban";
    const EXAMPLE: &'static str = "@...#\n.$#..\n....+";
    const FLOOR: &'static str = ".#+";
    const PIECES: &'static str = "@$";

    type Move = Direction;

    fn moves(floor: &Grid, pieces: &Pieces) -> Vec<(Direction, Pieces)> {
        let with_result = |way| Some((way, walk(floor, pieces, way)?));
        Direction::ALL.into_iter().filter_map(with_result).collect()
    }

    fn is_won(floor: &Grid, pieces: &Pieces) -> bool {
        pieces.find('$').all(|point| floor[point] == '+')
    }
}

/// The pieces after a step of the keeper, if that is allowed.
fn walk(floor: &Grid, pieces: &Pieces, way: Direction) -> Option<Pieces> {
    let ahead = |point| floor.step(point, way).filter(|&next| floor[next] != '#');
    let keeper = pieces.find('@').next()?;
    let next = ahead(keeper)?;
    if pieces.at(next).is_none() {
        return Some(pieces.moved(keeper, next));
    }
    let beyond = ahead(next).filter(|&point| pieces.at(point).is_none())?;
    Some(pieces.moved(next, beyond).moved(keeper, next))
}

/// [`LEVEL`], with a bit for each cell.
pub struct ByHand {
    walls: u64,
    marks: u64,
    start: Position,
}

/// A bit for the keeper, and one for each crate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    keeper: u64,
    crates: u64,
}

impl Default for ByHand {
    fn default() -> Self {
        let cells = || LEVEL.lines().flat_map(str::chars).enumerate();
        let all = |symbol| cells().map(|(cell, it)| u64::from(it == symbol) << cell).sum();
        Self {
            walls: all('#'),
            marks: all('+'),
            start: Position { keeper: all('@'), crates: all('$') },
        }
    }
}

impl SearchProblem for ByHand {
    type State = Position;
    type Move = Direction;

    fn start(&self) -> Position {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.crates == self.marks
    }

    #[inline]
    fn successors(
        &self,
        &Position { keeper, crates }: &Position,
        _: Option<Direction>,
        mut visit: impl FnMut(Direction, Position),
    ) {
        for (way, turn) in Direction::ALL.into_iter().zip([56, 8, 63, 1]) {
            let keeper = keeper.rotate_left(turn);
            let beyond = (keeper & crates).rotate_left(turn);
            if keeper & self.walls == 0 && beyond & (self.walls | crates) == 0 {
                visit(way, Position { keeper, crates: crates & !keeper | beyond });
            }
        }
    }
}
