//! Limits around the searches, with memory as the system measures it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::experiments::runs;
use crate::{BOARD, HARD_TILES, Ran, SLIDE, slide, slide_in};

/// Many vehicles that have nothing to do with the way out.
const OPEN_JAM: &str = "\
BB.CC.DD.\n.EE.FF.GG\nHH..II...\n.....J.K.\nAA...J.K.\n.LL....M.\nNN.OO..M.\n.PP.QQ...\nRR.SS.TT.";

/// The run, and the most bytes that were resident.
fn measured(folder: &Path, arguments: &str, input: &str) -> (Ran, u64) {
    let script = "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]); \
        print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr); exit(status)";
    let mut command = Command::new("python3");
    command.current_dir(folder).args(["-c", script, SLIDE]).args(arguments.split(' '));
    let ran = Ran::of(&mut command.into(), input);
    let kibibytes: u64 = ran.err.lines().last().unwrap().parse().unwrap();
    (ran, kibibytes << 10)
}

/// As the docs promise for `--max-memory 20M`.
const ALLOWED: u64 = 52_000_000;

/// A maze of ground, in which every move is one step and the only way passes half of the cells.
pub(crate) fn winding_maze(side: usize) -> String {
    let (lane, wall) = ("~".repeat(side), "#".repeat(side - 1));
    let bends = format!("{wall}~\n{lane}\n~{wall}\n{lane}\n").repeat(side / 4);
    format!("S{}\n{bends}{wall}G\ngoal pass\n", &lane[1..])
}

#[test]
fn a_long_solution_is_drawn_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "solve --puzzle ice --show --max-memory 20M";
    let (ran, bytes) = measured(folder.path(), arguments, &winding_maze(700));
    ran.exits(0);
    assert!(bytes < ALLOWED, "{bytes}");
}

#[test]
fn memory_stays_within_the_limit_outside_the_searches() {
    let folder = tempfile::tempdir().unwrap();
    let row = ".".repeat(2000);
    let maze = format!("S{}G\n{}goal pass\n\n", &row[2..], format!("{row}\n").repeat(1999));
    fs::write(folder.path().join("mazes"), maze.repeat(16)).unwrap();
    fs::write(folder.path().join("dots"), format!("{}\n", ".".repeat(4 << 20)).repeat(12)).unwrap();
    for (arguments, input, exit) in [
        ("trace --puzzle tiles --strategy bfs,iddfs --html page.html", HARD_TILES, 3),
        ("solve --puzzle ice mazes --threads 16", "", 0),
        ("solve --puzzle blocks dots", "", 2),
        ("check - --puzzle ice", &maze, 0),
    ] {
        let (ran, bytes) = measured(folder.path(), &format!("{arguments} --max-memory 20M"), input);
        ran.exits(exit);
        assert!(bytes < ALLOWED, "{arguments}: {bytes}");
    }
}

#[test]
fn a_long_log_is_resumed_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    slide_in(folder.path(), "compare --strategy bfs --log log", BOARD).exits(0);
    let line = fs::read_to_string(folder.path().join("log")).unwrap();
    let copies = (1..300_000).map(|copy| line.replace(r#""copy":0"#, &format!(r#""copy":{copy}"#)));
    let arguments = "compare --strategy bfs --log log --max-memory 20M";
    fs::write(folder.path().join("log"), String::from_iter(copies) + &line).unwrap();
    let (ran, bytes) = measured(folder.path(), arguments, BOARD);
    ran.exits(0);
    assert!(bytes < ALLOWED, "{bytes}");
}

#[test]
fn an_expansion_with_countless_neighbours_stays_out_of_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let board = slide("generate --size 100x100 --length 6", "").exits(0).out;
    slide_in(folder.path(), "trace --max-nodes 3000 --html page.html", &board).exits(0);
    assert!(fs::metadata(folder.path().join("page.html")).unwrap().len() < 2_000_000);
}

#[test]
fn a_race_goes_on_when_one_entry_meets_the_node_limit() {
    slide("solve --puzzle rush-hour --strategy pruned-bfs --max-nodes 50", OPEN_JAM).exits(3);
    slide("solve --puzzle rush-hour --max-nodes 50", OPEN_JAM).exits(0).prints("regression");
}

#[test]
fn short_solutions_are_generated_on_large_boards() {
    for (puzzle, size, length) in
        [("rush-hour", "9x9", 8), ("blocks", "8x8", 5), ("blocks", "16x16", 5)]
    {
        let board =
            slide(&format!("generate --puzzle {puzzle} --size {size} --length {length}"), "")
                .exits(0);
        slide(&format!("solve --puzzle {puzzle}"), &board.out)
            .prints(&format!("solved in {length} moves"));
    }
}

#[test]
fn an_absurd_length_is_reported_like_any_other() {
    let log = runs("bfs", &[1.0]).replace(r#""length":3"#, r#""length":1000000000000"#);
    slide("report - --by-length", &log).exits(0).prints("1000000000000");
}

#[test]
fn marbles_with_a_goal_grid_are_not_sent_to_puzzles_with_other_rules() {
    let ran = slide("solve", "#####\n#RB.#\n#####\ngoal\n#####\n#.RB#\n#####").exits(2);
    assert!(!ran.complains("have no goal grid").err.contains("--puzzle"));
}
