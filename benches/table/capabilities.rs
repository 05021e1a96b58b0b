//! What each capability gives: an entry against the same one without it.

use marble_escape::MarbleEscape;
use puzzle_kit::{Puzzle, Roster, Runner, Settings};
use slide_benches::boards::{self, Case, check, converted, manhattan, two_marbles};
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_tiles::Tiles;
use state_search::{Bfs, IdaStar, Limits, Pruning, SearchProblem, Strategy, Tuning};

use crate::race::Table;

pub(crate) fn rows(table: &Table) {
    let marbles = boards::small(|_| true);
    race::<MarbleEscape>(table, "10×10", &marbles, "bfs", &["bfs:skip=off"]);
    race::<RushHour>(
        table,
        "Rush Hour",
        &boards::rush_hour(),
        "pruned-bfs",
        &["bfs", "pruned-bfs:forget=off"],
    );
    race::<RushHour>(table, "Rush Hour", &boards::rush_hour(), "regression", &["pruned-bfs"]);
    race::<RushHour>(table, "Rush Hour of 9×9", &boards::open_jams(), "regression", &["astar"]);
    race::<MarbleEscape>(
        table,
        "200×200, solvable",
        &boards::large()[..5],
        "bidirectional",
        &["bfs"],
    );
    race::<Klotski>(
        table,
        "Klotski",
        &boards::klotski(),
        "pruned-bfs",
        &["bfs", "pruned-bfs:forget=off"],
    );
    let problems = converted(&marbles, two_marbles);
    successors(
        table,
        "10×10, BFS, with `candidates` against without",
        &problems,
        Bfs::new(),
        Bfs::new(),
    );
    let (problems, no_table) =
        (converted(&boards::fifteen(), manhattan), Pruning::ALL.with_table(None));
    successors(
        table,
        "15-puzzle, IDA*, with `lazy_successors` against without",
        &problems,
        IdaStar::new().with_pruning(no_table),
        IdaStar::new().with_pruning(no_table),
    );
    let (pattern, batched) = ("idastar:heuristic=pattern", "idastar-batched:heuristic=pattern");
    race::<Tiles>(
        table,
        "15-puzzle",
        &boards::fifteen(),
        pattern,
        &["idastar:heuristic=manhattan"],
    );
    race::<Tiles>(table, "Shuffled 15-puzzle", &boards::shuffled_fifteen(), batched, &[pattern]);
}

/// The same problem, with no tuning but its index.
struct Untuned<'a, P>(&'a P);

impl<P: SearchProblem> SearchProblem for Untuned<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.0.start()
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &P::State,
        last: Option<P::Move>,
        visit: impl FnMut(P::Move, P::State),
    ) {
        self.0.successors(state, last, visit);
    }

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        self.0.lower_bound(state)
    }

    fn tuning(&self) -> &impl Tuning<P::State, P::Move> {
        self
    }
}

impl<P: SearchProblem> Tuning<P::State, P::Move> for Untuned<'_, P> {
    fn index_bound(&self) -> Option<usize> {
        self.0.tuning().index_bound()
    }

    #[inline(always)]
    fn index(&self, state: &P::State) -> usize {
        self.0.tuning().index(state)
    }
}

/// A problem against the same with only its plain successors.
fn successors<'a, P: SearchProblem>(
    table: &Table,
    work: &str,
    cases: &'a [Case<P>],
    mut tuned: impl Strategy<P>,
    mut plain: impl Strategy<Untuned<'a, P>>,
) {
    let untuned = Vec::from_iter(
        cases.iter().map(|it| Case { input: Untuned(&it.input), shortest: it.shortest }),
    );
    table.race(
        work,
        || check(cases, |it| tuned.search(it, &Limits::new()).outcome.length()),
        || check(&untuned, |it| plain.search(it, &Limits::new()).outcome.length()),
    );
}

fn race<P: Puzzle>(
    table: &Table,
    name: &str,
    cases: &[Case<P::Board>],
    with: &str,
    without: &[&str],
) {
    let roster = &Roster::<P>::new::<()>(&Settings::new()).expect("it needs no settings");
    let solver = |text| {
        let entry = roster.entry(text).expect("it is built in");
        let (mut runner, limits) = (Runner::new(roster.puzzle()), Limits::new());
        runner.set_up(&cases[0].input, &entry, &limits);
        move || {
            check(cases, |it| runner.run(it, &entry, &limits).ok()?.report.outcome.length());
        }
    };
    for other in without {
        let work = format!("{name}, `{with}` against `{other}`");
        if table.wants(&work) {
            table.race(&work, solver(with), solver(other));
        }
    }
}
