//! Every command on ice mazes.

use crate::slide;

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
