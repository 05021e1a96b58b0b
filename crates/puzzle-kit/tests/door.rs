//! An outside algorithm on a puzzle that shows its problem, and on one that hides it.

use puzzle_kit::{
    Algorithm, Built, Input, Offer, Options, Problem, Puzzle, ReadError, Rng, Roster, Runner,
    Setting, SettingError, Settings, Setup, Solver, Status,
};
use state_search::{Limits, SearchProblem, StopReason, from_fn};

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
}

macro_rules! puzzle {
    ($name:ident, $($problem:tt)*) => {
        struct $name;

        impl Puzzle for $name {
            const NAME: &'static str = "countdown";
            type Board = u32;
            type Move = ();

            $($problem)*

            fn new(_: &Settings) -> Result<Self, SettingError> { Ok(Self) }
            fn read(&self, _: &mut Input) -> Result<Option<u32>, ReadError> { Ok(None) }
            fn moves(&self, left: &u32) -> Vec<((), u32)> { vec![((), left - 1)] }
            fn move_name(&self, _: &u32, (): ()) -> String { "-".into() }
            fn status(&self, &left: &u32) -> Status { if left == 0 { Status::Won } else { Status::Playing } }
            fn random(&self, _: &mut Rng) -> u32 { 1 }
        }
    };
}

puzzle!(
    Open,
    fn problem<O: Offer>(
        &self,
        &left: &u32,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<()>, StopReason> {
        Ok(offer.forward(Countdown(left)))
    }
);

puzzle!(
    Hidden,
    fn solver(&self, &left: &u32, _: &Setup) -> Result<Solver<()>, StopReason> {
        Ok(Solver::forward(Countdown(left)))
    }
);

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

fn answer<P: Puzzle<Board = u32, Move = ()>>(entry: &str, limits: &Limits) -> String {
    let roster = Roster::<P>::new::<Dive>(&Settings::new()).unwrap();
    match roster.entry(entry).map(|entry| Runner::new(roster.puzzle()).run(&3, &entry, limits)) {
        Ok(Ok(run)) => format!("{:?}", run.answer),
        Ok(Err(error)) => error.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_entry_answers_or_gives_the_true_reason() {
    let free = &Limits::new();
    for (answer, expected) in [
        (answer::<Open>("dive", free), "moves: [(), (), ()], cost: 3"),
        (answer::<Open>("dive", &Limits::new().with_max_moves(2)), "TooDeep"),
        (answer::<Open>("dive", &Limits::new().with_max_nodes(2)), "reason: Nodes"),
        (answer::<Open>("dive:extra=many", free), "extra takes N"),
        (answer::<Open>("bidirectional", free), "does not list goals and predecessors"),
        (answer::<Hidden>("astar:ties=newest", free), "moves: [(), (), ()], cost: 3"),
        (answer::<Hidden>("dive", free), "implement `Puzzle::problem`"),
    ] {
        assert!(answer.contains(expected), "{answer}");
    }
}

#[test]
fn a_strategy_is_kept_from_board_to_board() {
    let roster = Roster::<Open>::new::<Dive>(&Settings::new()).unwrap();
    let (entry, mut runner) = (roster.entry("dive:extra=10").unwrap(), Runner::new(&Open));
    let stored = |board| runner.run(&board, &entry, &Limits::new()).unwrap().stats.stored;
    assert_eq!([4, 2].map(stored), [11, 12]);
}

#[test]
fn two_algorithms_cannot_have_one_name() {
    let error = Roster::<Open>::new::<(Dive, Dive)>(&Settings::new()).err().unwrap();
    assert_eq!(error.to_string(), "two strategies are called dive");
}
