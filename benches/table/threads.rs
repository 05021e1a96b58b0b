//! Two threads against one.

use std::fmt::Write;
use std::ops::ControlFlow::Continue;

use marble_escape::MarbleEscape;
use marble_judge::{Judge, Problem};
use puzzle_kit::{Boards, Input};
use rayon::ThreadPoolBuilder;
use slide_benches::boards::{self, Case, check, converted};
use slide_benches::ours;
use state_search::parallel::{AtHand, in_order};
use state_search::{Bfs, IdaStar, Limits, Pruning};

use crate::race::Table;
use crate::rows::Exam;

pub(crate) fn rows(table: &Table) {
    let Exam { text, answers } = Exam::new(400);
    race(table, "many 10×10 boards, text to answers", || {
        let (puzzle, mut out) = (MarbleEscape::classic(), String::new());
        let make_worker = || {
            let mut judge = Judge::new(Problem::Unlimited, Limits::new());
            move |board: Result<_, _>| judge.answer(&board.expect("sound")).expect("no limit")
        };
        in_order(AtHand(Boards::new(&puzzle, Input::from_text(&text))), make_worker, |answers| {
            answers.iter().for_each(|answer| _ = writeln!(out, "{answer}"));
            Continue(())
        });
        assert_eq!(out, answers);
    });

    let jams = converted(&boards::rush_hour(), boards::traffic);
    race(table, "many Rush Hour boards", || {
        let make_worker = || {
            let mut bfs = ours(Bfs::new());
            move |case: &Case<_>| check(std::slice::from_ref(case), &mut bfs)
        };
        in_order(AtHand(jams.iter().cycle().take(400)), make_worker, |_| Continue(()));
    });

    let hardest = converted(&boards::fifteen()[2..3], boards::manhattan);
    race(table, "one hard IDA*", || {
        let idastar = IdaStar::new().with_pruning(Pruning::ALL.with_table(None));
        check(&hardest, ours(idastar.parallel()));
    });
}

fn race(table: &Table, work: &str, job: impl Fn() + Sync) {
    let [two, one] =
        [2, 1].map(|it| ThreadPoolBuilder::new().num_threads(it).build().expect("threads"));
    let work = format!("2 threads against 1: {work}");
    table.race(&work, || two.install(&job), || one.install(&job));
}
