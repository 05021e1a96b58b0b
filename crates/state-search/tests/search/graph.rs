//! Problems to search: a listed graph, and a grid too large to finish.

use state_search::{Reversible, SearchProblem, Tuning};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
}

/// A directed graph that starts at node 0.
#[derive(Debug, Clone)]
pub(crate) struct Graph {
    pub(crate) targets: Vec<Vec<usize>>,
    pub(crate) sources: Vec<Vec<usize>>,
    pub(crate) goals: Vec<usize>,
    pub(crate) bounds: Vec<Option<u32>>,
    pub(crate) indexed: bool,
    /// For dominance. Without them it is not used.
    pub(crate) masks: Vec<[u32; 2]>,
}

impl Graph {
    pub(crate) fn new(nodes: usize, edges: &[(usize, usize)], goals: &[usize]) -> Self {
        let (mut targets, mut sources) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for &(from, to) in edges {
            targets[from].push(to);
            sources[to].push(from);
        }
        let bounds = vec![Some(0); nodes];
        Self { targets, sources, goals: goals.to_vec(), bounds, indexed: false, masks: Vec::new() }
    }

    pub(crate) fn chain(length: usize) -> Self {
        let edges: Vec<_> = (0..length).flat_map(|at| [(at, at + 1), (at + 1, at)]).collect();
        Self::new(length + 1, &edges, &[length])
    }

    /// The distance to a goal, according to `pathfinding`.
    pub(crate) fn distance(&self, from: usize) -> Option<u32> {
        let targets = |&node: &usize| self.targets[node].clone();
        let path = pathfinding::prelude::bfs(&from, targets, |node| self.is_goal(node))?;
        Some(path.len() as u32 - 1)
    }

    pub(crate) fn is_solved_by(&self, moves: &[Edge]) -> bool {
        let follow = |at, &Edge { from, to }: &Edge| {
            (from == at && self.targets[from].contains(&to)).then_some(to)
        };
        moves.iter().try_fold(0, follow).is_some_and(|end| self.is_goal(&end))
    }
}

impl SearchProblem for Graph {
    type State = usize;
    type Move = Edge;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    /// Skips all that the law allows.
    fn successors(&self, &from: &usize, last: Option<Edge>, mut visit: impl FnMut(Edge, usize)) {
        for &to in &self.targets[from] {
            if !last.is_some_and(|it| it.from == to || self.targets[it.from].contains(&to)) {
                visit(Edge { from, to }, to);
            }
        }
    }

    fn lower_bound(&self, &node: &usize) -> Option<u32> {
        self.bounds[node]
    }

    fn tuning(&self) -> &impl Tuning<usize, Edge> {
        self
    }
}

impl Tuning<usize, Edge> for Graph {
    fn dominance_masks(&self, &node: &usize, visit: impl FnMut(u32)) {
        self.masks.get(node).into_iter().flatten().copied().for_each(visit);
    }

    fn index_bound(&self) -> Option<usize> {
        self.indexed.then_some(self.targets.len())
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }
}

impl Reversible for Graph {
    fn goals(&self, visit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn predecessors(&self, &to: &usize, mut visit: impl FnMut(Edge, usize)) {
        self.sources[to].iter().for_each(|&from| visit(Edge { from, to }, from));
    }
}

/// Walks along three axes from the origin, with no end to the space.
pub(crate) struct Space {
    pub(crate) goal: [i32; 3],
}

impl Space {
    pub(crate) const HOPELESS: Self = Self { goal: [1 << 20; 3] };
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Step {
    pub(crate) axis: usize,
    pub(crate) by: i32,
}

fn steps(from: [i32; 3], direction: i32, mut visit: impl FnMut(Step, [i32; 3])) {
    for axis in 0..3 {
        for by in [1, -1] {
            let mut to = from;
            to[axis] += by * direction;
            visit(Step { axis, by }, to);
        }
    }
}

impl SearchProblem for Space {
    type State = [i32; 3];
    type Move = Step;

    fn start(&self) -> [i32; 3] {
        [0; 3]
    }

    fn is_goal(&self, point: &[i32; 3]) -> bool {
        *point == self.goal
    }

    fn successors(&self, &from: &[i32; 3], _: Option<Step>, visit: impl FnMut(Step, [i32; 3])) {
        steps(from, 1, visit);
    }
}

impl Reversible for Space {
    fn goals(&self, mut visit: impl FnMut([i32; 3])) {
        visit(self.goal);
    }

    fn predecessors(&self, &to: &[i32; 3], visit: impl FnMut(Step, [i32; 3])) {
        steps(to, -1, visit);
    }
}
