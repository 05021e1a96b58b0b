//! Random boards, and small changes to them.

use std::sync::Arc;

use puzzle_kit::{Direction, Grid, Pieces, Point, Rng, Size};

use crate::Board;
use crate::board::{FLOOR, ICE, Rink, WALL};

/// The piece that has a goal, and two helpers.
const PIECES: &str = "Aoo";

/// `size` has room for the pieces. The goal is where a random game leaves the first.
pub(crate) fn board(size: Size, rng: &mut Rng) -> Board {
    let walls = WALL.to_string().repeat(size.cells() * (5 + rng.below(15)) / 100);
    let picture = rng.scatter(size, ICE, &(PIECES.to_owned() + &walls));
    let floor = picture.map(|it| if it == WALL { WALL } else { ICE });
    let goal = Grid::filled(size, ICE);
    let rink = Rink { floor, fences: None, is_edge_open: false, goal, is_goal_anywhere: false };
    let mut board = Board { rink: Arc::new(rink), pieces: Pieces::of(&picture, FLOOR) };
    let first = (0..rng.below(40)).fold(board.clone(), |it, _| slid(it, rng)).pieces.all()[0];
    Arc::make_mut(&mut board.rink).goal[first.point] = first.symbol;
    board
}

/// Slides a piece, moves one anywhere, or adds or removes a wall.
pub(crate) fn neighbour(board: &Board, rng: &mut Rng) -> Board {
    let Size { rows, columns } = board.rink.floor.size();
    let (mut board, point) = (board.clone(), Point::new(rng.below(rows), rng.below(columns)));
    let is_goal = !board.rink.is_goal_anywhere && board.rink.goal[point] != ICE;
    if is_goal || board.pieces.at(point).is_some() || rng.one_in(4) {
        return slid(board, rng);
    } else if board.rink.floor[point] == ICE && rng.one_in(3) {
        board.pieces = board.pieces.moved(any_piece(&board, rng), point);
    } else {
        let cell = &mut Arc::make_mut(&mut board.rink).floor[point];
        *cell = if *cell == WALL { ICE } else { WALL };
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
