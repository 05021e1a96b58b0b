//! The races on one thread.

use std::fmt::Write;

use marble_escape::MarbleEscape;
use marble_judge::{Judge, Problem};
use puzzle_kit::{Boards, Input, Plan, Runner};
use slide_benches::boards::{self, Case, check, converted, two_marbles};
use slide_benches::{by_hand, ours, peer, rolling};
use sliding_tiles::Manhattan;
use state_search::{Bfs, IdaStar, Limits, Pruning, SearchProblem};

use crate::memory::{self, Job};
use crate::race::Target::{self, Share, SpeedUp};
use crate::race::{Table, print_row};

pub(crate) fn small_boards(table: &Table) {
    let Exam { text, answers } = Exam::new(40);
    table.race(
        "10×10, text to answers, against `bfs` rolling cell by cell",
        SpeedUp { must: 3.0, aim: 6.0 },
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
    bfs::<4, _>(table, "10×10, BFS", SpeedUp { must: 2.5, aim: 3.0 }, &small);
    bfs::<4, _>(table, "10×10, BFS skipping no move", Target::None, &converted(&small, NoSkip));
}

pub(crate) fn large_boards(table: &Table) {
    let boards = boards::large();
    let large = converted(&boards, two_marbles);
    bfs::<4, _>(table, "200×200, BFS", SpeedUp { must: 3.0, aim: 6.0 }, &large);

    let work = "200×200, BFS, peak memory";
    if table.wants(work)
        && let [Some(own), Some(theirs)] = [Job::OurBfs, Job::TheirBfs].map(memory::peak_megabytes)
    {
        let sides = [own, theirs].map(|megabytes| format!("{megabytes:.0} MB"));
        print_row(work, sides, theirs / own, Share { must: 0.7, aim: 0.3 });
    }

    let (puzzle, limits) = (MarbleEscape::default(), Limits::new());
    let solve = |board: &_| {
        Runner::new(&puzzle).solve(board, Plan::default(), &limits).ok()?.report.outcome.length()
    };
    table.race(
        "200×200, the five solvable, as `solve` chooses, against `bfs`",
        SpeedUp { must: 25.0, aim: 200.0 },
        || check(&boards[..5], solve),
        || check(&large[..5], peer::bfs::<4, _>),
    );
}

pub(crate) fn fifteen_puzzle(table: &Table) {
    let boards = boards::fifteen();
    let problems = converted(&boards, |board| Manhattan::<u64>::new(board).expect("16 cells"));
    let own = || check(&problems, ours(IdaStar::new().with_pruning(Pruning::ALL.with_table(None))));
    table.race("15-puzzle, IDA*", SpeedUp { must: 4.0, aim: 6.0 }, own, || {
        check(&problems, peer::idastar::<4, _>);
    });
    let work = "15-puzzle, IDA*, time against the solver written by hand";
    table.race(work, Share { must: 1.25, aim: 1.0 }, own, || check(&boards, by_hand::shortest));
}

pub(crate) fn blocks(table: &Table) {
    let target = SpeedUp { must: 1.5, aim: 3.0 };
    bfs::<40, _>(table, "Rush Hour, BFS", target, &boards::rush_hour());
    bfs::<24, _>(table, "Klotski, BFS", target, &boards::klotski());
}

fn bfs<const N: usize, P: SearchProblem>(
    table: &Table,
    work: &str,
    target: Target,
    cases: &[Case<P>],
) {
    table.race(work, target, || check(cases, ours(Bfs::new())), || check(cases, peer::bfs::<N, _>));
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

/// A problem that is never told the last move, as `pathfinding` is not.
struct NoSkip<'a, P>(&'a P);

impl<P: SearchProblem> SearchProblem for NoSkip<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &P::State,
        _: Option<P::Move>,
        visit: impl FnMut(P::Move, P::State),
    ) {
        self.0.successors(state, None, visit);
    }

    fn index_bound(&self) -> Option<usize> {
        self.0.index_bound()
    }

    fn index(&self, state: &P::State) -> usize {
        self.0.index(state)
    }
}
