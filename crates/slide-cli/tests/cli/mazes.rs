//! Every command on ice mazes.

use crate::{slide, slide_in};

#[test]
fn generated_mazes_go_through_every_command() {
    for rule in ["stop", "pass"] {
        let generate = format!("generate --puzzle ice --goal {rule} --size 50x70 --length 12");
        let maze = slide(&generate, "").exits(0).out;
        let run = |command: &str| slide(&format!("{command} --puzzle ice"), &maze).exits(0);
        let shown = run("solve --show").prints(&format!("goal: {rule}")).prints("start, near r");
        assert!(shown.out.lines().count() < 80 && shown.out.lines().all(|it| it.len() <= 80));
        let moves = run("solve --json").column("moves")[0].to_string();
        run(&format!("replay - {moves}")).prints("won in 12 moves");
        let both_ways = "--strategy bidirectional:sides=alternate,mm";
        assert_eq!(run(&format!("compare --json {both_ways}")).column("length"), [12; 2]);
        run(&format!("trace {both_ways}")).prints("solved in 12 moves");
        run("explore").prints("states");
        run("check -").prints("No fault");
    }
}

#[test]
fn cells_are_counted_on_any_ice_board() {
    let board = "A~...\n.~~..\n..~..\ngoal\n.....\n.....\n..A..";
    assert_eq!(slide("solve --puzzle ice --json --cost cells", board).column("cost"), [4]);
    slide("solve --puzzle ice --goal pass", board).exits(2).complains("is for mazes");
}

#[test]
fn a_maze_with_a_goal_grid_is_said_to_have_pieces() {
    slide("solve --puzzle ice", "R.D\n.G.\ngoal\n...\n.R.").complains("every letter is a piece");
}

#[test]
fn a_maze_has_the_rule_of_its_notation_and_otherwise_gets_both_answers() {
    for (options, maze, first_line) in [
        ("", "S.F.\n0...", "board 1: solved in 1 move: R"),
        ("--goal stop", "S.F.\n0...", "board 1: unsolvable"),
        ("--goal pass", "S.F.\n0...\ngoal stop", "board 1: unsolvable"),
        ("", "R.G.\nD...", "board 1: unsolvable"),
        ("", "S..G\n#...", "board 1: solved in 1 move: R"),
        (
            "",
            "S.G.\n#...",
            "board 1: unsolvable if the piece must stop on G; 1 move if G catches it",
        ),
        (
            "",
            "SF.\n#..\n#..",
            "board 1: solved in 4 moves if the piece must stop on F; 1 move if F catches it",
        ),
    ] {
        let ran = slide(&format!("solve --puzzle ice {options}"), maze).exits(0);
        assert_eq!(ran.out.lines().next(), Some(first_line), "{maze}");
    }
    let ran = slide("solve --puzzle ice --json", "S.G.\n#...");
    assert_eq!(
        [ran.column("outcome"), ran.column("note")],
        [["unsolvable"], ["1 move if G catches it"]]
    );
}

#[test]
fn generate_states_the_rule_and_a_log_knows_the_maze_without_it() {
    let mazes = slide("generate --puzzle ice --goal stop --count 2", "").exits(0).out;
    assert_eq!(mazes.matches("goal stop").count(), 2);
    let folder = tempfile::tempdir().unwrap();
    for mazes in [mazes.replace("goal stop\n", ""), mazes] {
        slide_in(folder.path(), "compare --puzzle ice --strategy bfs --log log", &mazes).exits(0);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("log")).unwrap().lines().count(), 2);
}
