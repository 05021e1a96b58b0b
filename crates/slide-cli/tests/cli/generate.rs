//! `generate`

use std::collections::HashSet;

use serde_json::Value;

use crate::slide;

fn lengths(options: &str) -> Vec<Value> {
    let boards = slide(&format!("generate {options}"), "").exits(0).out;
    slide("solve --json", &boards).exits(0).column("length")
}

#[test]
fn lengths_are_spread_evenly() {
    assert_eq!(lengths("--length 40 --count 3"), [40; 3]);
    assert_eq!(lengths("--length 2..4"), [2, 3, 4]);
    assert_eq!(lengths("--length 2..4 --count 6"), [2, 2, 3, 3, 4, 4]);
    assert_eq!(lengths("--length 1..21 --count 3"), [1, 11, 21]);
    assert_eq!(lengths("--unsolvable --count 2"), [Value::Null, Value::Null]);
}

#[test]
fn boards_are_distinct_and_depend_only_on_the_seed() {
    let generate =
        |more| slide(&format!("generate --size 4x5 --count 150 {more}"), "").exits(0).out;
    let boards = generate("--threads 1");
    assert_eq!(boards.trim().split("\n\n").collect::<HashSet<_>>().len(), 150);
    assert_eq!(generate("--threads 5"), boards);
    assert_ne!(generate("--seed 1"), boards);
}

#[test]
fn a_seed_gives_the_same_board_on_every_platform() {
    let ran = slide("generate --size 5x6 --length 7 --seed 3", "").exits(0);
    assert_eq!(ran.out, "5 6\n######\n#O#..#\n#B.R##\n##...#\n######\n");
}

#[test]
fn a_length_out_of_reach_ends_with_the_closest_board() {
    let ran = slide("generate --size 3x6 --length 50 --timeout 300ms", "").exits(3);
    ran.complains("found no board of 50 moves").complains("The closest takes 1 move:\n3 6\n");
}

#[test]
fn more_boards_than_exist_end_with_the_cause() {
    let ran = slide("generate --puzzle tiles --size 2x2 --length 3 --count 5", "").exits(3);
    ran.complains("after 2 boards").complains("there seems to be none");
}

#[test]
fn a_lack_of_memory_gives_no_other_board() {
    let ran = slide("generate --puzzle klotski --length 30 --max-memory 20k", "");
    assert_eq!(ran.exits(3).complains("memory limit").out, "");
}
