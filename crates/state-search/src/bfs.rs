//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use crate::problem::any_successor;
use crate::store::{Link, Queued, SearchTree};
use crate::strategy::Workspace;
use crate::{DefaultHasher, Limits, Meter, Report, SearchProblem, Searched, Side, Strategy};

fn search<P: SearchProblem, H: BuildHasher + Default, const SKIPS: bool>(
    problem: &P,
    tree: &mut SearchTree<P, H>,
    meter: &mut Meter,
) -> Searched<P::Move> {
    tree.reset(problem, meter)?;
    tree.add_root(problem, problem.start(), meter)?;
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let SearchTree { queue, visited, parents } = tree;
    let mut depth = 0;
    while queue.width() > 0 {
        meter.prove(depth + 1)?;
        meter.begin_layer(Side::Forward, depth)?;
        let (layer, next_layer) = queue.advance();
        for Queued { state, link } in layer.iter() {
            meter.expand(problem, state, depth)?;
            let parent = parents.add(*link, meter)?;
            let found = any_successor(
                problem,
                state,
                link.step.filter(|_| SKIPS),
                #[inline(always)]
                |step, state| {
                    meter.generate();
                    let is_goal = problem.is_goal(&state);
                    let child = Queued { state, link: Link::new(parent, step) };
                    let is_new = visited.enqueue_if_new(problem, child, next_layer, meter)?;
                    Ok(is_goal && is_new)
                },
            )?;
            if found {
                return Ok(next_layer.last().map(|goal| parents.moves_to(goal.link)));
            }
            let copies = || visited.copies() + layer.copies() + next_layer.copies();
            meter.charge_heap(problem, state, copies)?;
        }
        meter.hold(queue.total());
        depth += 1;
    }
    Ok(None)
}

/// Breadth-first search. It remembers every state that it sees, and is hard to beat on small
/// problems. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Bfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<SearchTree<P, H>>,
    skips: bool,
}

impl<P: SearchProblem> Bfs<P> {
    /// With the default hasher. For another, use `Bfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> Bfs<P, H> {
    /// Whether the problem is told the last move, so that it can skip redundant ones. It is by
    /// default.
    #[must_use]
    pub fn with_skipping(self, skips: bool) -> Self {
        Self { skips, ..self }
    }
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), skips: true }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        // A switch tested at each expansion would cost a tenth of the time on small problems.
        let search = if self.skips { search::<P, H, true> } else { search::<P, H, false> };
        self.workspace.run(limits, |tree, meter| search(problem, tree, meter))
    }
}
