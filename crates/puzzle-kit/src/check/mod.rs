//! Finds the mistakes in a plugin, before they turn into wrong answers.
//!
//! A plugin has its rules twice: plainly on boards, and in its search problems. This plays the two
//! side by side, reads back what is written, checks the names of moves, and runs every
//! [law](state_search::laws) on each problem that the plugin offers. In a test, call [`plugin`].

mod fault;
mod lockstep;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;

use state_search::laws::{self, Law, Violation};
use state_search::{Limits, MemoryBudget, SearchProblem, StopReason};

pub use self::fault::Fault;
use self::fault::caught;
use self::lockstep::Lockstep;
use crate::puzzle::rules::{Board, Rules, TypedRules};
use crate::run::entry::NoSolver;
use crate::solver::erased::Erased;
use crate::{Puzzle, Rng, Roster, Settings, read_all};

/// How many [`own_boards`] there are.
pub const RANDOM_BOARDS: u64 = 20;
const DRAWS: usize = 50;
/// By default, a space of up to this many states is checked whole.
pub const STATES: usize = 20_000;
/// Of a larger space, this share of that number is checked near the start, and again around a solution.
const SAMPLED_SHARE: usize = 20;
/// About what a check takes for each of its number of states, and for each move that a state has.
const STATE_BYTES: usize = 3000;
const MOVE_BYTES: usize = 150;
/// A state with more moves than this counts as several.
const USUAL_MOVES: usize = 100;

/// Checks the puzzle `P`, with its default settings, on the boards in `text`, or on its
/// [own](own_boards) if that is empty.
///
/// # Errors
///
/// The first fault found. With boards of yours, a law that none of them could test is one too.
/// Otherwise such a law is among the [`untested`](Coverage::untested).
pub fn plugin<P: Puzzle>(text: &str) -> Result<Coverage, Fault> {
    let unusable = |cause: &dyn fmt::Display| Fault::new(cause.to_string());
    let roster = Roster::<P>::new::<()>(&Settings::new()).map_err(|it| unusable(&it))?;
    let boards = match text {
        "" => caught(|| own_boards(roster.puzzle(), 0)).map_err(Fault::new)?,
        _ => read_all(roster.puzzle(), text).map_err(|it| unusable(&it))?,
    };
    let mut coverage = Coverage::default();
    boards.iter().try_for_each(|it| board(&roster, it, STATES, &Limits::new(), &mut coverage))?;
    let untested = coverage
        .untested()
        .find(|_| !text.is_empty())
        .map(|law| format!("no board could test that {law}; give one that can be solved"));
    untested.map_or(Ok(coverage), |cause| Err(Fault::new(cause)))
}

/// The puzzle's example, and then random boards. Those on which nothing can move test little, so they
/// are drawn again a few times.
pub fn own_boards<P: Puzzle>(puzzle: &P, seed: u64) -> Vec<P::Board> {
    let mut rng = Rng::new(seed);
    // Checking such a board will report the panic.
    let is_stuck = |board: &P::Board| caught(|| puzzle.moves(board).is_empty()).unwrap_or(false);
    let random = std::iter::repeat_with(|| {
        let lively = (0..DRAWS).map(|_| puzzle.random(&mut rng)).find(|it| !is_stuck(it));
        lively.unwrap_or_else(|| puzzle.random(&mut rng))
    });
    let examples = read_all(puzzle, P::EXAMPLE).into_iter().flatten();
    examples.chain(random).take(RANDOM_BOARDS as usize).collect()
}

/// Checks the puzzle of `roster` on one board, with each of its heuristics and costs, and adds that
/// to `coverage`. A space of up to `states` is checked whole. Where `limits` leave little memory, it checks fewer.
///
/// # Errors
///
/// The first fault found.
pub fn board<P: Puzzle>(
    roster: &Roster<P>,
    start: &P::Board,
    states: usize,
    limits: &Limits,
    coverage: &mut Coverage,
) -> Result<(), Fault> {
    let start: Board = Arc::new(start.clone());
    let entries = roster.one_for_each_problem().map_err(|cause| Fault::new(cause.to_string()))?;
    for (nth, (variant, entry)) in entries.iter().enumerate() {
        let rules = TypedRules::new(roster.puzzle());
        let problem_of = |board: &Board| {
            Ok(entry.prepare_erased(TypedRules::<P>::restore(board), limits, &rules.moves)?.0)
        };
        caught(|| one_problem(&rules, &start, &problem_of, entry.cost(), states, limits, coverage))
            .unwrap_or_else(|panic| Err(Fault::at(&rules, &start, Vec::new(), panic)))
            .map_err(|fault| if nth > 0 { fault.with_variant(variant) } else { fault })?;
    }
    if let Some(regression) = roster.puzzle().regression(TypedRules::<P>::restore(&start)) {
        let rules = TypedRules::new(roster.puzzle());
        let laws = examine(&regression.erased(&rules.moves), states.div_ceil(SAMPLED_SHARE))
            .map_err(|Violation { law, moves, .. }| {
                let cause = format!("broken law: {law}, {} steps back from the goal", moves.len());
                Fault::at(&rules, &start, Vec::new(), cause).with_variant("regression")
            })?;
        coverage.add(&laws);
    }
    coverage.boards += 1;
    Ok(())
}

fn one_problem(
    rules: &dyn Rules,
    start: &Board,
    problem_of: &dyn Fn(&Board) -> Result<Erased, NoSolver>,
    cost: Option<&'static str>,
    states: usize,
    limits: &Limits,
    coverage: &mut Coverage,
) -> Result<(), Fault> {
    let problem = match problem_of(start) {
        Ok(problem) => problem,
        Err(NoSolver::Refused(_)) => return Ok(()),
        Err(NoSolver::Stopped(reason)) => {
            coverage.stopped = Some(reason);
            return Ok(());
        }
    };
    let is_dead_end =
        |board: &Board| problem_of(board).is_ok_and(|it| it.lower_bound(&it.start()).is_none());
    let moves = caught(|| problem.moves(&problem.start()).len()).unwrap_or(0);
    let mut lockstep = Lockstep::new(rules, &problem, start, moves, cost, &is_dead_end, limits);
    let free = limits.memory.as_ref().map_or(usize::MAX, MemoryBudget::free);
    let states = fewer_for(moves, states).min(free / (STATE_BYTES + moves * MOVE_BYTES)).max(1);
    let is_whole = caught(|| is_small(&problem, states)).unwrap_or(true);
    let sampled = if is_whole { states + 1 } else { states.div_ceil(SAMPLED_SHARE) };
    let laws = caught(|| examine(&problem, sampled));
    // Where the two sets of rules differ, a broken law may be no more than a symptom. And only
    // this walk can tell on which board a panic happens.
    let solution = laws.iter().flatten().next().and_then(|it| it.solution.as_deref());
    coverage.positions += lockstep.walk(solution, if is_whole { sampled } else { 2 * sampled })?;
    coverage.sampled += u64::from(!is_whole);
    coverage.stopped = coverage.stopped.or(lockstep.stopped);
    let laws = laws.map_err(|panic| Fault::at(rules, start, Vec::new(), panic))?;
    let laws = laws.map_err(|violation| lockstep.explain(&violation))?;
    if let Some(why) = rules.why_unsolvable(start).filter(|_| laws.solution.is_some()) {
        let cause = format!("it is called unsolvable ({why}), but has a solution");
        return Err(Fault::at(rules, start, Vec::new(), cause));
    }
    coverage.add(&laws);
    Ok(())
}

/// How many states with so many `moves` each take about as long to check as `states` usual ones.
fn fewer_for(moves: usize, states: usize) -> usize {
    states.div_ceil(moves.div_ceil(USUAL_MOVES).max(1))
}

/// It trusts none of the problem's shortcuts.
fn is_small(problem: &Erased, states: usize) -> bool {
    let (mut seen, mut waiting) = (HashSet::from([problem.start()]), vec![problem.start()]);
    while let Some(state) = waiting.pop().filter(|_| seen.len() <= states) {
        let successors = problem.moves(&state).into_iter().map(|(_, next)| next);
        waiting.extend(successors.filter(|next| seen.insert(next.clone())));
    }
    seen.len() <= states
}

fn examine(problem: &Erased, states: usize) -> Result<laws::Coverage, Violation> {
    if problem.is_reversible {
        laws::examine_reversible(problem, states)
    } else {
        laws::examine(problem, states)
    }
}

/// What has been checked.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Coverage {
    /// The boards given.
    pub boards: u64,
    /// The positions on which the two sets of rules were compared.
    pub positions: u64,
    /// The states on which laws were checked.
    pub states: u64,
    /// The problems that were too large to check whole.
    pub sampled: u64,
    /// Each law that applies, with the number of problems that put it to the test.
    pub laws: BTreeMap<Law, u64>,
    /// The limit that kept some problem from being built, or from being played through.
    pub stopped: Option<StopReason>,
}

impl Coverage {
    fn add(&mut self, laws: &laws::Coverage) {
        self.states += laws.states as u64;
        laws.tested.iter().for_each(|&law| *self.laws.entry(law).or_default() += 1);
        laws.untested.iter().for_each(|&law| _ = self.laws.entry(law).or_default());
    }

    /// Adds what was checked apart, as on another thread.
    pub fn merge(&mut self, other: Self) {
        self.boards += other.boards;
        self.positions += other.positions;
        self.states += other.states;
        self.sampled += other.sampled;
        self.stopped = self.stopped.or(other.stopped);
        other.laws.into_iter().for_each(|(law, more)| *self.laws.entry(law).or_default() += more);
    }

    /// The laws that apply, and that no board could test.
    pub fn untested(&self) -> impl Iterator<Item = Law> {
        self.laws.iter().filter(|(_, problems)| **problems == 0).map(|(law, _)| *law)
    }
}
