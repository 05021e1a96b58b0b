//! `MMε`: A* from both ends, which meets in the middle (Sharon, Holte, Felner and Sturtevant, 2016).
//!
//! A state's priority is the greater of f = g + h and 2g + 1. The second term keeps each side to its
//! own half of a shortest solution. The first meeting need not be the best, so the search goes on
//! until the open states prove that nothing shorter is left.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use state_search::parts::{Buffer, Node, Search, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Pruning, Report, Reversible, Side, Strategy,
};

fn mm<P: Reversible>(search: &mut Search<P>, buffer: &mut Buffer<P>) -> Ended<P::Move> {
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let (mut forward, mut backward) = (Half::new(Side::Forward), Half::new(Side::Backward));
    forward.reach(search, search.start());
    for goal in search.goals(buffer)? {
        backward.reach(search, goal);
    }
    let (mut shortest, mut best) = (u32::MAX, Outcome::Unsolvable);
    let (mut proved, mut layer) = (0, None);
    while let Some((ahead, behind)) = forward.least().zip(backward.least()) {
        let priority = ahead.priority.min(behind.priority);
        proved = priority.max(ahead.f).max(behind.f).max(ahead.g + behind.g + 1).max(proved);
        if shortest <= proved {
            break;
        }
        search.meter.prove(proved)?;
        let side = if ahead.priority <= behind.priority { Side::Forward } else { Side::Backward };
        if layer.replace((side, priority)) != layer {
            search.meter.begin_layer(side, priority)?;
        }
        let (half, other) = side.own_first(&mut forward, &mut backward);
        let Some(place) = half.open.pop() else { break };
        for child in search.expand_on(side, &half.nodes[place], buffer)? {
            if let Some(rest) = other.find(&child.state)
                && child.depth + rest.depth < shortest
            {
                shortest = child.depth + rest.depth;
                best = Outcome::Solved(search.moves_through(side, &child, rest));
            }
            half.reach(search, child);
        }
    }
    Ok(best)
}

/// Bidirectional A* that never expands a state beyond the middle of a shortest solution. It is
/// guided by [`lower_bound`](state_search::SearchProblem::lower_bound) and
/// [`lower_bound_from_start`](Reversible::lower_bound_from_start), and cannot honour costs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mm;

impl<P: Reversible> Strategy<P> for Mm {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let mut workspace = Workspace::default();
        workspace.pruning = Pruning::NONE;
        workspace.run(problem, limits, |search, buffer| {
            if search.has_costs() { Ok(Outcome::CannotHonourCosts) } else { mm(search, buffer) }
        })
    }
}

/// The search from one end.
struct Half<P: Reversible> {
    side: Side,
    nodes: Vec<Node<P>>,
    /// Each state's node with the least g.
    places: HashMap<P::State, usize, DefaultHasher>,
    open: Open,
}

impl<P: Reversible> Half<P> {
    fn new(side: Side) -> Self {
        Self { side, nodes: Vec::new(), places: HashMap::default(), open: Open::default() }
    }

    fn find(&self, state: &P::State) -> Option<&Node<P>> {
        self.places.get(state).map(|&place| &self.nodes[place])
    }

    /// Opens `node`, unless a way as short is known. So an inconsistent bound does no harm.
    fn reach(&mut self, search: &mut Search<P>, node: Node<P>) {
        if self.find(&node.state).is_some_and(|known| known.depth <= node.depth) {
            return;
        }
        let bound = match self.side {
            Side::Forward => search.problem.lower_bound(&node.state),
            Side::Backward => search.problem.lower_bound_from_start(&node.state),
        };
        if let Some(h) = bound {
            self.open.push(self.nodes.len(), node.depth, node.depth.saturating_add(h));
        }
        self.places.insert(node.state.clone(), self.nodes.len());
        self.nodes.push(node);
        search.hold_one_more();
    }

    /// It first drops the nodes at the front whose states have been reached by shorter ways since.
    fn least(&mut self) -> Option<Least> {
        while self.open.peek().is_some_and(|place| self.places[&self.nodes[place].state] != place) {
            self.open.pop();
        }
        self.open.least()
    }
}

/// The open nodes of one side, by priority and then by g.
#[derive(Default)]
struct Open {
    queue: BinaryHeap<Reverse<(Least, usize)>>,
    /// How many nodes have each value.
    f_counts: BTreeMap<u32, usize>,
    g_counts: BTreeMap<u32, usize>,
}

/// The values of one node, or the least of each over all open nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Least {
    priority: u32,
    g: u32,
    f: u32,
}

impl Open {
    fn push(&mut self, place: usize, g: u32, f: u32) {
        *self.f_counts.entry(f).or_default() += 1;
        *self.g_counts.entry(g).or_default() += 1;
        self.queue.push(Reverse((Least { priority: f.max(2 * g + 1), g, f }, place)));
    }

    fn peek(&self) -> Option<usize> {
        self.queue.peek().map(|Reverse((_, place))| *place)
    }

    fn pop(&mut self) -> Option<usize> {
        let Reverse((Least { g, f, .. }, place)) = self.queue.pop()?;
        for (counts, value) in [(&mut self.f_counts, f), (&mut self.g_counts, g)] {
            if *counts.entry(value).and_modify(|count| *count -= 1).or_default() == 0 {
                counts.remove(&value);
            }
        }
        Some(place)
    }

    fn least(&self) -> Option<Least> {
        let Reverse((Least { priority, .. }, _)) = *self.queue.peek()?;
        Some(Least { priority, g: *self.g_counts.keys().next()?, f: *self.f_counts.keys().next()? })
    }
}
