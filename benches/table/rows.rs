//! The races on one thread.

use std::fmt::Write;

use marble_escape::MarbleEscape;
use marble_judge::{Judge, Problem};
use puzzle_kit::{Boards, Entry, Input, Puzzle, Runner};
use slide_benches::boards::{self, Case, check, converted, manhattan, two_marbles};
use slide_benches::peer::{Bare, Skipping};
use slide_benches::{by_hand, maze, ours, peer, rolling};
use state_search::costs::BestFirst;
use state_search::{AStar, IdaStar, Limits, PrunedBfs, Pruning, SearchProblem};

use crate::memory::{self, Job};
use crate::race::{Table, two_digits};

pub(crate) fn small_boards(table: &Table) {
    let Exam { text, answers } = Exam::new(40);
    table.race(
        "10×10, text to answers, against `bfs` rolling cell by cell",
        || {
            let (mut judge, mut out) =
                (Judge::new(Problem::Unlimited, Limits::new()), String::new());
            for board in Boards::new(&MarbleEscape::classic(), Input::from_text(&text)) {
                _ = writeln!(out, "{}", judge.answer(&board.expect("sound")).expect("no limit"));
            }
            assert_eq!(out, answers);
        },
        || assert_eq!(as_output(rolling::answers(&text)), answers),
    );
    let small = converted(&boards::small(|_| true), two_marbles);
    bfs::<4, _>(table, "10×10, BFS", &small);
}

pub(crate) fn large_boards(table: &Table) {
    let boards = boards::large();
    let large = converted(&boards, two_marbles);
    bfs::<4, _>(table, "200×200, the five solvable, BFS", &large[..5]);

    let work = "200×200, BFS, peak memory";
    if table.wants(work)
        && let [Some(own), Some(theirs)] = [Job::OurBfs, Job::TheirBfs].map(memory::peak_megabytes)
    {
        println!("| {work} | {own:.0} MB | {theirs:.0} MB | {}× | | 1 |", two_digits(theirs / own));
    }

    let (puzzle, limits) = (MarbleEscape::default(), Limits::new());
    let solve = |board: &_| {
        let entry = Entry::new(&puzzle, puzzle.fastest(board)).ok()?;
        Runner::new(&puzzle).run(board, &entry, &limits).ok()?.report.outcome.length()
    };
    table.race(
        "200×200, the five solvable, as `solve` chooses, against `bfs`",
        || check(&boards[..5], solve),
        || check(&large[..5], peer::bfs::<4, _, Skipping<_, _>>),
    );
}

pub(crate) fn fifteen_puzzle(table: &Table) {
    let boards = boards::fifteen();
    let problems = converted(&boards, manhattan);
    table.race(
        "15-puzzle, A*",
        || check(&problems[..1], ours(AStar::new())),
        || check(&problems[..1], peer::astar::<4, _>),
    );
    let own = || check(&problems, ours(IdaStar::new().with_pruning(Pruning::ALL.with_table(None))));
    table.race("15-puzzle, IDA*", own, || check(&problems, peer::idastar::<4, _, Skipping<_, _>>));
    let work = "15-puzzle, IDA*, against the solver written by hand";
    table.race(work, own, || check(&boards, by_hand::shortest));
}

pub(crate) fn blocks(table: &Table) {
    bfs::<40, _>(table, "Rush Hour, BFS", &converted(&boards::rush_hour(), boards::traffic));
    bfs::<24, _>(table, "Klotski, BFS", &converted(&boards::klotski(), boards::pieces));
}

pub(crate) fn heavy_tiles(table: &Table) {
    let cases = boards::heavy_tiles();
    let (mut dijkstra, mut astar) = (ours(BestFirst::dijkstra()), ours(AStar::new()));
    table.race(
        "Heavy tiles, Dijkstra",
        || check(&cases, &mut dijkstra),
        || {
            check(&cases, peer::dijkstra::<4, _>);
        },
    );
    table.race(
        "Heavy tiles, A*",
        || check(&cases, &mut astar),
        || {
            check(&cases, peer::astar_by_cost::<4, _>);
        },
    );
}

fn bfs<const N: usize, P: SearchProblem>(table: &Table, work: &str, cases: &[Case<P>]) {
    let mut bare = || check(cases, peer::bfs::<N, _, Bare<_>>);
    let mut skipping = || check(cases, peer::bfs::<N, _, Skipping<_, _>>);
    table.race_the_best_of(
        work,
        || check(cases, ours(PrunedBfs::new())),
        &mut [&mut bare, &mut skipping],
    );
}

/// The 10×10 boards as one text, and the output that it calls for.
pub(crate) struct Exam {
    pub(crate) text: String,
    pub(crate) answers: String,
}

impl Exam {
    pub(crate) fn new(copies: usize) -> Self {
        let cases = boards::small_texts();
        let text: String = cases.iter().flat_map(|case| [case.input.trim_end(), "\n"]).collect();
        let answers = as_output(cases.iter().map(|case| case.shortest));
        Self { text: text.repeat(copies), answers: answers.repeat(copies) }
    }
}

fn as_output(answers: impl Iterator<Item = Option<usize>>) -> String {
    let mut out = String::new();
    answers.for_each(|it| _ = writeln!(out, "{}", it.map_or(-1, |length| length as isize)));
    out
}

pub(crate) fn ice_maze(table: &Table) {
    let work = "2560×2560 maze, text to answer, against `bfs` sliding cell by cell";
    if table.wants(work) {
        let text: &[u8] = maze::text(if table.is_test { 200 } else { 2560 }).leak();
        let length = maze::plain(text).expect("its target can be reached");
        table.race(
            work,
            || assert_eq!(maze::ours(text), Some(length)),
            || assert_eq!(maze::plain(text), Some(length)),
        );
    }
}
