//! Boards on which common mistakes change the answer.
//!
//! Each round finds a board for every situation. It hands them out greedily: first the one that
//! shows the most situations not yet shown in the round.

use std::cmp::Reverse;

use marble_escape::{Board, MarbleEscape};
use puzzle_kit::{Puzzle, Rng, Settings, Size};

use super::situation::{Situation, Study};
use crate::Problem;

const MAX_SIDE: usize = 10;
const CLIMBS: usize = 24;
const STEPS_PER_CLIMB: usize = 250;

/// An endless supply of boards.
pub(super) struct TestCases {
    problem: Problem,
    rng: Rng,
    round: Vec<Candidate>,
}

struct Candidate {
    board: Board,
    /// The board's situations that no earlier board of the round has shown.
    fresh: Vec<Situation>,
}

impl TestCases {
    pub(super) fn new(problem: Problem, rng: Rng) -> Self {
        Self { problem, rng, round: Vec::new() }
    }
}

impl Iterator for TestCases {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let Self { problem, rng, round } = self;
        while round.is_empty() {
            let boards = Situation::all().filter_map(|it| find(it, *problem, usize::MAX, rng));
            round.extend(boards.map(|board| {
                let study = Study::new(&board, *problem);
                Candidate { fresh: Situation::all().filter(|&it| study.shows(it)).collect(), board }
            }));
        }
        let best = (0..round.len()).min_by_key(|&place| Reverse(round[place].fresh.len()))?;
        let chosen = round.remove(best);
        round.iter_mut().for_each(|other| other.fresh.retain(|it| !chosen.fresh.contains(it)));
        Some(chosen.board)
    }
}

/// A board of at most `max_cells` that shows `situation`.
pub(super) fn find(
    situation: Situation,
    problem: Problem,
    max_cells: usize,
    rng: &mut Rng,
) -> Option<Board> {
    // The largest boards are listed several times, since they overrun arrays.
    let sides = || (3..=MAX_SIDE).chain([MAX_SIDE; 2]);
    let sizes = sides().flat_map(|rows| sides().map(move |columns| Size::new(rows, columns)));
    let puzzles: Vec<_> = sizes
        .filter(|size| size.cells() <= max_cells)
        .filter_map(|size| MarbleEscape::new(&Settings::new().with_size(size)).ok())
        .collect();
    (0..CLIMBS).find_map(|_| {
        let puzzle = rng.pick(&puzzles)?;
        let length = situation.length().unwrap_or_else(|| 2 + rng.below(10));
        let (mut board, mut gap) = (puzzle.random(rng), usize::MAX);
        for _ in 0..STEPS_PER_CLIMB {
            let next = puzzle.mutate(&board, rng);
            let study = Study::new(&next, problem);
            if study.shows(situation) {
                return Some(next);
            }
            let next_gap = study.shortest.map_or(usize::MAX, |tilts| tilts.abs_diff(length));
            if next_gap <= gap {
                (board, gap) = (next, next_gap);
            }
        }
        None
    })
}
