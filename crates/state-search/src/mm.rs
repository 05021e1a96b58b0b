//! MMε: A* from both ends, which meets in the middle (Sharon, Holte, Felner and Sturtevant, 2016).
//!
//! A state's priority is the greater of f = g + h and 2g + 1. The second term keeps each side to its
//! own half of a shortest solution. The first meeting need not be the best, so the search goes on
//! until the open states prove that nothing shorter is left.
//!
//! This file uses only what the crate offers to everyone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use crate::{DefaultHasher, Limits, Meter, Report, Reversible, Searched, Side, Strategy};

fn mm<P: Reversible>(problem: &P, meter: &mut Meter) -> Searched<P::Move> {
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let (mut forward, mut backward) = (Half::new(Side::Forward), Half::new(Side::Backward));
    forward.reach(problem, problem.start(), 0, None);
    problem.goals(|goal| backward.reach(problem, goal, 0, None));

    let (mut shortest, mut meeting) = (u32::MAX, None);
    let (mut proved, mut layer) = (0, None);
    while let Some((ahead, behind)) = forward.least().zip(backward.least()) {
        let priority = ahead.priority.min(behind.priority);
        proved = priority.max(ahead.f).max(behind.f).max(ahead.g + behind.g + 1).max(proved);
        if shortest <= proved {
            break;
        }
        meter.prove(proved)?;
        let (half, other) = if ahead.priority <= behind.priority {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        if layer.replace((half.side, priority)) != layer {
            meter.begin_layer(half.side, priority)?;
        }

        let Some(parent) = half.open.pop() else { break };
        let (side, state, g) = (half.side, half.nodes[parent].state.clone(), half.nodes[parent].g);
        meter.expand_on(side, problem, &state, g)?;
        let visit = |step, next: P::State| {
            meter.generate();
            if let Some(rest) = other.find(&next).filter(|rest| g + 1 + rest.g < shortest) {
                (shortest, meeting) = (g + 1 + rest.g, Some(next.clone()));
            }
            half.reach(problem, next, g + 1, Some((parent, step)));
        };
        match side {
            Side::Forward => problem.successors(&state, None, visit),
            Side::Backward => problem.predecessors(&state, visit),
        }
        meter.hold(forward.nodes.len() + backward.nodes.len());
    }
    Ok(meeting.map(|state| {
        let mut moves = forward.moves_from(&state);
        moves.reverse();
        moves.extend(backward.moves_from(&state));
        moves
    }))
}

/// Bidirectional A* that never expands a state beyond the middle of a shortest solution. It is
/// guided by [`lower_bound`](crate::SearchProblem::lower_bound) and
/// [`lower_bound_from_start`](Reversible::lower_bound_from_start).
#[derive(Debug, Clone, Copy, Default)]
pub struct Mm;

impl<P: Reversible> Strategy<P> for Mm {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Meter::run(limits, |meter| mm(problem, meter))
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

struct Node<P: Reversible> {
    state: P::State,
    g: u32,
    /// The place of its parent, and the move between the two.
    link: Option<(usize, P::Move)>,
}

impl<P: Reversible> Half<P> {
    fn new(side: Side) -> Self {
        Self { side, nodes: Vec::new(), places: HashMap::default(), open: Open::default() }
    }

    fn find(&self, state: &P::State) -> Option<&Node<P>> {
        self.places.get(state).map(|&place| &self.nodes[place])
    }

    /// Opens `state`, unless a way as short is known. So an inconsistent bound does no harm.
    fn reach(&mut self, problem: &P, state: P::State, g: u32, link: Option<(usize, P::Move)>) {
        if self.find(&state).is_some_and(|known| known.g <= g) {
            return;
        }
        let bound = match self.side {
            Side::Forward => problem.lower_bound(&state),
            Side::Backward => problem.lower_bound_from_start(&state),
        };
        if let Some(h) = bound {
            self.open.push(self.nodes.len(), g, g.saturating_add(h));
        }
        self.places.insert(state.clone(), self.nodes.len());
        self.nodes.push(Node { state, g, link });
    }

    /// It first drops the nodes at the front whose states have been reached by shorter ways since.
    fn least(&mut self) -> Option<Least> {
        while self.open.peek().is_some_and(|place| self.places[&self.nodes[place].state] != place) {
            self.open.pop();
        }
        self.open.least()
    }

    /// The moves between `state` and this side's end, beginning at `state`.
    fn moves_from(&self, state: &P::State) -> Vec<P::Move> {
        let first = self.find(state).and_then(|node| node.link);
        let links = std::iter::successors(first, |&(parent, _)| self.nodes[parent].link);
        links.map(|(_, step)| step).collect()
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
