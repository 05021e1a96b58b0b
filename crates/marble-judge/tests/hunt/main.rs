//! The hunt catches every usual mistake, and accuses no correct program.

mod learner;
#[cfg(unix)]
mod processes;

use marble_escape::MarbleEscape;
use marble_judge::{Attempt, Hunt, Hunted, Judge, Problem};
use state_search::Limits;

use self::learner::{Learner, Mistake};

fn hunt(problem: Problem, seed: u64, mistake: Option<Mistake>) -> Hunted {
    let mut hunt = Hunt::new(problem);
    hunt.seed = seed;
    let learner = Learner { problem, mistake, first_tilt: seed as usize };
    hunt.run(&mut |input: &str| Ok(Attempt::from(learner.answer(input)))).unwrap()
}

/// Set `HUNT_SEEDS` to try more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("HUNT_SEEDS").map_or(2, |count| count.parse().unwrap())
}

#[test]
fn every_mistake_is_caught_in_every_problem() {
    let catch_all = |problem| {
        for mistake in Mistake::ALL {
            for seed in seeds() {
                let found = hunt(problem, seed, Some(mistake)).found;
                let found = found.unwrap_or_else(|| panic!("{mistake:?} {problem:?} seed {seed}"));
                let right = Learner { problem, mistake: None, first_tilt: 0 };
                let output = right.answer(&found.board.to_string());
                assert!(found.expected.accepts(&found.board, &output), "{}", found.board);
            }
        }
    };
    std::thread::scope(|scope| {
        for &problem in Problem::ALL {
            scope.spawn(move || catch_all(problem));
        }
    });
}

#[test]
fn a_correct_program_passes_whichever_shortest_solution_it_finds() {
    for (seed, &problem) in (0..).zip(Problem::ALL) {
        let hunted = hunt(problem, seed, None);
        assert!(hunted.found.is_none() && hunted.runs == 200, "{hunted:?}");
    }
}

#[test]
fn every_board_is_one_that_the_judge_could_have_set() {
    let mut judge = Judge::new(Problem::Fewest, Limits::new());
    let mut always_wrong_on_long_ones = |input: &str| {
        let board = puzzle_kit::read_all(&MarbleEscape::classic(), input).unwrap().remove(0);
        assert!(board.size().rows <= 10 && board.size().columns <= 10);
        assert_eq!(input, format!("{board}\n"));
        Ok(Attempt::from(judge.answer(&board).unwrap().to_string().replace("10", "-1")))
    };
    assert!(
        Hunt::new(Problem::Fewest).run(&mut always_wrong_on_long_ones).unwrap().found.is_some()
    );
}

#[test]
fn a_counter_example_is_small_and_explained() {
    for (mistake, most_cells, remark) in [
        (Mistake::Limit(11), 49, "needs exactly 11 tilts"),
        (Mistake::RedPlugsHole, 15, "blue follows red into the hole"),
        (Mistake::SkipsWhenRedStays, 30, "needs a tilt in which red stays put"),
    ] {
        let found = hunt(Problem::Fewest, 0, Some(mistake)).found.unwrap();
        assert!(found.board.size().cells() <= most_cells, "{}", found.board);
        assert!(found.remarks().contains(&remark.into()), "{:?}", found.remarks());
    }
}

#[test]
fn only_a_shortest_sequence_that_wins_is_accepted() {
    let text = "4 5\n#####\n#...#\n#BRO#\n#####";
    let board = puzzle_kit::read_all(&MarbleEscape::classic(), text).unwrap().remove(0);
    let answer = Judge::new(Problem::Tilts, Limits::new()).answer(&board).unwrap();
    assert!(answer.accepts(&board, "3 \r\nURD\r\n\r\n"));
    for wrong in ["3", "3\nURL", "3\nurd", "4\nLURD", "3\nLURD", "3\nURD\n3", ""] {
        assert!(!answer.accepts(&board, wrong), "{wrong}");
    }
}
