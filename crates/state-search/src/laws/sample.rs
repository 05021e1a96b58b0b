//! The part of a problem's graph on which the laws are checked.
//!
//! It is built with none of the strategies' code, and trusts the problem as little as it can.

use crate::Tuning;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Checkable, Law, Violation};
use crate::SearchProblem;

/// Among this many states, every pair is compared, to find equal ones that hash apart.
const COMPARED_IN_PAIRS: usize = 1000;
/// A law that lists the successors of each neighbour lists about so many for one state.
const LISTED_PER_STATE: usize = 10_000;
/// The distance from a node that leads to no end.
pub(super) const UNREACHABLE: u128 = u128::MAX;

pub(super) struct Sample<'a, P: Checkable> {
    pub(super) problem: &'a P,
    /// In breadth-first order, after those of any path that it was given.
    pub(super) nodes: Vec<Node<P>>,
    pub(super) edges: Vec<Edge<P::Move>>,
    /// How many successors the nodes keep, in all.
    kept_successors: usize,
}

pub(super) struct Node<P: Checkable> {
    pub(super) state: P::State,
    pub(super) depth: usize,
    /// With no last move. Only a suspicious sample keeps them.
    pub(super) successors: Successors<P>,
    reached_by: Option<Edge<P::Move>>,
}

/// A move between two nodes, given by their places.
#[derive(Clone, Copy)]
pub(super) struct Edge<M> {
    pub(super) from: usize,
    pub(super) step: M,
    pub(super) to: usize,
}

/// Whether the problem is held to its laws while the sample is built, which takes far longer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    Suspicious,
    Trusting,
}

pub(super) type Successors<P> = Vec<(<P as SearchProblem>::Move, <P as SearchProblem>::State)>;

pub(super) fn successors<P: Checkable>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
) -> Successors<P> {
    let mut all = Vec::new();
    problem.successors(state, last, |step, next| all.push((step, next)));
    all
}

impl<'a, P: Checkable> Sample<'a, P> {
    /// The states of `path`, which leads from the start, and then those nearest to any of them.
    pub(super) fn explore(
        problem: &'a P,
        path: &[(P::Move, P::State)],
        max_states: usize,
        care: Care,
    ) -> Result<Self, Violation> {
        let start = Node::<P> {
            state: problem.start(),
            depth: 0,
            successors: Vec::new(),
            reached_by: None,
        };
        let mut places = HashMap::from([(start.state.clone(), 0)]);
        let mut sample =
            Self { problem, nodes: vec![start], edges: Vec::new(), kept_successors: 0 };
        if problem.start() != sample.nodes[0].state {
            return Err(sample.violation(Law::Determinism, 0, "a second call gave another start"));
        }
        sample.list_successors(care)?;
        for (from, (step, state)) in path.iter().cloned().enumerate() {
            places.insert(state.clone(), from + 1);
            sample.add(Edge { from, step, to: from + 1 }, state, care)?;
        }
        let max_states = max_states.saturating_add(path.len());
        let mut from = 0;
        while from < sample.nodes.len() {
            let all = match care {
                Care::Suspicious => sample.nodes[from].successors.clone(),
                Care::Trusting => successors(problem, &sample.nodes[from].state, None),
            };
            for (step, state) in all {
                let to = places.get(&state).copied().unwrap_or(sample.nodes.len());
                let edge = Edge { from, step, to };
                let is_new = to == sample.nodes.len();
                if is_new && to >= max_states {
                    continue;
                } else if care == Care::Suspicious {
                    if is_new {
                        sample.check_hash(&state)
                    } else {
                        sample.check_twin(edge, &state)
                    }?;
                }
                if is_new {
                    places.insert(state.clone(), to);
                    sample.add(edge, state, care)?;
                }
                sample.edges.push(edge);
            }
            from += 1;
        }
        Ok(sample)
    }

    /// The successors of a node, if asking twice gives the same.
    pub(super) fn steady_successors(
        &self,
        place: usize,
        last: Option<P::Move>,
    ) -> Result<Successors<P>, Violation> {
        let ask = || successors(self.problem, &self.nodes[place].state, last);
        let (first, second) = (ask(), ask());
        if first != second {
            let detail = format!("its successors were {first:?}, then {second:?}");
            return Err(self.violation(Law::Determinism, place, detail));
        }
        Ok(first)
    }

    fn add(&mut self, edge: Edge<P::Move>, state: P::State, care: Care) -> Result<(), Violation> {
        let depth = self.nodes[edge.from].depth + 1;
        self.nodes.push(Node { state, depth, successors: Vec::new(), reached_by: Some(edge) });
        self.list_successors(care)
    }

    /// Lists the successors of the newest node.
    fn list_successors(&mut self, care: Care) -> Result<(), Violation> {
        if care == Care::Suspicious {
            let newest = self.nodes.len() - 1;
            self.nodes[newest].successors = self.steady_successors(newest, None)?;
            self.kept_successors += self.nodes[newest].successors.len();
        }
        Ok(())
    }

    /// No known state hashes as `state` does, so none may equal it.
    fn check_hash(&self, state: &P::State) -> Result<(), Violation> {
        let is_compared = self.nodes.len() <= COMPARED_IN_PAIRS;
        match self.nodes.iter().take_while(|_| is_compared).position(|node| node.state == *state) {
            Some(twin) => {
                let detail = format!("it equals {state:?}, but their hashes differ");
                Err(self.violation(Law::EqAndHash, twin, detail))
            }
            None => Ok(()),
        }
    }

    /// A search keeps only one of two equal states, so nothing may tell them apart.
    fn check_twin(&self, edge: Edge<P::Move>, twin: &P::State) -> Result<(), Violation> {
        let (problem, known) = (self.problem, &self.nodes[edge.to].state);
        let known_successors = &self.nodes[edge.to].successors;
        let twin_successors = successors(problem, twin, None);
        let leads_to = |list: &[(P::Move, P::State)], state| list.iter().any(|(_, it)| it == state);
        let (law, difference) = if problem.is_goal(known) != problem.is_goal(twin) {
            (Law::EqualStatesAlike, "only one is a goal")
        } else if *known_successors != twin_successors
            && (!known_successors.iter().all(|(_, it)| leads_to(&twin_successors, it))
                || !twin_successors.iter().all(|(_, it)| leads_to(known_successors, it)))
        {
            self.steady_successors(edge.to, None)?;
            (Law::EqualStatesAlike, "their successors differ")
        } else if problem.tuning().index_bound().is_some()
            && problem.tuning().index(known) != problem.tuning().index(twin)
        {
            (Law::DenseIndex, "their indexes differ")
        } else {
            return Ok(());
        };
        Err(self.violation(law, edge.to, format!("it equals {twin:?}, but {difference}")))
    }

    /// Those of `neighbours` whose own successors there is time to list. Up to a mean of 141 moves a
    /// state, that is all of them.
    pub(super) fn affordable<I: IntoIterator>(
        &self,
        neighbours: I,
    ) -> impl Iterator<Item = I::Item> + use<I, P> {
        let moves = self.kept_successors / self.nodes.len();
        neighbours.into_iter().step_by((moves * moves / LISTED_PER_STATE).max(1))
    }

    /// The places of the goals.
    pub(super) fn goals(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&place| self.problem.is_goal(&self.nodes[place].state))
    }

    /// For each node, the least `cost` of a way to one of `ends`, by Dijkstra's algorithm. Each end
    /// is a distance to begin with, and a place.
    pub(super) fn distances(
        &self,
        ends: impl Iterator<Item = (u128, usize)>,
        cost: impl Fn(&Edge<P::Move>) -> u64,
    ) -> Vec<u128> {
        let mut edges_into = vec![Vec::new(); self.nodes.len()];
        self.edges.iter().for_each(|edge| edges_into[edge.to].push(edge));
        let mut distances = vec![UNREACHABLE; self.nodes.len()];
        let mut queue = BinaryHeap::from_iter(ends.map(Reverse));
        while let Some(Reverse((distance, place))) = queue.pop() {
            if distances[place] == UNREACHABLE {
                distances[place] = distance;
                for edge in &edges_into[place] {
                    queue.push(Reverse((distance + u128::from(cost(edge)), edge.from)));
                }
            }
        }
        distances
    }

    /// The moves to the node in `place`, as places among the successors.
    pub(super) fn path_to(&self, place: usize) -> Vec<usize> {
        self.edges_to(place).map(|edge| self.choice(edge)).collect()
    }

    fn edges_to(&self, place: usize) -> impl Iterator<Item = Edge<P::Move>> {
        let reached_by = |place: usize| self.nodes[place].reached_by;
        let back = std::iter::successors(reached_by(place), |edge| reached_by(edge.from));
        Vec::from_iter(back).into_iter().rev()
    }

    fn choice(&self, Edge { from, step, to }: Edge<P::Move>) -> usize {
        let all = successors(self.problem, &self.nodes[from].state, None);
        all.iter().position(|it| it.0 == step && it.1 == self.nodes[to].state).unwrap_or(0)
    }

    /// A violation at the node in `place`.
    pub(super) fn violation(&self, law: Law, place: usize, detail: impl Into<String>) -> Violation {
        Violation {
            law,
            state: format!("{:?}", self.nodes[place].state),
            moves: self.edges_to(place).map(|edge| format!("{:?}", edge.step)).collect(),
            path: self.path_to(place),
            detail: detail.into(),
        }
    }

    /// A violation at the end of `edge`, reached along it.
    pub(super) fn violation_after(
        &self,
        law: Law,
        edge: Edge<P::Move>,
        detail: String,
    ) -> Violation {
        let mut violation = self.violation(law, edge.from, detail);
        violation.state = format!("{:?}", self.nodes[edge.to].state);
        violation.moves.push(format!("{:?}", edge.step));
        violation.path.push(self.choice(edge));
        violation
    }
}
