//! A lower bound without writing one: the distance in a smaller version of the problem.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::store::spread;
use crate::wrappers::{same_graph, same_way_back};
use crate::{
    Allotment, DefaultHasher, Expansion, Limits, Meter, NumberedMove, Reversible, SearchProblem,
    StopReason,
};

/// The projection is checked on this many states as the table is built.
const CHECKED_STATES: usize = 200;

/// A state with its distance to a goal, which is `None` for a dead end.
type Listed<A> = (<A as SearchProblem>::State, Option<u32>);

/// A problem whose lower bound is the distance to a goal in a smaller problem `A`.
///
/// **Law:** a goal projects to a goal, and a move to a move or to no change. Forgetting pieces, or
/// what tells them apart, is the usual way. [`laws`](crate::laws) checks this on every state that it
/// visits. If it fails near the start already, the table is left unused; see [`fault`](Self::fault).
pub struct Abstracted<P, A: SearchProblem, F> {
    problem: P,
    smaller: A,
    project: F,
    /// A hash table with a free slot.
    distances: Allotment<Option<Listed<A>>>,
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
        let build = |meter: &mut Meter| {
            let (states, graph) = enumerate(&smaller, project(&problem.start()), meter)?;
            let distances = graph.distances(states.len(), meter)?;
            let mut table = Allotment::filled(2 * states.len(), None, limits)?;
            for (state, distance) in states.into_iter().zip(distances) {
                let place = place_in(&table, &state);
                table[place] = Some((state, distance));
            }
            Ok(table)
        };
        let distances =
            Meter::estimating(&for_table, build, |_, built: Result<_, StopReason>| built)?;
        let mut abstracted = Self { problem, smaller, project, distances, fault: None };
        abstracted.fault = abstracted.first_fault();
        Ok(abstracted)
    }

    /// Why `smaller` is no true abstraction, if that shows near the start.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    fn first_fault(&self) -> Option<String> {
        let (mut states, mut seen) = (vec![self.problem.start()], HashSet::new());
        (0..CHECKED_STATES).find_map(|nth| {
            let state = states.get(nth)?.clone();
            self.problem.successors(&state, None, |_, next| {
                states.extend(seen.insert(next.clone()).then_some(next));
            });
            self.check_state(&state).err()
        })
    }
}

/// Each state that can be reached from `start`, and the graph of their places in that list.
fn enumerate<A: SearchProblem>(
    smaller: &A,
    start: A::State,
    meter: &mut Meter,
) -> Result<(Vec<A::State>, Graph), StopReason> {
    let mut places = HashMap::<_, _, DefaultHasher>::default();
    places.insert(start.clone(), 0);
    let (mut states, mut graph) = (vec![start], Graph::default());
    let mut from = 0;
    while let Some(state) = states.get(from).cloned() {
        meter.expand(smaller, &state, 0)?;
        let mut ends = Vec::new();
        smaller.successors(&state, None, |_, next| {
            let add = |next: &A::State| (states.push(next.clone()), states.len() - 1).1;
            ends.push(*places.entry(next).or_insert_with_key(add));
        });
        graph.add(from, smaller.is_goal(&state), &ends, meter)?;
        meter.hold(states.len());
        from += 1;
    }
    Ok((states, graph))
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
    fn add(
        &mut self,
        from: usize,
        is_goal: bool,
        ends: &[usize],
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.goals.extend(is_goal.then_some(from));
        ends.iter().try_for_each(|&to| meter.memory.push(&mut self.edges, Edge { to, from }))
    }

    /// From each of its `states` to a goal, by breadth-first search backwards.
    fn distances(self, states: usize, meter: &Meter) -> Result<Vec<Option<u32>>, StopReason> {
        let (Self { goals: mut layer, mut edges }, mut distances) = (self, vec![None; states]);
        edges.sort_unstable();
        for distance in 0.. {
            meter.check()?;
            layer
                .retain(|&it| distances[it].is_none() && distances[it].replace(distance).is_none());
            if layer.is_empty() {
                break;
            }
            let into = |state| {
                let first = edges.partition_point(|edge| edge.to < state);
                edges[first..].iter().take_while(move |edge| edge.to == state)
            };
            layer = layer.into_iter().flat_map(into).map(|edge| edge.from).collect();
        }
        Ok(distances)
    }
}

/// That of `state`, or else of the first free slot from its hash on.
#[inline]
fn place_in<S: Eq + Hash, V>(table: &[Option<(S, V)>], state: &S) -> usize {
    let hash = spread(&DefaultHasher::default(), state);
    let mut place = ((u128::from(hash) * table.len() as u128) >> 64) as usize;
    while table[place].as_ref().is_some_and(|(known, _)| known != state) {
        place = (place + 1) % table.len();
    }
    place
}

impl<P: SearchProblem, A: SearchProblem, F: Fn(&P::State) -> A::State> SearchProblem
    for Abstracted<P, A, F>
{
    same_graph!();

    /// The greater of the table's and the problem's own.
    #[inline]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        let own = self.problem.lower_bound(state)?;
        match &self.distances[place_in(&self.distances, &(self.project)(state))] {
            Some((_, distance)) if self.fault.is_none() => Some(own.max((*distance)?)),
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

    #[inline(always)]
    fn on_expand(&self, expansion: Expansion<P::State>) {
        self.problem.on_expand(expansion);
    }
}

impl<P: Reversible, A: SearchProblem, F: Fn(&P::State) -> A::State> Reversible
    for Abstracted<P, A, F>
{
    same_way_back!();
}
