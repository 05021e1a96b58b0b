//! Reading ice boards, and solving them with every strategy.

use std::cell::RefCell;
use std::collections::HashMap;

use puzzle_kit::{
    Entry, Kind, Puzzle, Replay, Rng, Runner, Size, Status, check, read_all, strategy_names,
};
use serde_json::Value;
use sliding_ice::{Board, Ice, Slides};
use state_search::{AStar, Limits, Strategy, laws};

fn known_boards() -> impl Iterator<Item = (Board, Option<usize>)> {
    include_str!("ice.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let shortest = case["shortest"].as_u64().map(|it| it as usize);
        (case["board"].as_str().unwrap().parse().unwrap(), shortest)
    })
}

#[test]
fn every_strategy_gives_the_known_lengths() {
    let (puzzle, limits) = (Ice::default(), Limits::new().with_max_nodes(200_000));
    let mut answers = 0;
    for (board, shortest) in known_boards() {
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        let wide = AStar::new().search(&Slides::new(&board, &limits).unwrap(), &Limits::new());
        assert_eq!(wide.outcome.length(), shortest, "\n{board}");
        for name in strategy_names::<()>().into_iter().filter(|_| shortest.is_some()) {
            let entry = Entry::new(&puzzle, name).unwrap();
            let Ok(run) = Runner::new(&puzzle).run(&board, &entry, &limits) else { continue };
            let Some(moves) = run.report.outcome.moves() else {
                assert!(run.report.outcome.stop_reason().is_some(), "{name} on\n{board}");
                continue;
            };
            assert!(Replay::of_solution(&puzzle, &board, moves).is_some(), "{name} on\n{board}");
            assert!(
                entry.kind() == Kind::Quick || Some(moves.len()) == shortest,
                "{name} on\n{board}"
            );
            answers += 1;
        }
    }
    assert!(answers > 400, "{answers}");
}

/// By the plain rules and `pathfinding`.
fn shortest(start: &Board) -> Option<usize> {
    let (puzzle, boards) =
        (Ice::default(), RefCell::new(HashMap::from([(start.pieces().clone(), start.clone())])));
    let successors = |pieces: &_| {
        let moves = puzzle.moves(&boards.borrow()[pieces]);
        let after = Vec::from_iter(moves.iter().map(|(_, board)| board.pieces().clone()));
        boards.borrow_mut().extend(after.iter().cloned().zip(moves.into_iter().map(|it| it.1)));
        after
    };
    let is_won = |pieces: &_| puzzle.status(&boards.borrow()[pieces]) == Status::Won;
    Some(pathfinding::prelude::bfs(start.pieces(), successors, is_won)?.len() - 1)
}

#[test]
fn like_pieces_ground_and_open_edges_go_together() {
    let mut solved = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let pieces = ["ABo", "ooo", "Aoo", "oooooo", "AAoo"][rng.below(5)];
        let picture = rng.scatter(Size::new(3, 4), '.', &format!("{pieces}#~"));
        let wanted = &pieces[rng.below(2)..];
        let goal = match rng.one_in(2) {
            true => format!("goal anywhere\n{}", rng.scatter(Size::new(2, 3), '.', wanted)),
            false => format!("goal\n{}", rng.scatter(Size::new(3, 4), '.', wanted)),
        };
        let edge = if rng.one_in(4) { "edge open\n" } else { "" };
        let Ok(board) = format!("{picture}\n{edge}{goal}").parse::<Board>() else { continue };
        let problem = Slides::new(&board, &Limits::new()).unwrap();
        let length = AStar::new().search(&problem, &Limits::new()).outcome.length();
        assert_eq!(length, shortest(&board), "\n{board}");
        laws::check(&problem, 300).unwrap();
        solved += u32::from(length.is_some());
    }
    assert!(solved > 80, "{solved}");
}

#[test]
fn the_plugin_is_sound() {
    let boards = known_boards().take(4).map(|(board, _)| format!("{board}\n\n"));
    check::plugin::<Ice>(
        &(boards.collect::<String>() + ",~.\n[.+\nfloor\n~..\n...\ngoal anywhere\n+,"),
    )
    .unwrap();
}

#[test]
fn the_largest_board_is_solved() {
    let ice = format!("{}\n", ".".repeat(32)).repeat(31);
    let board: Board =
        format!("{:.<32}\n{ice}goal anywhere\nA\n{}T", "ABCDEFGHIJKLMNOPQRST", ".\n".repeat(30))
            .parse()
            .unwrap();
    let problem = Slides::new(&board, &Limits::new()).unwrap();
    assert_eq!(AStar::new().search(&problem, &Limits::new()).outcome.length(), Some(2));
}

#[test]
fn a_bad_picture_is_told_its_line_and_cause() {
    for (text, line, cause) in [
        ("A..\n...", 1, "no line `goal`"),
        ("A..\n..\ngoal\n..A\n...", 2, "this row has 2 cells"),
        ("A..\ngoal\n..B", 3, "no such piece"),
        ("A..\ngoal\n.AA", 3, "only 1 of A"),
        ("A.#\ngoal\n..A", 3, "lies on a wall"),
        ("A..\ngoal\n...", 3, "names no piece"),
        ("A..\ngoal\n.A", 3, "this grid is 1x2, but its board is 1x3"),
        ("A..\ngoal\n..A\ngoal\n.A.", 4, "such a line already"),
        ("A..\ngoal\n..A\nedges open", 4, "does this state a rule"),
        ("AB.\ngoal anywhere\nA.\nB", 4, "this row has 1 cells"),
        ("+-+-+\n|A-.|\n+-+-+\ngoal\n.A", 2, "between two cells"),
        ("+-+-+\n|A .|\ngoal\n.A", 1, "rows of corners"),
        (&format!("A{}\ngoal anywhere\nA", ".".repeat(32)), 1, "at most 32 rows"),
        (&format!("{}.\ngoal anywhere\no", "o".repeat(21)), 1, "at most 20 pieces"),
    ] {
        let error = read_all(&Ice::default(), text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{text}\n{error}");
    }
}
