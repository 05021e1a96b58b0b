//! The one way from an entry to a search, with algorithms and puzzles from outside.

use std::sync::atomic::AtomicU64;

use puzzle_kit::{
    Algorithm, Built, Entry, Heuristic, Input, Kind, Offer, Options, Problem, Puzzle, ReadError,
    Rng, Roster, Runner, Setting, SettingError, Settings, Setup, Solver, Status, Tracer,
};
use state_search::costs::{self, UnitCost};
use state_search::{Limits, Outcome, SearchProblem, StopReason, from_fn};

struct Countdown(u32);

impl SearchProblem for Countdown {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        self.0
    }

    fn is_goal(&self, &left: &u32) -> bool {
        left == 0
    }

    fn successors(&self, left: &u32, _: Option<()>, mut visit: impl FnMut((), u32)) {
        visit((), left - 1);
    }

    /// The number that it leaves.
    fn cost(&self, &left: &u32, (): (), _: &u32) -> Option<u64> {
        Some(left.into())
    }
}

/// Its solvers always run out of patience after one expansion.
struct Impatient;

impl Puzzle for Impatient {
    const NAME: &'static str = "countdown";
    const COSTS: &'static [&'static str] = &["left"];

    type Board = u32;
    type Move = ();

    fn new(_: &Settings) -> Result<Self, SettingError> {
        Ok(Self)
    }

    fn read(&self, _: &mut Input) -> Result<Option<u32>, ReadError> {
        Ok(None)
    }

    fn problem<O: Offer>(
        &self,
        &left: &u32,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<()>, StopReason> {
        Ok(match setup.cost {
            Some(_) => offer.costed(Countdown(left)),
            None => offer.forward(UnitCost { problem: Countdown(left) }).with_patience(1),
        })
    }

    fn moves(&self, left: &u32) -> Vec<((), u32)> {
        vec![((), left - 1)]
    }

    fn move_name(&self, _: &u32, (): ()) -> String {
        "-".into()
    }

    fn status(&self, &left: &u32) -> Status {
        if left == 0 { Status::Won } else { Status::Playing }
    }

    fn random(&self, _: &mut Rng) -> u32 {
        1
    }
}

/// Takes the first move each time. It holds `extra` states, and one for each search so far.
struct Dive;

const EXTRA: Setting = Setting::parsed::<usize>("extra", "N", "States to hold").or("0");

impl Algorithm for Dive {
    const NAME: &'static str = "dive";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[EXTRA];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let mut held: usize = options.get(&EXTRA)?;
        Ok(Box::new(from_fn(move |problem: &P, meter| {
            held += 1;
            meter.hold(held);
            let (mut state, mut moves) = (problem.start(), Vec::new());
            while !problem.is_goal(&state) {
                meter.expand(problem, &state, moves.len() as u32)?;
                problem.successors(&state.clone(), None, |step, next| {
                    moves.push(step);
                    state = next;
                });
            }
            Ok(Some(moves))
        })))
    }
}

/// Has options with the names of built-in ones, and claims the best without promising it.
struct Guess;

impl Algorithm for Guess {
    const NAME: &'static str = "guess";
    const USES_BOUND: bool = false;
    const KIND: Kind = Kind::Quick;
    const OPTIONS: &'static [Setting] = &[
        Setting::new("table", &["round", "square"], "Its own").or("round"),
        Setting::switch("skip", "Its own"),
    ];

    fn costed<P: Problem>(_: &Options) -> Built<P> {
        Ok(Box::new(costs::from_fn(|problem: &P, _| {
            let mut moves = Vec::new();
            problem.successors(&problem.start(), None, |step, _| moves = vec![step; 3]);
            Ok(Outcome::Solved(moves))
        })))
    }
}

fn roster(cost: &str) -> Roster<Impatient> {
    type Own = (Dive, Guess);
    let heuristic =
        Heuristic::new::<Own, _>("none", |&left, _| Some(UnitCost { problem: Countdown(left) }));
    let stray = Heuristic::new::<Own, _>("stray", |&left, _| Some(Countdown(left)));
    Roster::new::<Own>(&Settings::new().with_cost(cost))
        .unwrap()
        .with_heuristic(heuristic)
        .with_heuristic(stray)
}

#[test]
fn running_and_tracing_give_the_same_answer_or_the_same_true_reason() {
    let free = &Limits::new();
    for (cost, text, limits, expected) in [
        ("moves", "dive", free, "Solved([(), (), ()]) Some(3)"),
        ("moves", "dive:heuristic=none", free, "Solved([(), (), ()]) Some(3)"),
        ("moves", "astar:heuristic=stray", free, "costs that were not asked for"),
        ("moves", "astar:ties=newest", free, "Solved([(), (), ()]) Some(3)"),
        ("moves", "dive", &Limits::new().with_max_moves(2), "TooDeep"),
        ("moves", "dive", &Limits::new().with_max_nodes(2), "reason: Nodes"),
        ("moves", "bidirectional", free, "does not list goals and predecessors"),
        ("moves", "guess", free, "Found { moves: [(), (), ()], lower_bound: 0 } Some(3)"),
        ("left", "guess", free, "Found { moves: [(), (), ()], lower_bound: 0 } Some(6)"),
        ("left", "astar", free, "Solved([(), (), ()]) Some(6)"),
        ("left", "dive", free, "cannot honour costs"),
        ("left", "astar:heuristic=none", free, "its problem has no costs"),
        ("left", "bfs:heuristic=none", free, "its problem has no costs"),
    ] {
        let roster = roster(cost);
        let entry = roster.entry(text).unwrap();
        let ran = Runner::new(&Impatient).run(&3, &entry, limits);
        let traced = Tracer::new(&Impatient, 3).trace(&entry, limits).map(|trace| trace.finding);
        for result in [ran, traced] {
            let said = match result {
                Ok(finding) => format!("{:?} {:?}", finding.report.outcome, finding.report.cost),
                Err(refusal) => refusal.to_string(),
            };
            assert!(said.contains(expected), "{text}: {said}");
        }
    }
}

#[test]
fn an_algorithms_own_options_are_left_as_they_are() {
    let roster = roster("left").with_table("1M".parse().unwrap());
    assert_eq!(roster.entry("guess").unwrap().used(), "table=round skip=on bound=off");
    assert_eq!(roster.entry("idastar").unwrap().used(), "bound=on table=1M");
    let error = roster.entry("dive:extra=many").err().unwrap();
    assert!(error.to_string().contains("extra takes N"), "{error}");
}

#[test]
fn a_puzzle_that_never_has_patience_is_still_solved_in_a_few_times_the_work() {
    let (work_done, entry) = (AtomicU64::new(0), Entry::new(&Impatient, "bfs").unwrap());
    let mut runner = Runner::new(&Impatient).adaptive(&work_done);
    let report = runner.run(&100_000, &entry, &Limits::new()).unwrap().report;
    assert_eq!(report.outcome.length(), Some(100_000));
    assert!(report.stats.expanded < 500_000, "{}", report.stats.expanded);

    let report = runner.run(&100_000, &entry, &Limits::new().with_max_nodes(999)).unwrap().report;
    assert_eq!(
        (report.outcome.stop_reason(), report.stats.expanded),
        (Some(StopReason::Nodes), 999)
    );
}

#[test]
fn a_strategy_is_kept_from_board_to_board() {
    let roster = roster("moves");
    let (entry, mut runner) = (roster.entry("dive:extra=10").unwrap(), Runner::new(&Impatient));
    let stored = |board| runner.run(&board, &entry, &Limits::new()).unwrap().report.stats.stored;
    assert_eq!([4, 2].map(stored), [11, 12]);
}

#[test]
fn two_algorithms_cannot_have_one_name() {
    let error = Roster::<Impatient>::new::<(Dive, Dive)>(&Settings::new()).err().unwrap();
    assert_eq!(error.to_string(), "two strategies are called dive");
}
