//! A board's answer does not depend on the boards before it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use puzzle_kit::{Puzzle, Roster, Runner, Settings, read_all};
use sliding_blocks::{blocks::Blocks, klotski::Klotski, rush_hour::RushHour};
use state_search::Limits;

use crate::{BOARD, UNSOLVABLE};

/// `texts` are boards of unlike kinds.
fn check<P: Puzzle>(texts: &[&str]) {
    let roster = Roster::<P>::new::<()>(&Settings::new()).unwrap();
    let (puzzle, limits) = (roster.puzzle(), Limits::new().with_max_nodes(2000));
    let boards = Vec::from_iter(texts.iter().flat_map(|text| read_all(puzzle, text).unwrap()));
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(8) };
    let orders = Just(Vec::from_iter(0..boards.len())).prop_shuffle();
    let tested = TestRunner::new(config).run(&orders, |order| {
        for name in roster.names() {
            let entry = roster.entry(name).unwrap();
            let outcome = |runner: &mut Runner<P>, nth: usize| {
                let run = runner.run(&boards[nth], &entry, &limits).ok()?.report;
                Some((std::mem::discriminant(&run.outcome), run.outcome.length(), run.cost))
            };
            let mut shared = Runner::new(puzzle);
            for &nth in &order {
                let alone = outcome(&mut Runner::new(puzzle), nth);
                prop_assert_eq!(outcome(&mut shared, nth), alone, "{} on board {}", name, nth);
            }
        }
        Ok(())
    });
    tested.unwrap();
}

#[test]
fn a_file_of_unlike_boards_gives_the_outcomes_of_each_alone() {
    let three_marbles = BOARD.replace("#.....#", "#...R.#");
    check::<marble_escape::MarbleEscape>(&[BOARD, UNSOLVABLE, &three_marbles]);
    check::<sliding_tiles::Tiles>(&["1 2 0 3", "2 1 0 3", "1 2 3 4 0 6 7 5 8", "1 2 3 / 0 4 5"]);
    check::<RushHour>(&[RushHour::EXAMPLE, "....\nAA.B\n...B\n....", "....\nAA.x\n....\n...."]);
    check::<Klotski>(&[
        Klotski::EXAMPLE,
        ".AA.\n.AA.\n....\n....\n....",
        "BAA.\n.AA.\n....\n....\n....",
    ]);
    check::<Blocks>(&[Blocks::EXAMPLE, "A.\ngoal\n.A", "AB.\ngoal\n..B", "AB.\ngoal\nBA."]);
    check::<sliding_ice::Ice>(&[
        sliding_ice::Ice::EXAMPLE,
        "A..\ngoal\n.A.",
        "S.#\n.G.\n#..",
        "A.B\ngoal anywhere\nAB",
    ]);
}
