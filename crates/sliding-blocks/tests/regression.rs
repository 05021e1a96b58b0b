//! Rush Hour backwards over sets, against BFS.

use puzzle_kit::{Entry, Puzzle, Replay, Rng, Runner, Settings, Size, read_one};
use sliding_blocks::rush_hour::{Board, RushHour};
use state_search::{Limits, MemoryBudget, Outcome, StopReason};

/// With a wall on about one empty cell in twelve.
fn random_board(side: usize, seed: u64) -> Board {
    let puzzle = RushHour::new(&Settings::new().with_size(Size::new(side, side))).unwrap();
    let mut rng = Rng::new(seed);
    let board =
        (0..rng.below(9)).fold(puzzle.random(&mut rng), |it, _| puzzle.mutate(&it, &mut rng));
    // The first empty cell stays, since a board with none is refused.
    let mut is_first = true;
    let walled = |cell| {
        if cell == '.' && !std::mem::take(&mut is_first) && rng.one_in(12) { '#' } else { cell }
    };
    let grid: String = board.to_string().lines().take(side).collect();
    read_one(&puzzle, &format!("{}\nred car: A", String::from_iter(grid.chars().map(walled))))
        .unwrap()
}

#[test]
fn it_agrees_with_bfs_on_random_boards() {
    let puzzle = RushHour::default();
    let [bfs, regression] = ["bfs", "regression"].map(|it| Entry::new(&puzzle, it).unwrap());
    let (mut runner, limits) = (Runner::new(&puzzle), Limits::new().with_max_nodes(2000));
    let (mut solved, mut unsolvable) = (0, 0);
    for seed in 0..800 {
        let board = random_board(4 + seed as usize % 4, seed);
        let expected = runner.run(&board, &bfs, &limits).unwrap().report.outcome;
        if expected.stop_reason().is_some() {
            continue;
        }
        let outcome = runner.run(&board, &regression, &Limits::new()).unwrap().report.outcome;
        assert_eq!(outcome.length(), expected.length(), "\n{board}");
        match outcome.moves() {
            Some(moves) => {
                assert!(Replay::of_solution(&puzzle, &board, moves).is_some(), "\n{board}");
                solved += u32::from(moves.len() > 4);
            }
            None => unsolvable += u32::from(outcome == Outcome::Unsolvable),
        }
    }
    assert!(solved > 10 && unsolvable > 100, "{solved} {unsolvable}");
}

#[test]
fn a_race_is_won_by_the_entry_that_can_finish_and_keeps_to_its_limits() {
    let puzzle = RushHour::default();
    let entries = ["bfs", "regression"].map(|it| Entry::new(&puzzle, it).unwrap());
    let board: Board = include_str!("open-jam.txt").parse().unwrap();
    let race = |limits| Runner::new(&puzzle).race(&board, entries.each_ref(), &limits).unwrap();

    for memory in [usize::MAX, 4 << 20] {
        let (winner, finding) = race(Limits::new().with_memory(MemoryBudget::new(memory)));
        assert!(winner == 1 && finding.report.outcome.length().is_some());
    }
    let (_, starved) = race(Limits::new().with_memory(MemoryBudget::new(100)));
    assert_eq!(starved.report.outcome.stop_reason(), Some(StopReason::Memory));
}
