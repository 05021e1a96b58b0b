//! `judge`

use crate::{BOARD, UNSOLVABLE, boards_of, column, read, repository, slide};

#[test]
fn each_problem_has_its_format() {
    let input = [BOARD, UNSOLVABLE].concat();
    for (problem, output) in
        [(13459, "1\n0\n"), (13460, "5\n-1\n"), (15644, "5\nDLDRU\n-1\n"), (15653, "5\n-1\n")]
    {
        assert_eq!(slide(&format!("judge --problem {problem}"), &input).exits(0).out, output);
    }
}

#[test]
fn ten_tilts_are_the_limit_and_answers_keep_their_order_on_any_threads() {
    let cases = read("benches/boards/by-length.jsonl").repeat(8);
    let answers = |limit| {
        let lengths = column(&cases, "shortest").into_iter().map(|it| it.as_i64());
        lengths
            .map(|it| format!("{}\n", it.filter(|&it| it <= limit).unwrap_or(-1)))
            .collect::<String>()
    };
    for threads in [1, 2, 7] {
        let judge = |more| slide(&format!("judge --threads {threads} {more}"), &boards_of(&cases));
        assert_eq!(judge("").exits(0).out, answers(10));
        assert_eq!(judge("--problem 15653").exits(0).out, answers(i64::MAX));
    }
}

#[test]
fn boards_are_read_as_people_save_them() {
    let files = std::fs::read_dir(repository().join("crates/marble-escape/tests/typed")).unwrap();
    for name in files.map(|file| file.unwrap().file_name().into_string().unwrap()) {
        let ran = slide(&format!("judge crates/marble-escape/tests/typed/{name}"), "");
        match &name[..3] {
            "one" => assert_eq!(ran.exits(0).out, "5\n", "{name}"),
            "two" => assert_eq!(ran.exits(0).out, "5\n5\n", "{name}"),
            _ => _ = ran.exits(2).complains(&name),
        }
    }
}

#[test]
fn a_bad_board_is_named_and_the_answers_before_it_are_kept() {
    let input = BOARD.repeat(1000) + &BOARD.replace('O', "?") + BOARD;
    let ran = slide("judge", &input).exits(2).complains("<stdin>:8006:5: board 1001: unknown cell");
    assert_eq!(ran.out, "5\n".repeat(1000));
}

#[test]
fn only_the_judge_refuses_a_third_marble() {
    let board = BOARD.replace("#.....#", "#...R.#");
    slide("judge", &board).exits(2).complains("a second red");
    slide("solve", &board).exits(0);
}

#[test]
fn a_limit_is_never_printed_as_an_answer() {
    assert_eq!(slide("judge --max-nodes 2", BOARD).exits(3).complains("node limit").out, "");
}
