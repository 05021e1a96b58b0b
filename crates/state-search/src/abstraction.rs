//! A lower bound without writing one: the distance in a smaller version of the problem.
#![deny(clippy::missing_trait_methods, reason = "as in `wrappers.rs`")]

use std::collections::{HashMap, HashSet, VecDeque};

use crate::memory::Account;
use crate::walk::try_successors;
use crate::wrappers::forward;
use crate::{DefaultHasher, Limits, Meter, Reservation, Reversible, SearchProblem, StopReason};

/// The projection is checked on this many states as the table is built.
const CHECKED_STATES: usize = 200;

/// The number of each state.
type Numbers<S> = HashMap<S, usize, DefaultHasher>;

/// A problem whose lower bound is the distance to a goal in a smaller problem `A`.
///
/// **Law:** a goal projects to a goal, and a move to a move or to no change. Forgetting pieces, or
/// what tells them apart, is the usual way. [`laws`](crate::laws) checks this on every state that it
/// visits. If it fails near the start already, the table is left unused; see [`fault`](Self::fault).
pub struct Abstracted<P, A: SearchProblem, F> {
    problem: P,
    smaller: A,
    project: F,
    numbers: Numbers<A::State>,
    /// By number, the distance to a goal, or `None` for a dead end.
    distances: Vec<Option<u32>>,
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
        let (numbers, graph) = enumerate(&smaller, project(&problem.start()), &mut meter)?;
        let distances = graph.distances(numbers.len(), &meter)?;
        drop(memory);

        let slots = numbers.capacity() * (size_of::<(A::State, usize)>() + 1);
        let heap: usize = numbers.keys().map(|state| smaller.heap_bytes(state)).sum();
        let _reservation = Reservation::new(slots + heap + size_of_val(&*distances), limits)?;
        let mut abstracted =
            Self { problem, smaller, project, numbers, distances, _reservation, fault: None };
        abstracted.fault = abstracted.first_fault();
        Ok(abstracted)
    }

    /// Why `smaller` is no true abstraction, if that shows near the start.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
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
    meter: &mut Meter,
) -> Result<(Numbers<A::State>, Graph), StopReason> {
    let mut numbers = Numbers::from_iter([(start.clone(), 0)]);
    let (mut queue, mut graph) = (VecDeque::from([(start, 0)]), Graph::default());
    while let Some((state, from)) = queue.pop_front() {
        meter.expand(smaller, &state, 0)?;
        graph.goals.extend(smaller.is_goal(&state).then_some(from));
        try_successors(smaller, &state, None, |_, next| {
            let unused = numbers.len();
            let to = *numbers.entry(next.clone()).or_insert(unused);
            if to == unused {
                queue.push_back((next, to));
            }
            meter.memory.push(&mut graph.edges, Edge { to, from })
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
}

impl Graph {
    /// From each of its `states` to a goal, by breadth-first search backwards.
    fn distances(self, states: usize, meter: &Meter) -> Result<Vec<Option<u32>>, StopReason> {
        let Self { goals, mut edges } = self;
        edges.sort_unstable();
        let mut distances = vec![None; states];
        goals.iter().for_each(|&goal| distances[goal] = Some(0));
        let mut queue = VecDeque::from(goals);
        while let Some(state) = queue.pop_front() {
            meter.check()?;
            let first = edges.partition_point(|edge| edge.to < state);
            for edge in edges[first..].iter().take_while(|edge| edge.to == state) {
                if distances[edge.from].is_none() {
                    distances[edge.from] = distances[state].map(|distance| distance + 1);
                    queue.push_back(edge.from);
                }
            }
        }
        Ok(distances)
    }
}

impl<P: SearchProblem, A: SearchProblem, F: Fn(&P::State) -> A::State> SearchProblem
    for Abstracted<P, A, F>
{
    forward!(graph, costs, watcher);

    /// The greater of the table's and the problem's own.
    #[inline]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        let own = self.problem.lower_bound(state)?;
        match self.numbers.get(&(self.project)(state)) {
            Some(&number) if self.fault.is_none() => Some(own.max(self.distances[number]?)),
            _ => Some(own),
        }
    }

    fn check_state(&self, state: &P::State) -> Result<(), String> {
        let image = (self.project)(state);
        if self.problem.is_goal(state) && !self.smaller.is_goal(&image) {
            return Err("a goal projects to a state of the smaller problem that is no goal".into());
        }
        let (mut images, mut is_true) = (vec![image.clone()], true);
        self.smaller.successors(&image, None, |_, next| images.push(next));
        self.problem
            .successors(state, None, |_, next| is_true &= images.contains(&(self.project)(&next)));
        if !is_true {
            return Err("a move projects to one that the smaller problem does not have".into());
        }
        self.problem.check_state(state)
    }
}

impl<P: Reversible, A: SearchProblem, F: Fn(&P::State) -> A::State> Reversible
    for Abstracted<P, A, F>
{
    forward!(backward, lower_bound_from_start);
}
