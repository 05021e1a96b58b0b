//! Numbered marbles on a board with thin walls. Tilt it until marble `1` has fallen into hole `a`,
//! `2` into `b`, and so on. A marble in another's hole loses; a filled hole is floor.
//!
//! ```sh
//! cargo run --example numbered-marbles -- solve --show boards.txt
//! ```

use puzzle_kit::{Direction, Fate, Grid, GridRules, OnGrid, Piece, Pieces};

struct NumberedMarbles;

impl GridRules for NumberedMarbles {
    const NAME: &'static str = "numbered-marbles";
    const EXAMPLE: &'static str = "+-+-+-+\n|1 . b|\n+ +-+ +\n|a . 2|\n+-+-+-+";
    const FLOOR: &'static str = ".#abcdefghi";
    const PIECES: &'static str = "123456789";
    const HAS_THIN_WALLS: bool = true;

    type Move = Direction;

    fn moves(floor: &Grid, marbles: &Pieces) -> Vec<(Direction, Pieces)> {
        let fate = |left: &Pieces, marble: Piece| match owner(floor[marble.point]) {
            Some(owner) if owner == marble.symbol => Fate::Falls,
            Some(owner) if left.find(owner).next().is_some() => Fate::Loses,
            _ => Fate::Rolls,
        };
        let tilt = |way| Some((way, marbles.tilted_with(floor, way, fate)?));
        Direction::ALL.into_iter().filter_map(tilt).collect()
    }

    fn is_won(_: &Grid, marbles: &Pieces) -> bool {
        marbles.iter().next().is_none()
    }
}

/// The marble whose hole `cell` is, if it is one.
fn owner(cell: char) -> Option<char> {
    ('a'..='i').zip('1'..='9').find(|&(hole, _)| hole == cell).map(|(_, marble)| marble)
}

fn main() -> std::process::ExitCode {
    slide_cli::App::new("numbered-marbles").puzzle::<OnGrid<NumberedMarbles>>().run()
}
