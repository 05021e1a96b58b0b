//! All the best solutions, counted without being listed.
//!
//! A* goes on until nothing as good as the first solution can be left, and notes every move that
//! reaches a state as cheaply as is known. It uses no skipping and no dominance, since those drop
//! solutions as good as the ones that they keep.

use std::ops::Range;

use crate::memory::Account;
use crate::parts::{Buffer, OpenList, Place, Reached, Search, Workspace};
use crate::{Limits, Pruning, SearchProblem, StopReason};

/// The shortest solutions of a problem or, where moves have costs, the cheapest. A solution ends at
/// the first goal that it meets.
///
/// ```
/// use state_search::{Limits, all_shortest, problem_with_costs};
///
/// let counting = problem_with_costs(0, |&n| [(n + 1, 1), (n + 2, 2), (n + 3, 9)], |&n| n == 3);
/// let all = all_shortest(&counting, &Limits::new())?;
/// assert_eq!((all.cost(), all.count(), all.iter().count()), (Some(3), Some(3), 3));
/// assert_eq!(all.states(), [0, 1, 2, 3]);
/// # Ok::<(), state_search::StopReason>(())
/// ```
#[derive(Debug, Clone)]
pub struct AllShortest<S, M> {
    states: Vec<S>,
    graph: Graph<M>,
    cost: Option<u64>,
    count: Option<u64>,
}

/// Finds all the best solutions. There are none if `problem` is unsolvable within the move limit.
///
/// # Errors
///
/// If another limit stops it.
pub fn all_shortest<P: SearchProblem>(
    problem: &P,
    limits: &Limits,
) -> Result<AllShortest<P::State, P::Move>, StopReason> {
    let mut workspace = Workspace::default();
    workspace.pruning = Pruning::ALL.with_redundant_moves(false);
    workspace.compute(problem, limits, |search, parts| {
        let (graph, cost) = best_moves(search, parts)?;
        let (reached, memory) = (&mut parts.1, search.meter.memory);
        let (is_on_a_path, count) = graph.count_paths(reached.places().len(), memory)?;
        let mut states = Vec::new();
        for ((state, _), _) in reached.drain().zip(is_on_a_path).filter(|(_, is_on)| *is_on) {
            memory.push(&mut states, state)?;
        }
        Ok(AllShortest { states, graph, cost, count })
    })
}

/// Every move that is the last of a cheapest path to some state, and the cost of the goals.
fn best_moves<P: SearchProblem>(
    search: &mut Search<P>,
    (open, reached, buffer): &mut (OpenList, Reached<P>, Buffer<P>),
) -> Result<(Graph<P::Move>, Option<u64>), StopReason> {
    let mut graph = Graph { edges: Vec::new(), goals: Vec::new() };
    let mut most = search.meter.limits.max_moves.map_or(u64::MAX - 1, u64::from);
    let start = reached.add_root(search, search.start())?;
    open.push(search, 0, start)?;
    while let Some((_, from)) = open.pop(search)?.filter(|&(f, _)| f <= most) {
        let Some((node, g)) = reached.close(from) else { continue };
        if search.is_goal(&node) {
            most = g;
            search.meter.memory.push(&mut graph.goals, from.nth)?;
            continue;
        }
        for child in search.expand(&node, buffer)? {
            let g = g.saturating_add(search.cost(&node, &child));
            let f = search.cost_left(&child.state).map(|h| g.saturating_add(h));
            let Some((f, step)) = f.filter(|&f| f <= most).zip(child.last_move()) else { continue };
            let mut to = reached.find(search, &child.state).filter(|&to| reached.g(to) == g);
            if let Some(place) = reached.improve(search, child, g)? {
                open.push(search, f, place)?;
                to = Some(place);
            }
            if let Some(to) = to {
                search.meter.memory.push(&mut graph.edges, Edge { from: from.nth, to, step, g })?;
            }
        }
    }
    graph.edges.retain(|edge| edge.g == reached.g(edge.to));
    graph.edges.sort_unstable_by_key(|edge| edge.to.nth);
    let cost = graph.goals.first().map(|_| most);
    Ok((graph, cost))
}

impl<S, M: Copy> AllShortest<S, M> {
    /// The length or the cost of each, if there are any.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// How many there are, or `None` if that is more than `u64::MAX`. A cycle that costs nothing and
    /// lies on a best solution makes their number endless, so that is `None` too.
    pub fn count(&self) -> Option<u64> {
        self.count
    }

    /// The states that lie on any of them, the start first.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Each that passes no state twice, worked out as it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<M>> {
        self.graph.goals.iter().flat_map(|&goal| self.graph.paths_to(goal, self.count.is_none()))
    }
}

/// States go by their number in the order in which they were reached, so the start is 0.
#[derive(Debug, Clone)]
struct Graph<M> {
    /// Sorted by where they lead.
    edges: Vec<Edge<M>>,
    goals: Vec<u32>,
}

#[derive(Debug, Clone, Copy)]
struct Edge<M> {
    from: u32,
    to: Place,
    step: M,
    /// The cost of the path that it ends.
    g: u64,
}

impl<M: Copy> Graph<M> {
    fn edges_into(&self, state: u32) -> Range<usize> {
        let before = |limit| self.edges.partition_point(|edge| edge.to.nth < limit);
        before(state)..before(state + 1)
    }

    /// For each of so many `states`, whether a goal can be reached from it; and in how many ways
    /// from the start.
    fn count_paths(
        &self,
        states: usize,
        memory: &Account,
    ) -> Result<(Vec<bool>, Option<u64>), StopReason> {
        memory.charge(states * size_of::<(bool, u32, u32, Option<u64>)>())?;
        let (mut is_on_a_path, mut uncounted_moves) = (vec![false; states], vec![0_u32; states]);
        self.goals.iter().for_each(|&goal| is_on_a_path[goal as usize] = true);
        let mut waiting = self.goals.clone();
        while let Some(state) = waiting.pop() {
            for &Edge { from, .. } in &self.edges[self.edges_into(state)] {
                uncounted_moves[from as usize] += 1;
                if !std::mem::replace(&mut is_on_a_path[from as usize], true) {
                    waiting.push(from);
                }
            }
        }

        // A state passes its count back once all its moves have been counted. On a cycle, none does.
        let mut paths = vec![Some(0_u64); states];
        self.goals.iter().for_each(|&goal| paths[goal as usize] = Some(1));
        waiting.clone_from(&self.goals);
        while let Some(state) = waiting.pop() {
            for &Edge { from, .. } in &self.edges[self.edges_into(state)] {
                let both = paths[from as usize].zip(paths[state as usize]);
                paths[from as usize] = both.and_then(|(own, more)| own.checked_add(more));
                uncounted_moves[from as usize] -= 1;
                if uncounted_moves[from as usize] == 0 {
                    waiting.push(from);
                }
            }
        }
        Ok((is_on_a_path, paths[0].filter(|_| uncounted_moves[0] == 0)))
    }

    /// A depth-first search backwards from `goal`.
    fn paths_to(&self, goal: u32, may_have_cycles: bool) -> impl Iterator<Item = Vec<M>> {
        // For each state of the path from the goal: the moves into it that have not been tried.
        let (mut untried, mut path) = (vec![self.edges_into(goal)], Vec::<Edge<M>>::new());
        let mut is_empty_path_due = goal == 0;
        std::iter::from_fn(move || {
            if std::mem::take(&mut is_empty_path_due) {
                return Some(Vec::new());
            }
            loop {
                let Some(edge) = untried.last_mut()?.next().map(|nth| self.edges[nth]) else {
                    untried.pop();
                    path.pop();
                    continue;
                };
                let with_edge = || path.iter().chain([&edge]);
                if edge.from == 0 {
                    return Some(with_edge().rev().map(|it| it.step).collect());
                } else if !may_have_cycles || with_edge().all(|it| it.to.nth != edge.from) {
                    path.push(edge);
                    untried.push(self.edges_into(edge.from));
                }
            }
        })
    }
}
