//! The one implementation of counters, limits, cancellation and progress.

mod foreign;
mod pace;
mod threads;

use std::collections::BTreeMap;

use self::foreign::Foreign;
pub(crate) use self::foreign::with_overhead;
use self::pace::Pace;
use self::threads::Share;
use crate::memory::Account;
use crate::{
    Expansion, Layer, Limits, Outcome, Progress, Report, SearchProblem, Side, Stats, StopReason,
};

/// Layers that can be recorded before the record counts as memory in use.
const FREE_LAYERS: usize = 24;

/// A limit ended the search. Pass it up with `?`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// No solution is within the move limit.
    TooDeep,
    /// Every solution costs `u64::MAX` or more.
    Overflow,
    /// The search has to give up.
    Stopped(StopReason),
}

impl From<StopReason> for Halt {
    #[inline]
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// A shortest solution, `None` if there is none, or the limit that got in the way.
pub type Searched<M> = Result<Option<Vec<M>>, Halt>;

/// How a search ended, or the limit that got in the way.
pub type Ended<M> = Result<Outcome<M>, Halt>;

/// Counts the work of one search, and holds it to its [`Limits`].
///
/// A search tells its meter what it does. A method fails if a limit forbids that, and the search
/// passes the error up with `?`. Only [`expand`](Self::expand) is needed for the limits on time and
/// nodes. [`from_fn`](crate::from_fn) has an example.
pub struct Meter<'a> {
    pub(crate) memory: &'a Account<'a>,
    pub(crate) expanded: u64,
    expanded_backward: u64,
    pub(crate) generated: u64,
    /// The states in the parts' sets and tables now, be it as bits.
    pub(crate) held: usize,
    stored: u64,
    pub(crate) lower_bound: u64,
    /// What the solution costs, if the search has added that up.
    pub(crate) solution_cost: Option<u64>,
    /// Known from the first expansion on. With costs, a solution's length is not its cost.
    pub(crate) has_costs: Option<bool>,
    /// Each layer holds the totals at its beginning, until `finish` turns them into its own counts.
    layers: Vec<Layer>,
    next_layer_cost: u64,
    counters: BTreeMap<&'static str, u64>,
    /// The limits are looked at again once this many states are expanded or generated.
    next_check: u64,
    pub(crate) limits: &'a Limits,
    pace: Pace,
    foreign: Foreign,
    /// Set in each of the meters of a parallel search.
    share: Option<Share<'a>>,
}

impl Meter<'_> {
    /// Runs `search` within `limits`.
    pub fn run<M>(limits: &Limits, search: impl FnOnce(&mut Meter) -> Searched<M>) -> Report<M> {
        let memory = Account::new(limits, 0);
        let mut meter = Meter::estimating(limits, &memory);
        let searched = search(&mut meter);
        meter.finish(searched.map(Outcome::of_shortest))
    }

    /// Counts the expansion of `state`, which is `depth` moves from the start.
    #[inline(always)]
    pub fn expand<P: SearchProblem>(
        &mut self,
        problem: &P,
        state: &P::State,
        depth: u32,
    ) -> Result<(), StopReason> {
        self.expand_on(Side::Forward, problem, state, depth)
    }

    /// As [`expand`](Self::expand), for a state that is `depth` moves from either end.
    #[inline(always)]
    pub fn expand_on<P: SearchProblem>(
        &mut self,
        side: Side,
        problem: &P,
        state: &P::State,
        depth: u32,
    ) -> Result<(), StopReason> {
        self.check_if_due(problem, state)?;
        self.add_work(side, 1, 0);
        self.show(side, problem, state, depth);
        Ok(())
    }

    /// Counts a neighbour that was examined, be it new or not.
    #[inline(always)]
    pub fn generate(&mut self) {
        self.generated += 1;
    }

    /// Adds `more` to a counter of the algorithm's own, such as `"re-expanded"`.
    pub fn count(&mut self, name: &'static str, more: u64) {
        *self.counters.entry(name).or_default() += more;
    }

    /// Notes that `states` are held now. Unless the search calls [`charge`](Self::charge), its
    /// memory is estimated from this, as that of a hash table of states and their parents.
    #[inline(always)]
    pub fn hold(&mut self, states: usize) {
        if states as u64 > self.stored {
            std::hint::cold_path();
            self.stored = states as u64;
        }
    }

    /// Notes that no solution is shorter than `moves`.
    ///
    /// # Errors
    ///
    /// If that is beyond the move limit.
    #[inline(always)]
    pub fn prove(&mut self, moves: u32) -> Result<(), Halt> {
        self.prove_cost(moves.into())
    }

    /// Notes that no solution costs less than `cost`.
    ///
    /// # Errors
    ///
    /// If that is beyond the move limit, which limits the cost.
    #[inline(always)]
    pub fn prove_cost(&mut self, cost: u64) -> Result<(), Halt> {
        self.lower_bound = cost;
        match self.limits.max_moves {
            Some(most) if cost > most.into() => Err(Halt::TooDeep),
            _ if cost == u64::MAX => Err(Halt::Overflow),
            _ => Ok(()),
        }
    }

    /// [Proves](Self::prove_cost) `cost` if that is more than is known, and begins a [`Layer`] for it.
    /// Costs that differ by under a thousandth share a layer.
    ///
    /// # Errors
    ///
    /// As those two methods.
    #[inline(always)]
    pub fn raise_bound(&mut self, cost: u64) -> Result<(), Halt> {
        if cost > self.lower_bound {
            self.prove_cost(cost)?;
        }
        if cost >= self.next_layer_cost {
            self.next_layer_cost = cost.saturating_add(1 + cost / 1024);
            self.begin_layer(Side::Forward, self.proved())?;
        }
        Ok(())
    }

    /// Begins a [`Layer`] of the counters.
    ///
    /// # Errors
    ///
    /// If the memory budget has no room to record it.
    #[inline]
    pub fn begin_layer(&mut self, side: Side, depth: u32) -> Result<(), StopReason> {
        if self.layers.len() == self.layers.capacity() {
            self.grow_layers()?;
        }
        self.hold(self.held);
        let Self { expanded, generated, stored, .. } = *self;
        self.layers.push(Layer { side, depth, expanded, generated, stored });
        Ok(())
    }

    /// For long steps between expansions: is there still time?
    ///
    /// # Errors
    ///
    /// After the timeout or cancellation.
    pub fn check(&self) -> Result<(), StopReason> {
        self.limits.check_until(self.pace.deadline)
    }
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &'a Limits, memory: &'a Account<'a>) -> Self {
        Self {
            memory,
            expanded: 0,
            expanded_backward: 0,
            generated: 0,
            held: 0,
            stored: 0,
            lower_bound: 0,
            solution_cost: None,
            has_costs: None,
            layers: Vec::with_capacity(FREE_LAYERS),
            next_layer_cost: 0,
            counters: BTreeMap::new(),
            next_check: 0,
            limits,
            pace: Pace::new(limits),
            foreign: Foreign::default(),
            share: None,
        }
    }

    fn proved(&self) -> u32 {
        self.lower_bound.try_into().unwrap_or(u32::MAX)
    }

    /// Shows an expansion to the problem's watcher, if it has one.
    #[inline(always)]
    pub(crate) fn show<P: SearchProblem>(
        &self,
        side: Side,
        problem: &P,
        state: &P::State,
        depth: u32,
    ) {
        if let Some(watch) = problem.watcher() {
            watch(Expansion { state, side, depth, bound: self.lower_bound });
        }
    }

    /// Looks at the limits now and then, before `state` is expanded.
    #[inline(always)]
    pub(crate) fn check_if_due<P: SearchProblem>(
        &mut self,
        problem: &P,
        state: &P::State,
    ) -> Result<(), StopReason> {
        if self.expanded + self.generated < self.next_check {
            return Ok(());
        }
        self.has_costs(problem);
        // We estimate three entries for each state: a hash table, its copy while it grows, and a queue.
        let entry = size_of::<(P::State, P::State, P::Move, usize)>();
        self.check_limits(3 * (entry + with_overhead(problem.heap_bytes(state))))
    }

    /// For a long loop of quick steps: [checks](Self::check) the time at a few of them.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<(), StopReason> {
        if (step + 1).is_multiple_of(1 << 16) { self.check() } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn has_no_nodes_left(&self) -> bool {
        self.limits.max_nodes.is_some_and(|most| self.expanded >= most)
    }

    /// The states that may be expanded or generated before the limits are looked at again.
    #[inline(always)]
    pub(crate) fn work_until_check(&self) -> usize {
        self.next_check.saturating_sub(self.expanded + self.generated) as usize
    }

    #[inline(always)]
    pub(crate) fn add_work(&mut self, side: Side, expanded: usize, generated: usize) {
        self.expanded += expanded as u64;
        self.expanded_backward += if side == Side::Backward { expanded as u64 } else { 0 };
        self.generated += generated as u64;
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn has_costs(&mut self, problem: &impl SearchProblem) -> bool {
        *self.has_costs.get_or_insert_with(|| crate::costs::has_costs(problem))
    }

    /// Notes that a part has dropped `states`. Those of an earlier search were never held in this one.
    pub(crate) fn let_go(&mut self, states: usize) {
        self.hold(self.held);
        self.held = self.held.saturating_sub(states);
    }

    /// Takes back the counts of work that was done early, and turned out not to be needed.
    pub(crate) fn take_back(&mut self, side: Side, expanded: usize, generated: usize) {
        self.expanded = self.expanded.saturating_sub(expanded as u64);
        if side == Side::Backward {
            self.expanded_backward = self.expanded_backward.saturating_sub(expanded as u64);
        }
        self.generated = self.generated.saturating_sub(generated as u64);
    }

    #[cold]
    #[inline(never)]
    fn check_limits(&mut self, bytes_per_state: usize) -> Result<(), StopReason> {
        let batch = self.pace.next_batch(self.limits)?.min(self.renew_estimate(bytes_per_state)?);
        let expanded = match &mut self.share {
            Some(share) if share.is_over.is_cancelled() => return Err(StopReason::Cancelled),
            Some(share) => share.renew(self.expanded, batch),
            None => self.expanded,
        };
        let max_nodes = self.limits.max_nodes.unwrap_or(u64::MAX);
        if expanded >= max_nodes {
            return Err(StopReason::Nodes);
        }
        self.next_check = self.expanded + self.generated + batch.min(max_nodes - expanded);
        if self.pace.is_report_due(expanded) {
            self.limits.report(Progress::Search { expanded, lower_bound: self.proved() });
        }
        Ok(())
    }

    /// The layers leave with the report, so they are paid for but never released.
    #[cold]
    fn grow_layers(&mut self) -> Result<(), StopReason> {
        let more = self.layers.len();
        let grow = || self.layers.try_reserve_exact(more);
        self.memory.allocate(more * size_of::<Layer>(), grow)
    }

    /// The bytes that the search's buffers take, unless states own memory of their own.
    pub(crate) fn buffer_bytes(&self) -> Option<usize> {
        let report_bytes = (self.layers.capacity() - FREE_LAYERS) * size_of::<Layer>();
        (self.foreign.bytes == 0).then(|| self.memory.held() - report_bytes)
    }

    /// The report of a search that has ended. A solution beyond the move limit is not given.
    #[inline(never)]
    pub(crate) fn finish<M>(self, ended: Ended<M>) -> Report<M> {
        let is_over = |cost| self.limits.max_moves.is_some_and(|most| cost > u64::from(most));
        let cost_of = |moves: &[M]| self.solution_cost.unwrap_or(moves.len() as u64);
        let outcome = match ended {
            Ok(Outcome::Solved(moves)) if is_over(cost_of(&moves)) => Outcome::TooDeep,
            Ok(Outcome::Found { lower_bound, .. }) if self.solution_cost == Some(u64::MAX) => {
                Outcome::GaveUp { lower_bound }
            }
            Ok(Outcome::Found { lower_bound, .. }) if is_over(lower_bound) => Outcome::TooDeep,
            Ok(Outcome::Found { moves, lower_bound }) if is_over(cost_of(&moves)) => {
                Outcome::GaveUp { lower_bound }
            }
            Ok(outcome) => outcome,
            Err(Halt::TooDeep) => Outcome::TooDeep,
            Err(Halt::Overflow) => Outcome::Overflow,
            Err(Halt::Stopped(reason)) => {
                Outcome::Stopped { reason, lower_bound: self.lower_bound }
            }
        };
        let is_cost_known = self.solution_cost.is_some() || self.has_costs != Some(true);
        let cost = outcome.moves().map(cost_of).filter(|_| is_cost_known);
        Report { outcome, cost, stats: self.into_stats() }
    }

    fn into_stats(mut self) -> Stats {
        // The search is over, so this only brings the peak up to date.
        _ = self.pay_estimate();
        let Self { mut expanded, mut generated, mut stored, .. } = self;
        for layer in self.layers.iter_mut().rev() {
            let beginning = *layer;
            layer.expanded = expanded - beginning.expanded;
            layer.generated = generated - beginning.generated;
            layer.stored = stored;
            Layer { expanded, generated, stored, .. } = beginning;
        }
        let Self { expanded, expanded_backward, generated, stored, layers, counters, .. } = self;
        let peak_bytes = self.memory.peak() as u64;
        Stats { expanded, expanded_backward, generated, stored, peak_bytes, layers, counters }
    }
}
