//! Boards as people keep them: read as they were meant, or refused, and never misread.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use puzzle_kit::{Puzzle, Rng, Settings, read_all};
use serde_json::Value;
use sliding_blocks::blocks::Blocks;
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_tiles::Tiles;

use crate::{column, read, slide, slide_in};

const FORMS: &str = "crates/slide-cli/tests/forms";

#[test]
fn every_form_gives_its_lengths_or_where_allowed_a_refusal_with_an_example() {
    for line in read(format!("{FORMS}/answers.jsonl")).lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [file, options] = ["file", "options"].map(|it| case[it].as_str().unwrap());
        let then = case["then"].as_str().map_or(String::new(), |it| format!("{FORMS}/{it}"));
        let ran = slide(&format!("solve --json {options} {FORMS}/{file} {then}"), "");
        if ran.code == 2 && case["may_refuse"] == true {
            assert!(case["untrue"].as_str().is_none_or(|it| !ran.err.contains(it)), "{}", ran.err);
            let right = case["lengths"].as_array().unwrap();
            assert!(right.starts_with(&ran.column("length")), "{file}: {}", ran.out);
            ran.complains(&format!("{file}:")).complains("^\nhint: ");
        } else {
            assert_eq!(Value::from(ran.exits(0).column("length")), case["lengths"], "{file}");
        }
    }
}

#[test]
fn our_own_lines_of_json_are_read() {
    for (options, file) in [
        ("", "benches/boards/by-length.jsonl"),
        ("--puzzle blocks", "crates/slide-cli/tests/blocks.jsonl"),
    ] {
        let ran = slide(&format!("solve --json {options} {file}"), "").exits(0);
        assert_eq!(ran.column("length"), column(&read(file), "shortest"));
    }
    let json = r#"{"id": 7, "board": [[1, 2], [0, 3]], "goal": [0, 2, 1, 3]}"#;
    let ran = slide("solve --puzzle tiles --json", json).exits(0);
    assert_eq!([ran.column("name"), ran.column("moves")], [[Value::from("7")], [["U"].into()]]);
    slide("solve", "\n{\"board\": \"none\"}").exits(2).complains("<stdin>:2:1: board 1: its field");
}

#[test]
fn the_goal_and_the_red_car_that_were_used_are_said() {
    let solve =
        |options: &str, file: &str| slide(&format!("solve {options} {FORMS}/{file}"), "").exits(0);
    solve("--puzzle rush-hour", "rush-x-red-car.txt").prints("red car: X");
    solve("--puzzle rush-hour --red B", "rush-x-red-car.txt").prints("red car: B");
    solve("--puzzle tiles", "tiles-start-and-goal.txt").prints("goal: 5 0 4 1 8 2 3 7 6");
    solve("--puzzle tiles", "tiles-24-table-row.txt")
        .prints("goal: blank-first")
        .complains("rows of a table");
    solve("--puzzle tiles", "tiles-snail.txt").prints("try --goal snail");
}

#[test]
fn a_refusal_names_the_true_cause() {
    let jam = "BBB...\n..C..#\nAAC...\n..D...\n..D.EE\n......\n";
    for (options, text, cause) in [
        ("tiles", read(format!("{FORMS}/tiles-over-5x5.txt")), "go up to 5x5"),
        ("tiles", "Goal:\n1 2 3 0\nStart:\n1 2 0 3".into(), "no board that can have one"),
        ("tiles --goal snail", "1 2 0 3\ngoal\n1 2 3 0".into(), "not the one that --goal gives"),
        ("tiles --goal 1,2,3,0", "1 2 3 4 5 6 7 8 0".into(), "another number of tiles"),
        ("tiles", "it starts 4 5\n1 2\n3 0".into(), "looks like part of a board"),
        ("tiles", "1 2 0 3\n\n1 0 3 2".into(), "--goal next; for two boards, --goal blank-last"),
        ("tiles", "1 2\n0 3\n1".into(), "is it the blank's place"),
        ("tiles", "blank: 1\n1 2\n0 3".into(), "looks like part"),
        ("tiles", "1 2 0 3\ngoal: blank-first".into(), "does this state a goal"),
        ("tiles", "1 2 0 3\n# 0 1 2 3".into(), "looks like part of a board"),
        ("tiles", "0\n1\n2\n3".into(), "one tile wide"),
        ("tiles", "1 2 0 3\nend\n1 0 3 2\nend".into(), "has its goal already"),
        ("tiles", "final = 1 2 0 3\ninitial = 1 0 3 2".into(), "no board that can have one"),
        ("tiles", "[[1, 2, 3], [4, 5, 6, 7], [8, 0]]".into(), "this row has 4 tiles"),
        ("tiles --goal next", "1 2 0 3".into(), "no goal of this board's size"),
        ("tiles", read(format!("{FORMS}/tiles-long-slashes.txt")), "2x8 is not possible"),
        ("marble", "R..\n.O.\n".into(), "no border, and are not 3x3"),
        (
            "rush-hour",
            read(format!("{FORMS}/rush-exit-mark-bottom.txt")),
            ":9:2: board 1: does this mark the exit",
        ),
        ("rush-hour", read(format!("{FORMS}/rush-a-and-x-in-exit-row.txt")), "A or X"),
        ("rush-hour", "AA..\n.BB.\n....\n....".into(), "A or B"),
        ("rush-hour", "..xx\naa..\n....\n....".into(), "a vehicle, or a wall"),
        ("rush-hour", "car,orientation,col,row,length\nX,H,1,3,2".into(), "--size"),
        ("klotski", "2112\n2112\n0330\n0000\n0000".into(), "in two parts"),
        ("klotski", "2110\n2110\n0330\n0440\n0000".into(), "a kind of piece"),
        ("rush-hour", format!("{jam}\ngoal\n{jam}"), "no board that can have one"),
        ("rush-hour --red Z", jam.into(), "no vehicle is called Z"),
        ("rush-hour", "car,orientation,col,row,length\nX,H,0,3,2".into(), "a number from 1"),
        ("rush-hour", "car,orientation,col,row,length\nX,H,1,3,2\nB,V,2,2,2".into(), "overlaps"),
        ("rush-hour", format!("AA...........\n{}", ".............\n".repeat(12)), "4x4 to 12x12"),
        ("klotski", read(format!("{FORMS}/klotski-no-empty-cell.txt")), "no empty cell"),
        ("blocks", "AB.\ngoal\n..C".into(), "no such piece"),
        ("blocks", "AB.\ngoal\n.AA".into(), "another shape"),
        ("blocks", "AB..\ngoal\n.??.".into(), "too few pieces of this shape"),
        ("ice", "A.\ngoal\n.A\nthe edge is open".into(), ":4:1: board 1: does this state a rule"),
        ("ice", "with open edges\nA.\ngoal\n.A".into(), ":1:1: board 1: does this state a rule"),
        ("ice", r#"{"board": "A.", "goal": ".A", "edge_open": false}"#.into(), "state a rule"),
        ("ice", "A. \n .B\ngoal anywhere\nAB".into(), "only inside a border"),
        ("ice", "#####\n#A B#\n#####\ngoal anywhere\nA B".into(), "are these spaces cells"),
        ("blocks", "AB.\ngoal\n..B\nedge open".into(), "does this state a rule"),
        ("tiles", "1 2 3\n4 b 6\n7 0 8".into(), ":2:3: "),
        ("rush-hour", "AA..\n.0..\n....\n....".into(), "unknown cell '0'"),
        ("ice", read(format!("{FORMS}/ice-goal-with-wide-gaps.txt")), "are these spaces cells"),
        ("ice", "A.B\n...\ngoal anywhere\nA B".into(), "are these spaces cells"),
        ("ice", "R.D\n.G.\n\nGoal in two moves:\n..R\n.G.".into(), "does this state a goal"),
        ("ice", r#"same(["S.", ".G"], ["G.", ".S"])"#.into(), ":1:20: board 1: this looks like"),
        ("ice", read(format!("{FORMS}/maze-pond-no-start.txt")), "no start"),
        ("ice", read(format!("{FORMS}/maze-with-cost-grid.txt")), ":8:1: board 1: these numbers"),
        ("klotski", read(format!("{FORMS}/klotski-arrows-rows.txt")), "unknown cell '"),
        ("rush-hour", read(format!("{FORMS}/rush-x-is-empty.txt")), "no empty cell"),
        ("rush-hour", "AA\u{fffd}B\n\u{fffd}CCB\nDDEE\nFFGG".into(), "save the file as UTF-8"),
        ("blocks", "A\u{fffd}.\ngoal\n..A".into(), "save the file as UTF-8"),
        ("tiles", "1 2 3\n4 \u{fffd} 6\n7 5 8".into(), "save the file as UTF-8"),
        ("tiles --goal blank-last", "1 2 0 3\nThe goal, in 2 moves:\n1 0 3 2".into(), "a goal?"),
        ("tiles", "From 1:\n1 2 0 3\nTo 1:\n1 0 3 2\n".repeat(2), "--goal next"),
        ("tiles", "2\n1\n1\n0\n3".into(), ":3:1: board 1: tile 1 is repeated"),
        ("tiles", "tiles:\n1\n2\n0\n3".into(), "one tile wide"),
        ("blocks", "AB.\nAC.\n".into(), "not followed by a line `goal`"),
    ] {
        slide(&format!("solve --puzzle {options}"), &text).exits(2).complains(cause);
    }
}

#[test]
fn what_a_file_states_is_used() {
    for (options, text, lengths) in [
        ("tiles", "5x1\n0\n4\n1\n2\n3\ngoal\n4\n0\n1\n2\n3\n", &[1][..]),
        ("tiles", "1 0\n2 3\n\n0 1\n2 3\n", &[1]),
        ("tiles", "2\n1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n", &[1, 2]),
        ("tiles", "begin\n1 2\n0 3\nend\n", &[1]),
        ("tiles", "[[1, 0, 2, 3]]", &[2]),
        ("tiles", "1234567x8", &[1]),
        ("tiles", r#"{"board": "1 2 0 3", "final": "1 2 0 3", "solved": true}"#, &[0]),
        ("tiles", "1 2 3 4\n\n5 6 0 7", &[1]),
        ("tiles", "2\n1\n2\n0\n3\ngoal\n2\n0\n2\n1\n3\n\n2\n1\n2\n0\n3", &[1, 1]),
        ("tiles", "Easy:\n1 2 0 3\nHard:\n0 2 1 3\nEasy:\n1 2 0 3\nOther:\n1 2 0 3", &[1, 2, 1, 1]),
        ("tiles --goal next", "From:\n1 2 0 3\nGoal in few moves:\n0 2 1 3", &[1]),
        ("tiles", "1 2 0 3\nhttps://example.org/goal/1/2/3", &[1]),
        ("tiles", r#"print(solve(["1 2", "0 3"]), 1)"#, &[1]),
        ("ice", "S.G\n...\nhttps://open.example.org/a", &[1]),
        ("ice", "2 3\nA.B\n...\ngoal\n.A.\n...", &[1]),
        ("ice", "A . B\n. . .\ngoal anywhere\nA B", &[1]),
        ("ice", "board = [\"A.B\", \"...\"]\ngoal = [\".A.\", \"...\"]", &[1]),
        ("blocks", "AB\ngoal\nA.", &[0]),
        ("rush-hour", "check(1, [\"....\", \"AA..\", \"....\", \"....\"])", &[1]),
        ("tiles --goal next", "1 2 0 3\n0 2 1 3\n1 0 3 2\n\n0 1 3 2", &[1, 1]),
        ("tiles --goal blank-last", "1\n1 2 0 3\n2\n1 0 3 2", &[1, 1]),
        ("tiles", "1 * 3\n4 2 5\n7 8 6", &[3]),
        ("tiles", "startState = 1 2 0 3\nfinalState = 0 2 1 3", &[1]),
        ("rush-hour", "000000\n000B00\nAA0B00\n000000\n000000\n000000", &[2]),
        ("rush-hour", "000000000B00AA0B00000000000000000000", &[2]),
        ("rush-hour", "EEEE\nAAEB\nEEEB\nEEEE", &[2]),
        ("ice", "A.#\ngoal\n.A.\nOpen-Edge:", &[1]),
        ("ice", "######\n#C  D#\n#.A..#\n#..B.#\n######\ngoal anywhere\nC  D", &[0]),
        ("ice", "###\n#A#\n#B#\n###\ngoal anywhere\n  A\n  B", &[0]),
        ("rush-hour", ".lllAAA...ff.##.\n....AA..........", &[1, 1]),
        ("rush-hour", "AA..\nBB..\n...C\n...C\nred car: A", &[1]),
        ("marble", "3 4\nR..O\n.B#.\n....\n\n...\n\nG.O\n...\n.*B", &[1, 1]),
    ] {
        let ran = slide(&format!("solve --json --puzzle {options}"), text);
        assert_eq!(ran.column("length"), lengths, "{text}");
    }
    slide("replay - down RIGHT", "####\n#R.#\n#.O#\n####").exits(0).prints("won in 2 moves");
}

#[test]
fn files_that_are_given_together_count_as_one() {
    for (options, files, lengths) in [
        ("", &["1 2 0 3", "0 2 1 3"][..], None),
        ("", &["From:\n1 2 0 3", "To:\n0 2 1 3", "From:\n1 2 0 3", "To:\n0 2 1 3"], None),
        ("", &["0 2 1 3", "1 2 3 0"], Some(&[2][..])),
        ("", &["1 2 0 3", "Goal:\n0 2 1 3"], Some(&[1])),
        ("", &["1 2 0 3", "0 2 1 3", "1 2 3 0"], Some(&[1, 2, 0])),
        ("", &["1 2 0 3\n\n1 2 3 0", "0 2 1 3\n\n1 2 3 0"], Some(&[1, 2])),
        ("--goal blank-last", &["1 2 0 3", "0 2 1 3"], Some(&[1, 2])),
        ("--goal next", &["1 2 0 3", "0 2 1 3\n\n1 2 3 0", "0 2 1 3"], Some(&[1, 2])),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut arguments = format!("solve --json --puzzle tiles {options}");
        for (nth, text) in files.iter().enumerate() {
            std::fs::write(folder.path().join(format!("{nth}.txt")), text).unwrap();
            arguments += &format!(" {nth}.txt");
        }
        let ran = slide_in(folder.path(), &arguments, "");
        match lengths {
            Some(lengths) => assert_eq!(ran.exits(0).column("length"), lengths, "{files:?}"),
            None => assert_eq!(ran.exits(2).complains("0.txt:").complains("--goal next").out, ""),
        }
    }
}

#[test]
fn the_cells_of_a_picture_come_first() {
    for line in read(format!("{FORMS}/answers.jsonl"))
        .lines()
        .filter(|it| it.contains("\"ice-") && !it.contains("wide-gaps"))
    {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = case["file"].as_str().unwrap();
        let ran = slide(&format!("solve --json --puzzle ice {FORMS}/{file}"), "").exits(0);
        assert_eq!(Value::from(ran.column("length")), case["lengths"], "{file}");
    }
    slide("solve --puzzle blocks", "<>.<>\nA....\ngoal\n....A\n.....").prints("move together: < >");
    slide("solve --puzzle ice", "none").complains("in ice, a board is written like this");
}

#[test]
fn what_generate_writes_is_solved_as_it_was_meant() {
    for options in ["--goal blank-first", "--goal snail --count 2", "--count 2", "--goal next"] {
        let boards = slide(&format!("generate --puzzle tiles --size 3x3 --length 6 {options}"), "");
        let lengths = slide("solve --puzzle tiles --json", &boards.out).exits(0).column("length");
        assert_eq!(lengths, vec![6; if options.contains("count") { 2 } else { 1 }]);
    }
}

/// Ways to dress a board, given its text and that of another. The last has both in it.
const DRESSES: &[fn(&str, &str) -> String] = &[
    |board, _| board.into(),
    |board, _| format!("LEVEL 12\n\n{board}"),
    |board, _| format!("EXPERT\n{board}\nsolved in 12 moves"),
    |board, _| format!("Start: {board}"),
    |board, _| format!("the board is {board}"),
    |board, _| format!("{board} hard"),
    |board, _| format!("{board} // mine"),
    |board, _| format!("start = [\"{}\"]", board.replace('\n', "\",\n  \"")),
    |board, _| format!("solve(\"{}\")", board.replace('\n', "\", \"")),
    |board, _| format!("/*\n * {}\n */", board.replace('\n', "\n * ")),
    |board, _| format!("rows:\n  - {}", board.replace('\n', "\n  - ")),
    |board, _| format!("row {}", board.replace('\n', "\nrow ")),
    |board, _| format!("{} <- note", board.replace('\n', " <- note\n")),
    |board, _| format!("##########\n# boards #\n##########\n{board}"),
    |board, _| format!("------\n```text\n{board}\n```\n2024"),
    |board, _| serde_json::json!({ "board": board }).to_string(),
    |board, other| {
        board.lines().zip(other.lines()).map(|(it, other)| format!("{it}\t{other}\n")).collect()
    },
];

fn is_never_misread<P: Puzzle>(size: &str) {
    let settings = size.parse().map_or(Settings::new(), |size| Settings::new().with_size(size));
    let settings = if size == "maze" { settings.with("goal", "stop") } else { settings };
    // Two tile boards could be a start and its goal.
    let goal = if P::NAME == "ice" { "stop" } else { "blank-last" };
    let two_boards = Settings::new().with("goal", goal);
    let (maker, reader) = (P::new(&settings).unwrap(), P::new(&two_boards).unwrap());
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(2000)
    };
    let read = std::cell::Cell::new(0);
    let tested = TestRunner::new(config).run(
        &vec((any::<u64>(), 0..DRESSES.len(), any::<bool>()), 1..4),
        |picks| {
            let (mut text, mut meant) = (String::new(), Vec::new());
            for (seed, dress, is_on_one_line) in picks {
                let mut rng = Rng::new(seed);
                let boards = [(); 2].map(|()| maker.random(&mut rng).to_string());
                let [board, other] = boards.clone().map(|it| match P::NAME {
                    "marble" => it.split_once('\n').unwrap().1.into(),
                    "rush-hour" if is_on_one_line => it.replace('\n', ""),
                    "tiles" if is_on_one_line && size != "3x2" => it.replace('\n', " "),
                    _ => it,
                });
                text += &(DRESSES[dress](&board, &other) + "\n\n");
                meant.extend(boards.into_iter().take(if dress + 1 == DRESSES.len() {
                    2
                } else {
                    1
                }));
            }
            if let Ok(boards) = read_all(&reader, &text) {
                prop_assert_eq!(
                    Vec::from_iter(boards.iter().map(P::Board::to_string)),
                    meant,
                    "\n{}",
                    text
                );
                read.set(read.get() + 1);
            }
            Ok(())
        },
    );
    tested.unwrap();
    assert!(read.get() > 300, "only {} were read", read.get());
}

#[test]
fn decorated_marble_boards_are_never_misread() {
    is_never_misread::<marble_escape::MarbleEscape>("6x7");
}

#[test]
fn decorated_tiles_are_never_misread() {
    ["3x2", "3x3", "4x4", "5x5"].into_iter().for_each(is_never_misread::<Tiles>);
}

#[test]
fn decorated_jams_are_never_misread() {
    ["6x6", "9x9"].into_iter().for_each(is_never_misread::<RushHour>);
}

#[test]
fn decorated_trays_are_never_misread() {
    is_never_misread::<Klotski>("");
    is_never_misread::<Blocks>("");
    ["", "maze"].into_iter().for_each(is_never_misread::<sliding_ice::Ice>);
}
