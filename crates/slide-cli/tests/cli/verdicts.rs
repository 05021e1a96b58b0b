//! A verdict is about the entries that it names, and agrees with the table.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};

use crate::experiments::runs;
use crate::slide;

#[test]
fn a_weak_entry_changes_neither_the_verdict_nor_the_rows_of_two_others() {
    let board = (1.0..9.0, 0.8..1.9, any::<bool>());
    let config = ProptestConfig { cases: 24, failure_persistence: None, ..Default::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let cases = (prop::collection::vec(board, 2..30), 1..40_usize);
    let tested = TestRunner::new_with_rng(config, rng).run(&cases, |(boards, weak_boards)| {
        let one = Vec::from_iter(boards.iter().map(|&(time, ..)| time));
        let other =
            Vec::from_iter(boards.iter().map(|&(time, ratio, _): &(f64, f64, _)| time * ratio));
        let two = runs("one", &one) + &runs("two", &other);
        // It is slow, is stopped on some boards, and may not have got to the last ones.
        let weak = runs("bad", &vec![99.0; weak_boards]);
        let weak = weak.lines().zip(&boards).map(|(run, &(.., is_stopped))| match is_stopped {
            true => run.replace(r#""solved","length":3"#, r#""stopped","stopped_by":"time""#),
            false => run.into(),
        });
        let three = two.clone() + &Vec::from_iter(weak).join("\n");
        let [without, with] = [two, three].map(|log| {
            let out = slide("report - --format markdown", &log).exits(0).out;
            let is_theirs = |line: &&str| line.starts_with("| one") || line.starts_with("| two");
            let time = |row: &str| row.split(" | ").find(|it| it.ends_with(" s")).map(String::from);
            let times = Vec::from_iter(out.lines().filter(is_theirs).map(|row| time(row).unwrap()));
            (out.lines().next().unwrap().replace(", bad.", "."), times)
        });
        prop_assert_eq!(without, with);
        Ok(())
    });
    tested.unwrap();
}

#[test]
fn the_verdict_and_the_table_have_a_quick_entrys_time_over_the_same_boards() {
    let stopped = r#""stopped","stopped_by":"memory""#;
    let exact = runs("exact", &[1.0; 3]).replacen(r#""solved","length":3"#, stopped, 1);
    let quick = runs("hasty", &[50.0, 1.5, 1.5]).replace(r#""solved""#, r#""found","quick":true"#);
    for format in ["markdown", "latex"] {
        slide(&format!("report - --format {format}"), &(exact.clone() + &quick))
            .prints("hasty takes 150% of the time of exact over 2 boards")
            .prints("exact finished 2 of 3 boards: 1 stopped by the memory limit.")
            .prints(if format == "latex" { "1.50$\\times$ on 2" } else { "1.50× on 2" });
    }
}
