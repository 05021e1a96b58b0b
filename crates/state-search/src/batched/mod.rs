//! IDA* for a lower bound that is looked up in large tables.
//!
//! Plain IDA* reads a bound, waits for memory, and only then knows what to do next. This expands a
//! batch of nodes, then reads all their children's bounds in one loop, whose waits overlap, and then
//! keeps those within the limit.

use crate::parts::{Iterated, Iteration, Part, Search, Workspace};
use crate::store::Slots;
use crate::walk::{moves_left, try_successors};
use crate::{Limits, Meter, Outcome, Report, SearchProblem, Side, StopReason, Strategy};

const BATCH: usize = 128;
/// Stands for a dead end. It is above every bound, and a depth can be added to it.
const DEAD_END: u32 = u32::MAX / 4 * 3;

/// Searches below the nodes of the deepest level. Returns the goal's place in the level below
/// that, or `None` once the levels from `floor` down are used up.
#[inline(never)]
fn search_below<P: SearchProblem>(
    problem: &P,
    Levels { levels, children, bounds, depth, next_limit }: &mut Levels<P>,
    (floor, ceiling, limit): (usize, usize, u32),
    meter: &mut Meter,
) -> Result<Option<usize>, StopReason> {
    loop {
        while levels[*depth].expanded == levels[*depth].nodes.len() {
            if *depth == floor {
                return Ok(None);
            }
            *depth -= 1;
        }
        if levels.len() == *depth + 1 {
            meter.memory.push(levels, Level::default())?;
        }
        let (above, below) = levels.split_at_mut(*depth + 1);
        let (level, next_level, g) = (&mut above[*depth], &mut below[0], *depth as u32 + 1);

        // Levels down to the ceiling are expanded whole, not in batches, so that threads can share
        // them out.
        let most = if *depth < ceiling { usize::MAX } else { BATCH };
        children.cut_to(0);
        for (parent, node) in level.nodes.iter().enumerate().skip(level.expanded).take(most) {
            meter.expand(problem, &node.state, g - 1)?;
            try_successors(
                problem,
                &node.state,
                node.last,
                #[inline(always)]
                |step, state| {
                    meter.generate();
                    children.push(Node { state, last: Some(step), parent: parent as u32 }, meter)
                },
            )?;
            level.expanded += 1;
        }

        meter.memory.reserve(bounds, children.copies())?;
        bounds.clear();
        bounds.extend(children.iter().map(|it| moves_left(problem, &it.state).unwrap_or(DEAD_END)));

        next_level.clear();
        for (child, &h) in children.iter().zip(&*bounds) {
            let f = g + h;
            *next_limit = (*next_limit).min(if f > limit && h != DEAD_END { f } else { u32::MAX });
            next_level.nodes.push_if(f <= limit, child.clone(), meter)?;
            if h == 0 && f <= limit {
                *depth += 1;
                return Ok(Some(next_level.nodes.len() - 1));
            }
        }
        next_level.held_above = level.held_above + level.nodes.len();
        let held = next_level.held_above + children.len();
        meter.hold(held);
        meter.charge_heap(problem, &level.nodes[0].state, || 2 * held)?;
        *depth += 1;
        if *depth == ceiling {
            return Ok(None);
        }
    }
}

struct Node<P: SearchProblem> {
    state: P::State,
    last: Option<P::Move>,
    /// Its place in the level above.
    parent: u32,
}

impl<P: SearchProblem> Clone for Node<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

/// The nodes at one depth: the children of the last batch of the level above.
struct Level<P: SearchProblem> {
    nodes: Slots<Node<P>>,
    expanded: usize,
    held_above: usize,
}

impl<P: SearchProblem> Level<P> {
    fn clear(&mut self) {
        self.nodes.cut_to(0);
        self.expanded = 0;
    }
}

impl<P: SearchProblem> Default for Level<P> {
    fn default() -> Self {
        Self { nodes: Slots::default(), expanded: 0, held_above: 0 }
    }
}

struct Levels<P: SearchProblem> {
    levels: Vec<Level<P>>,
    children: Slots<Node<P>>,
    bounds: Vec<u32>,
    depth: usize,
    next_limit: u32,
}

impl<P: SearchProblem> Levels<P> {
    /// Makes `roots`, which are at `depth`, the only nodes waiting.
    fn restart(
        &mut self,
        roots: &[Node<P>],
        depth: usize,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        while self.levels.len() <= depth {
            meter.memory.push(&mut self.levels, Level::default())?;
        }
        self.depth = depth;
        self.levels[depth].clear();
        roots.iter().try_for_each(|root| self.levels[depth].nodes.push(root.clone(), meter))
    }

    /// Adds the moves from the node at `place` in the level `from` up to the level `to`, last first.
    /// Returns its ancestor's place there.
    fn trace_back(
        &self,
        mut place: usize,
        from: usize,
        to: usize,
        moves: &mut Vec<P::Move>,
    ) -> usize {
        for level in self.levels[to + 1..=from].iter().rev() {
            moves.extend(level.nodes[place].last);
            place = level.nodes[place].parent as usize;
        }
        place
    }

    fn found(&self, goal: usize, mut moves_below: Vec<P::Move>) -> Iteration<P::Move> {
        self.trace_back(goal, self.depth, 0, &mut moves_below);
        moves_below.reverse();
        Iteration::Found(moves_below)
    }

    fn iterate(&mut self, problem: &P, limit: u32, meter: &mut Meter) -> Iterated<P> {
        Ok(match search_below(problem, self, (self.depth, 0, limit), meter)? {
            Some(goal) => self.found(goal, Vec::new()),
            None => Iteration::without_goal(self.next_limit),
        })
    }
}

impl<P: SearchProblem> Default for Levels<P> {
    fn default() -> Self {
        let (levels, children, bounds, depth) = Default::default();
        Self { levels, children, bounds, depth, next_limit: u32::MAX }
    }
}

impl<P: SearchProblem> Part<P> for Levels<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        Ok(())
    }
}

/// [`IdaStar`](crate::IdaStar) that expands nodes in batches. It is much faster where the lower
/// bound is read from tables that do not fit in the cache, as pattern databases do not.
///
/// The lengths are the same, but the counts of the last iteration are not. It has no transposition
/// table, so an unsolvable problem may run until a limit stops it. It cannot honour costs.
pub struct BatchedIdaStar<P: SearchProblem> {
    workspace: Workspace<P, Levels<P>>,
    iterate: fn(&mut Levels<P>, &P, u32, &mut Meter) -> Iterated<P>,
}

impl<P: SearchProblem> BatchedIdaStar<P> {
    /// On one thread.
    pub fn new() -> Self {
        Self { workspace: Workspace::default(), iterate: Levels::iterate }
    }
}

impl<P: SearchProblem> Default for BatchedIdaStar<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: SearchProblem> Strategy<P> for BatchedIdaStar<P> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, |Search { meter, .. }, levels| {
            if meter.has_costs(problem) {
                return Ok(Outcome::CannotHonourCosts);
            }
            let start = [Node { state: problem.start(), last: None, parent: 0 }];
            let mut limit = match moves_left(problem, &start[0].state) {
                None => return Ok(Outcome::Unsolvable),
                Some(0) => return Ok(Outcome::Solved(Vec::new())),
                Some(h) => h,
            };
            loop {
                meter.prove(limit)?;
                meter.begin_layer(Side::Forward, limit)?;
                levels.restart(&start, 0, meter)?;
                levels.next_limit = u32::MAX;
                match (self.iterate)(levels, problem, limit, meter)? {
                    Iteration::Found(moves) => return Ok(Outcome::Solved(moves)),
                    Iteration::Exhausted => return Ok(Outcome::Unsolvable),
                    Iteration::CutOff { next_limit } => limit = next_limit,
                }
            }
        })
    }
}

#[cfg(feature = "parallel")]
mod threads;
