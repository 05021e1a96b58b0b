//! A user's own heuristic reaches every built-in puzzle, at every size.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use marble_escape::{Colour, ManyMarbles, MarbleEscape};
use puzzle_kit::{Heuristic, Problem, Puzzle, Roster, Runner, Settings, read_one};
use sliding_blocks::blocks::{Blocks, Shapes};
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::{RushHour, Traffic};
use sliding_tiles::{Manhattan, Tiles};
use state_search::{Limits, Reversible, SearchProblem, WithBound};

use crate::{BOARD, read};

/// `pieces` reads a state, as a real heuristic would, and tells how many pieces it has.
fn check<P: Puzzle, Q: Problem<Move = P::Move>>(
    text: &str,
    problem: fn(&P::Board) -> Q,
    pieces: fn(&Q, &Q::State) -> usize,
) {
    let asked: &AtomicU64 = Box::leak(Box::default());
    let heuristic = Heuristic::<P>::new::<(), _>("mine", move |board, _| {
        Some(WithBound::new(problem(board), move |problem, state| {
            asked.fetch_add(pieces(problem, state) as u64, Relaxed);
            Some(0)
        }))
    });
    let roster = Roster::new::<()>(&Settings::new()).unwrap().with_heuristic(heuristic);
    let board = read_one(roster.puzzle(), text).unwrap();
    let [built_in, own] = ["astar", "astar:heuristic=mine"].map(|text| {
        let entry = roster.entry(text).unwrap();
        Runner::new(roster.puzzle()).run(&board, &entry, &Limits::new()).unwrap()
    });
    assert_eq!((own.heuristic, own.report.cost), (Some("mine"), built_in.report.cost));
    assert!(own.report.cost.is_some() && asked.load(Relaxed) > 0);
}

#[test]
fn every_built_in_puzzle_takes_one() {
    check::<MarbleEscape, _>(
        BOARD,
        |board| ManyMarbles::without_bound(board, &Limits::new()).unwrap(),
        |problem, state| problem.marbles(state, Colour::Red).count(),
    );
    check::<Tiles, _>(
        "413726058",
        |board| Manhattan::<u128>::new(board).unwrap(),
        |problem, state| problem.tiles(state).count(),
    );
    for jam in [RushHour::EXAMPLE, &read("crates/slide-cli/tests/forms/rush-large-grid.txt")] {
        check::<RushHour, _>(jam, Traffic::of_any_size, |it, jam| it.vehicles(jam).count());
    }
    check::<Klotski, _>(
        "HBBI\nHJJI\nNAAO\nPAAQ\nR..S",
        |board| Shapes::of_any_size(&board.clone().into()),
        |problem, state| problem.pieces(state).count(),
    );
    check::<sliding_ice::Ice, _>(
        sliding_ice::Ice::EXAMPLE,
        |board| sliding_ice::Slides::new(board, &Limits::new()).unwrap(),
        |problem, state| problem.pieces(state).count(),
    );
    check::<Blocks, _>(Blocks::EXAMPLE, Shapes::of_any_size, |it, state| it.pieces(state).count());
}

#[test]
fn one_can_guide_both_sides_of_mm() {
    let heuristic = |name, uses_bound: bool| {
        Heuristic::<Tiles>::reversible::<(), _>(name, move |board, _| {
            let problem =
                WithBound::new(Manhattan::<u64>::new(board)?, |it, state| it.lower_bound(state));
            Some(problem.and_from_start(move |it, state| match uses_bound {
                true => it.lower_bound_from_start(state),
                false => Some(0),
            }))
        })
    };
    let roster = Roster::new::<()>(&Settings::new()).unwrap();
    let roster =
        roster.with_heuristic(heuristic("both", true)).with_heuristic(heuristic("one", false));
    let board = read_one(roster.puzzle(), "031542687").unwrap();
    let [both, one] = ["mm:heuristic=both", "mm:heuristic=one"].map(|text| {
        let entry = roster.entry(text).unwrap();
        Runner::new(roster.puzzle()).run(&board, &entry, &Limits::new()).unwrap().report
    });
    assert_eq!([both.cost, one.cost], [Some(22); 2]);
    assert!(both.stats.expanded < one.stats.expanded);
}
