//! Best-first search: always expand a state with the least a·g + b·h, where g is the cost so far
//! and h the lower bound on the rest. Dijkstra, A*, weighted A* and greedy search differ in a and b.

use std::mem::needs_drop;
use std::num::NonZeroU64;
use std::str::FromStr;

use super::{bound_of, total};
use crate::parts::{ByCost, Search, Workspace};
use crate::store::{Link, PriorityQueue};
use crate::walk::try_successors;
use crate::{Ended, Limits, Outcome, Report, SearchProblem, Strategy};

#[inline(never)] // Or it would be compiled into each of its callers.
fn best_first<P: SearchProblem>(
    &mut Search { problem, ref mut meter, ref mut parents, .. }: &mut Search<P>,
    ByCost { open, best_g, .. }: &mut ByCost<P>,
    order: Order,
) -> Ended<P::Move> {
    open.clear();
    best_g.reset(usize::MAX, meter);
    let h_of = bound_of(problem);
    let bound = |state: &P::State| if order.of_h == 0 { Some(0) } else { h_of(state) };
    let state = problem.start();
    let Some(h) = bound(&state) else { return Ok(Outcome::Unsolvable) };
    meter.prove_cost(h)?;
    meter.begin_cost_layer()?;
    best_g.improve(&state, order.record(0), meter)?;
    meter.hold(1);
    let start = Open { state, from: None, link: Link::ROOT, g: 0, depth: 0 };
    open.push(order.priority(0, h), start, meter)?;

    let mut has_overflowed = false;
    while let Some((priority, Open { state, from, link, g, depth })) = open.pop(meter) {
        if best_g.has_below(&state, order.record(g)) {
            continue; // Reached since by a cheaper path.
        }
        if order.proves_more(priority, meter.lower_bound) {
            meter.prove_cost(order.proved(priority))?;
            meter.begin_cost_layer()?;
        }
        // A state is tested for a goal when it is expanded. When it is generated, a cheaper way to
        // a goal may still be waiting.
        if problem.is_goal(&state) {
            meter.solution_cost = Some(g);
            let moves = parents.moves_to(link);
            if !order.is_quick {
                return Ok(Outcome::Solved(moves));
            }
            let lower_bound = order.least_f(open).min(g).max(meter.lower_bound);
            return Ok(Outcome::Found { moves, lower_bound });
        }
        meter.expand(problem, &state, depth)?;
        parents.add(link, meter)?;
        let parent = parents.newest();
        try_successors(
            problem,
            &state,
            None,
            #[inline(always)]
            |step, next| {
                meter.generate();
                if from.as_ref() == Some(&next) {
                    return Ok(());
                }
                let Some(g) = total(g, problem.cost(&state, step, &next).unwrap_or(1)) else {
                    has_overflowed = true;
                    return Ok(());
                };
                if best_g.improve(&next, order.record(g), meter)?
                    && let Some(h) = bound(&next)
                {
                    let from = (!needs_drop::<P::State>()).then(|| state.clone());
                    let link = Link::new(parent, step);
                    let node = Open { state: next, from, link, g, depth: depth + 1 };
                    open.push(order.priority(g, h), node, meter)?;
                }
                Ok(())
            },
        )?;
        meter.hold(best_g.len());
        meter.charge_heap(problem, &state, || best_g.len() + open.len())?;
    }
    Ok(if has_overflowed { Outcome::Overflow } else { Outcome::Unsolvable })
}

/// The weights of g and h.
#[derive(Clone, Copy)]
struct Order {
    of_g: u32,
    of_h: u32,
    is_quick: bool,
}

impl Order {
    #[inline(always)]
    fn priority(self, g: u64, h: u64) -> u128 {
        u128::from(self.of_g) * u128::from(g) + u128::from(self.of_h) * u128::from(h)
    }

    /// What the table keeps of `g`. Greedy search takes every way to a state to be as good.
    #[inline(always)]
    fn record(self, g: u64) -> NonZeroU64 {
        NonZeroU64::MIN.saturating_add(if self.of_g == 0 { 0 } else { g })
    }

    /// This is a lower bound on the cost, since some state of a cheapest path is always waiting
    /// with its least g. That fails only where g is ignored.
    #[inline(always)]
    fn proves_more(self, least_priority: u128, known: u64) -> bool {
        self.of_g > 0
            && known < u64::MAX
            && least_priority > u128::from(known) * u128::from(self.of_g.max(self.of_h))
    }

    fn proved(self, least_priority: u128) -> u64 {
        least_priority.div_ceil(self.of_g.max(self.of_h).into()).try_into().unwrap_or(u64::MAX)
    }

    /// The least g + h of the waiting states. Where g is ignored that proves nothing, so it is 0.
    fn least_f<S, M>(self, open: &PriorityQueue<Open<S, M>>) -> u64 {
        if self.of_g == 0 {
            return 0;
        }
        let mut least = u64::MAX;
        open.for_each(|priority, &Open { g, .. }| {
            let h = (priority - self.priority(g, 0)) / u128::from(self.of_h);
            least = least.min(g.saturating_add(h as u64));
        });
        least
    }
}

pub(super) struct Open<S, M> {
    state: S,
    /// The parent, if it owns no memory. A move back to it is never cheaper, so it is dropped
    /// without a lookup.
    from: Option<S>,
    link: Link<M>,
    g: u64,
    depth: u32,
}

impl<P: SearchProblem> ByCost<P> {
    /// A* for a cheapest solution.
    pub fn astar(&mut self, search: &mut Search<P>) -> Ended<P::Move> {
        let of_h = search.pruning.uses_lower_bound().into();
        best_first(search, self, Order { of_g: 1, of_h, is_quick: false })
    }
}

/// How many times the cheapest a solution of weighted A* may cost: from 1 to 1,000,000, and rounded
/// down to thousandths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Weight {
    thousandths: u32,
}

impl Weight {
    /// `None` if it is out of range.
    pub fn new(weight: f64) -> Option<Self> {
        (1.0..=1e6)
            .contains(&weight)
            .then_some(Self { thousandths: (weight * 1000.0 + 1e-6) as u32 })
    }
}

impl FromStr for Weight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::new).ok_or("a weight is a number from 1 to 1000000")
    }
}

/// Dijkstra, weighted A* or greedy search. It remembers every state that it sees. Where moves have
/// no costs, each costs 1.
///
/// The [module's example](super) uses it.
pub struct BestFirst<P: SearchProblem> {
    workspace: Workspace<P, ByCost<P>>,
    order: Order,
}

impl<P: SearchProblem> BestFirst<P> {
    /// Finds a cheapest solution, without the bound.
    pub fn dijkstra() -> Self {
        Self::new(1, 0, false)
    }

    /// [Finds](Outcome::Found) a solution that costs at most `weight` times the cheapest.
    pub fn weighted_astar(weight: Weight) -> Self {
        Self::new(1000, weight.thousandths, true)
    }

    /// [Finds](Outcome::Found) any solution, by the bound alone.
    pub fn greedy() -> Self {
        Self::new(0, 1, true)
    }

    fn new(of_g: u32, of_h: u32, is_quick: bool) -> Self {
        Self { workspace: Workspace::default(), order: Order { of_g, of_h, is_quick } }
    }
}

impl<P: SearchProblem> Strategy<P> for BestFirst<P> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, |search, it| best_first(search, it, self.order))
    }
}
