//! Random boards, and small changes to them.

use std::sync::Arc;

use puzzle_kit::{Direction, Piece, Pieces, Point, Rng, Size};

use crate::board::Rink;
use crate::floor::{FLOOR, Floor, ICE, WALL};
use crate::{Board, maze};

/// The piece that has a goal, and two helpers.
const PIECES: &str = "Aoo";

/// `size` has room for the pieces. The goal is where a random game leaves the first.
pub(crate) fn board(size: Size, rng: &mut Rng) -> Board {
    let walls = WALL.to_string().repeat(size.cells() * (5 + rng.below(15)) / 100);
    let picture = rng.scatter(size, ICE, &(PIECES.to_owned() + &walls));
    let rink = Arc::new(Rink::new(Floor::of(&picture), Pieces::from_iter([])));
    let mut board = Board { rink, pieces: Pieces::of(&picture, FLOOR) };
    let first = first_after(&board, rng.below(40), rng);
    Arc::make_mut(&mut board.rink).goal = Pieces::from_iter([first]);
    board
}

/// Its target is where a random game leaves the piece.
pub(crate) fn maze(size: Size, rule: maze::Rule, rng: &mut Rng) -> Board {
    let percent = 5 + rng.below(15);
    let cell = |_| if rng.below(100) < percent { WALL } else { ICE } as u8;
    let mut floor = Floor { size, cells: (0..size.cells()).map(cell).collect() };
    let start = floor.point(rng.below(size.cells()));
    floor.set(start, ICE);
    let game = maze::board(floor, start, start, maze::Rule::Stop);
    let target = first_after(&game, rng.below(40 + size.cells() / 16), rng).point;
    maze::board(Arc::unwrap_or_clone(game.rink).floor, start, target, rule)
}

fn first_after(board: &Board, slides: usize, rng: &mut Rng) -> Piece {
    (0..slides).fold(board.clone(), |it, _| slid(it, rng)).pieces.all()[0]
}

/// Slides a piece, moves one anywhere, or adds or removes a wall.
pub(crate) fn neighbour(board: &Board, rng: &mut Rng) -> Board {
    let Size { rows, columns } = board.rink.floor.size;
    let (mut board, point) = (board.clone(), Point::new(rng.below(rows), rng.below(columns)));
    if board.rink.is_target(point) || board.pieces.at(point).is_some() || rng.one_in(4) {
        return slid(board, rng);
    } else if board.rink.floor.at(point) == ICE && rng.one_in(3) {
        board.pieces = board.pieces.moved(any_piece(&board, rng), point);
    } else {
        let floor = &mut Arc::make_mut(&mut board.rink).floor;
        floor.set(point, if floor.at(point) == WALL { ICE } else { WALL });
    }
    board
}

fn slid(board: Board, rng: &mut Rng) -> Board {
    let (from, direction) = (any_piece(&board, rng), Direction::ALL[rng.below(4)]);
    board.slid(from, direction).map_or(board, |(_, after)| after)
}

fn any_piece(board: &Board, rng: &mut Rng) -> Point {
    let pieces = &board.pieces.all();
    pieces[rng.below(pieces.len())].point
}
