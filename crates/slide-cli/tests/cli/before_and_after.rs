//! Runs of several builds and labels.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::experiments::runs;
use crate::{BOARD, Ran, UNSOLVABLE, column, slide, slide_in};

struct Folder(TempDir);

impl Folder {
    /// Its `log` has runs of `bfs` by another build.
    fn after_a_rebuild() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.run("compare --strategy bfs --log log");
        let log = folder.read("log").replace(r#""build":""#, r#""build":"old"#);
        fs::write(folder.0.path().join("log"), log).unwrap();
        folder
    }

    fn run(&self, arguments: &str) -> Ran {
        slide_in(self.0.path(), arguments, &[BOARD, UNSOLVABLE].concat()).exits(0)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

/// Twenty runs of `bfs`, which take so many `milliseconds` each, with `more` fields.
fn set(label: &str, milliseconds: f64, more: &Value) -> String {
    let edit = |line| {
        let mut run: Value = serde_json::from_str(line).unwrap();
        run["label"] = label.into();
        run.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        format!("{run}\n")
    };
    runs("bfs", &[milliseconds / 1000.0; 20]).lines().map(edit).collect()
}

#[test]
fn a_new_build_runs_again_keeps_the_old_runs_and_shows_both() {
    let folder = Folder::after_a_rebuild();
    let old = folder.read("log");
    let ran = folder.run("compare --strategy bfs,astar --log log --format markdown");
    let ran = ran.complains("run again").prints("| bfs@1 |").prints("expands as many states");
    assert!(ran.out.contains("| astar@2 |") && !ran.out.contains("astar@1"), "{}", ran.out);
    let log = folder.read("log");
    assert!(log.starts_with(&old) && log.lines().count() == 6);

    assert_eq!(folder.run("report log --format markdown").out, ran.out);
    let again = folder.run("compare --strategy bfs --log log --json");
    assert_eq!((again.out.lines().count(), again.err, folder.read("log")), (2, "".into(), log));
}

#[test]
fn reuse_counts_old_runs_and_every_report_then_says_so() {
    let folder = Folder::after_a_rebuild();
    let ran = folder.run("compare --strategy bfs,astar --log log --reuse");
    assert_eq!(column(&folder.read("log"), "strategy"), ["bfs", "bfs", "astar", "astar"]);
    for ran in [ran, folder.run("report log")] {
        assert!(!ran.complains("Builds are mixed").prints(" astar ").out.contains('@'));
    }
}

#[test]
fn sets_go_by_their_label_or_their_log_and_the_earliest_is_the_baseline() {
    let folder = Folder::after_a_rebuild();
    folder.run("compare --strategy bfs --log after.log");
    folder.run("compare --strategy bfs --log x --label 7 --csv x.csv");
    let ran = folder.run("report x after.log log --format markdown --csv all.csv");
    let verdict = Vec::from_iter(ran.out.split("\n\n").take(2));
    assert!(
        verdict[0].starts_with("bfs@after ") && verdict[1].starts_with("bfs@7 "),
        "{verdict:?}"
    );
    assert!(verdict.iter().all(|it| it.contains(" bfs@log: ")), "{verdict:?}");
    folder.run("report x.csv --json").prints(r#""label":"7""#);
    folder.run("report all.csv").prints(" bfs@1 ").prints(" bfs@2 ").prints(" bfs@7 ");
}

#[test]
fn a_change_is_named_and_can_fail_a_check() {
    let before = set("before", 1.0, &json!({"pace": 1.0}));
    for (time, more, words, exit) in [
        (1.05, json!({}), "is unchanged from bfs@before: it takes 1.05× as long over 20 boards", 0),
        (1.2, json!({}), "is slower than bfs@before: it takes 1.20× as long", 1),
        (0.5, json!({"expanded": 14}), "and expands 100% more states", 0),
        (0.5, json!({}), "is faster than", 0),
        (1.2, json!({"pace": 0.89}), "is slower than bfs@before: it takes 1.20×", 1),
        (1.2, json!({}), "slowed most: 1 (1.20×), 2", 1),
        (1.5, json!({"pace": 1.5}), "cannot be told from bfs@before: it takes 1.50×", 3),
        (1.0, json!({"pace": 0.89}), "is unchanged from bfs@before: it takes 1×", 0),
        (1.0, json!({"pace": 0.7}), "pace differed by up to 1.43×", 0),
        (1.5, json!({"pace": 1.0, "peak_bytes": 50_000_000}), "For searches this large", 3),
        (0.5, json!({"pace": 1.0, "peak_bytes": 50_000_000}), "cannot be told", 0),
        (99.0, json!({"pace": 1.0}), "run the two in turns", 3),
        (1.0, json!({"length": 4}), "ANSWER CHANGED on 20 boards: 1, 2, 3", 1),
        (
            1.0,
            json!({"outcome": "stopped", "length": null}),
            "against 20. It no longer finishes 20 boards: 1, 2",
            1,
        ),
    ] {
        let log = before.clone() + &set("after", time, &more);
        slide("report - --format markdown --fail-if-slower 10%", &log).exits(exit).prints(words);
    }
    let log = before.clone() + &set("after", 1.2, &json!({}));
    slide("report - --fail-if-slower 25", &log).exits(0);
    slide("report - --fail-if-slower 10%", &before).exits(2).complains("two builds or labels");
    slide("report - --fail-if-slower lots", &log).exits(2).complains("such as 10%");
}

#[test]
fn a_large_ratio_on_which_few_boards_disagree_is_not_called_unchanged() {
    let labelled = |label, seconds: &[f64]| {
        runs("bfs", seconds).replace(r#""strategy""#, &format!(r#""label":"{label}","strategy""#))
    };
    let log = labelled("before", &[0.001; 4]) + &labelled("after", &[0.001, 0.001, 0.002, 0.002]);
    slide("report - --format markdown --fail-if-slower 10%", &log)
        .exits(3)
        .prints("cannot be told from bfs@before: it takes 1.41×");
}

#[test]
fn a_named_board_keeps_no_others_of_its_number_in_the_sample() {
    let folder = Folder::after_a_rebuild();
    let mut run: Value = serde_json::from_str(folder.read("log").lines().next().unwrap()).unwrap();
    let mut log = String::new();
    for (label, seconds) in [("before", 0.001), ("after", 0.002)] {
        for copy in 0..3000 {
            (run["label"], run["copy"]) = (label.into(), copy.into());
            run["cpu_seconds"] = seconds.into();
            log += &format!("{run}\n");
        }
    }
    slide_in(folder.0.path(), "report - --html page.html", &log).exits(0);
    // Every second board, and the one odd board among the three that slowed most.
    assert!(folder.read("page.html").contains("sample of 1,501 boards"));
}

#[test]
fn sets_with_no_board_in_common_lose_no_run() {
    let log = set("a", 1.0, &json!({"file": "one"})) + &set("b", 1.0, &json!({"file": "other"}));
    let ran = slide("report -", &log).exits(0).prints("no board in common");
    ran.prints("All @a: 20 boards").prints("All @b: 20 boards");
}
