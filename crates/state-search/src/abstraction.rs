//! A lower bound without writing one: the distance in a smaller version of the problem.
#![deny(clippy::missing_trait_methods, reason = "as in `wrappers.rs`")]

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use crate::costs::has_costs;

use crate::memory::Account;
use crate::walk::try_successors;
use crate::wrappers::forward;
use crate::{DefaultHasher, Limits, Meter, Reservation, Reversible, SearchProblem, StopReason};

/// The projection is checked on this many states as the table is built.
const CHECKED_STATES: usize = 200;

/// The number of each state.
type Numbers<S> = HashMap<S, usize, DefaultHasher>;

/// A problem whose lower bound is the distance to a goal in a smaller problem `A`. If its moves have
/// [costs](crate::costs), that is the least cost there, and it is the bound on cost.
///
/// **Law:** a goal projects to a goal, and a move to no change or to a move that costs no more. Forgetting pieces, or
/// what tells them apart, is the usual way. [`laws`](crate::laws) checks this on every state that it
/// visits. If it fails near the start already, the table is left unused; see [`fault`](Self::fault).
pub struct Abstracted<P, A: SearchProblem, F> {
    problem: P,
    smaller: A,
    project: F,
    numbers: Numbers<A::State>,
    /// By number, the distance to a goal, or `None` for a dead end.
    distances: Vec<Option<u32>>,
    has_costs: bool,
    _reservation: Reservation,
    fault: Option<String>,
}

impl<P: SearchProblem, A: SearchProblem, F: Fn(&P::State) -> A::State> Abstracted<P, A, F> {
    /// Lists all that `smaller` can reach from the projection of the start, and its distances. The
    /// start of `smaller` is not used. Nor are predecessors, which may leave states out.
    ///
    /// # Errors
    ///
    /// If `limits` leave no time or room for the table.
    pub fn new(problem: P, smaller: A, project: F, limits: &Limits) -> Result<Self, StopReason> {
        let mut for_table = limits.clone();
        (for_table.max_moves, for_table.max_nodes) = (None, None);
        let memory = Account::new(&for_table, 0);
        let mut meter = Meter::estimating(&for_table, &memory);
        meter.has_costs = Some(false); // Finding out would use the start of `smaller`.
        let has_costs = has_costs(&problem);
        let (numbers, graph) =
            enumerate(&smaller, project(&problem.start()), has_costs, &mut meter)?;
        let distances = graph.distances(numbers.len(), &meter)?;
        drop(memory);

        let slots = numbers.capacity() * (size_of::<(A::State, usize)>() + 1);
        let heap: usize = numbers.keys().map(|state| smaller.heap_bytes(state)).sum();
        let _reservation = Reservation::new(slots + heap + size_of_val(&*distances), limits)?;
        let mut abstracted = Self {
            problem,
            smaller,
            project,
            numbers,
            distances,
            has_costs,
            _reservation,
            fault: None,
        };
        abstracted.fault = abstracted.first_fault();
        Ok(abstracted)
    }

    /// Why `smaller` is no true abstraction, if that shows near the start.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// The distance of the projection of `state`, or 0 if the table cannot tell.
    #[inline]
    fn distance(&self, state: &P::State) -> Option<u32> {
        match self.numbers.get(&(self.project)(state)) {
            Some(&number) if self.fault.is_none() => self.distances[number],
            _ => Some(0),
        }
    }

    fn first_fault(&self) -> Option<String> {
        let (mut states, mut seen) = (vec![self.problem.start()], HashSet::new());
        for nth in 0..CHECKED_STATES {
            let state = states.get(nth)?.clone();
            if let Err(fault) = self.check_state(&state) {
                return Some(fault);
            }
            self.problem.successors(&state, None, |_, next| {
                if seen.insert(next.clone()) {
                    states.push(next);
                }
            });
        }
        None
    }
}

/// Numbers each state that can be reached from `start`, and gives the graph of those numbers.
fn enumerate<A: SearchProblem>(
    smaller: &A,
    start: A::State,
    has_costs: bool,
    meter: &mut Meter,
) -> Result<(Numbers<A::State>, Graph), StopReason> {
    let mut numbers = Numbers::from_iter([(start.clone(), 0)]);
    let (mut queue, mut graph) = (VecDeque::from([(start, 0)]), Graph::default());
    while let Some((state, from)) = queue.pop_front() {
        meter.expand(smaller, &state, 0)?;
        graph.goals.extend(smaller.is_goal(&state).then_some(from));
        try_successors(smaller, &state, None, |step, next| {
            let cost = smaller.cost(&state, step, &next).filter(|_| has_costs).unwrap_or(1);
            let cost = cost.try_into().unwrap_or(u32::MAX);
            let unused = numbers.len();
            let to = *numbers.entry(next.clone()).or_insert(unused);
            if to == unused {
                queue.push_back((next, to));
            }
            meter.memory.push(&mut graph.edges, Edge { to, from, cost })
        })?;
        meter.hold(numbers.len());
    }
    Ok((numbers, graph))
}

/// A problem whose states are numbered from 0.
#[derive(Default)]
struct Graph {
    goals: Vec<usize>,
    edges: Vec<Edge>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    to: usize,
    from: usize,
    cost: u32,
}

impl Graph {
    /// From each of its `states` to a goal, by Dijkstra's algorithm backwards. A distance that is too
    /// large to hold is cut down, which leaves it a lower bound.
    fn distances(self, states: usize, meter: &Meter) -> Result<Vec<Option<u32>>, StopReason> {
        let Self { goals, mut edges } = self;
        edges.sort_unstable();
        let mut distances = vec![None; states];
        let mut open = BinaryHeap::from_iter(goals.into_iter().map(|goal| Reverse((0_u32, goal))));
        while let Some(Reverse((distance, state))) = open.pop() {
            meter.check()?;
            if distances[state].is_some() {
                continue;
            }
            distances[state] = Some(distance);
            let first = edges.partition_point(|edge| edge.to < state);
            for edge in edges[first..].iter().take_while(|edge| edge.to == state) {
                if distances[edge.from].is_none() {
                    open.push(Reverse((distance.saturating_add(edge.cost), edge.from)));
                }
            }
        }
        Ok(distances)
    }
}

impl<P: SearchProblem, A: SearchProblem, F: Fn(&P::State) -> A::State> SearchProblem
    for Abstracted<P, A, F>
{
    forward!(graph, cost, watcher);

    /// The greater of the table's and the problem's own.
    #[inline]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        let own = self.problem.lower_bound(state)?;
        Some(if self.has_costs { own } else { own.max(self.distance(state)?) })
    }

    #[inline]
    fn cost_bound(&self, state: &P::State) -> Option<u64> {
        Some(self.problem.cost_bound(state)?.max(self.distance(state)?.into()))
    }

    fn check_state(&self, state: &P::State) -> Result<(), String> {
        let image = (self.project)(state);
        if self.problem.is_goal(state) && !self.smaller.is_goal(&image) {
            return Err("a goal projects to a state of the smaller problem that is no goal".into());
        }
        let (mut images, mut fault) = (vec![(image.clone(), 0)], None);
        self.smaller.successors(&image, None, |step, next| {
            let cost = self.smaller.cost(&image, step, &next).unwrap_or(1);
            images.push((next, cost));
        });
        self.problem.successors(state, None, |step, next| {
            let (own, next) = (self.problem.cost(state, step, &next), (self.project)(&next));
            match images.iter().filter(|(it, _)| *it == next).map(|&(_, cost)| cost).min() {
                None => {
                    fault = Some("a move projects to one that the smaller problem does not have");
                }
                Some(cost) if own.is_some_and(|own| cost > own) => {
                    fault = Some("a move projects to one that costs more");
                }
                Some(_) => {}
            }
        });
        fault.map_or_else(|| self.problem.check_state(state), |fault| Err(fault.into()))
    }
}

impl<P: Reversible, A: SearchProblem, F: Fn(&P::State) -> A::State> Reversible
    for Abstracted<P, A, F>
{
    forward!(backward, lower_bound_from_start);
}
