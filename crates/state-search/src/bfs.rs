//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use crate::meter::Ended;
use crate::moves::{Listed, Moves, SleepSets};
use crate::store::{Link, Queued, SearchTree};
use crate::strategy::Workspace;
use crate::{DefaultHasher, Limits, Meter, Outcome, Report, SearchProblem, Side, Strategy};

/// The queue and the visited set of `tree` begin with the start alone.
#[inline(never)]
pub(crate) fn bfs<P: SearchProblem, H: BuildHasher, M: Moves>(
    problem: &P,
    moves: M,
    tree: &mut SearchTree<P::State, P::Move, H, M::Asleep>,
    meter: &mut Meter,
) -> Ended<P::Move> {
    let SearchTree { queue, visited, parents, goal_test } = tree;
    if goal_test.accepts(problem, &problem.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let mut depth = 0;
    while !queue.is_empty() {
        meter.prove(depth + 1)?;
        meter.begin_layer(Side::Forward, depth)?;
        let (layer, next_layer) = queue.advance();
        for node in layer.iter() {
            meter.expand(problem, &node.state, depth)?;
            let parent = parents.add(node.link, meter)?;
            let found = moves.any_successor(
                problem,
                node,
                #[inline(always)]
                |step, state, asleep| {
                    meter.generate();
                    let is_goal = goal_test.accepts(problem, &state);
                    let child = Queued { state, link: Link::new(parent, step), asleep };
                    let is_new = visited.enqueue_if_new(problem, child, next_layer, meter)?;
                    Ok(is_new && is_goal)
                },
            )?;
            if found && let Some(goal) = next_layer.last() {
                return Ok(Outcome::Solved(parents.moves_to(goal.link)));
            }
            let copies = || visited.copies() + layer.copies() + next_layer.copies();
            meter.charge_heap(problem, &node.state, copies)?;
        }
        meter.hold(queue.total());
        visited.forget_old_layers(problem, queue, meter)?;
        depth += 1;
    }
    Ok(Outcome::Unsolvable)
}

/// Which of a problem's capabilities [`Bfs`] uses. None changes the length. By default all are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// Try moves that commute in one order only. See [`SearchProblem::numbered_moves`].
    pub commuting: bool,
    /// Expand only one of several symmetric states. See [`SearchProblem::symmetry_key`]. If a
    /// problem also has commuting moves, BFS uses those and ignores symmetry.
    pub symmetry: bool,
    /// Keep only the last layers in the visited set. See [`SearchProblem::is_undirected`].
    pub frontier_search: bool,
}

impl Shortcuts {
    /// None of them.
    pub const NONE: Self = Self { commuting: false, symmetry: false, frontier_search: false };

    /// Those that `problem` supports, and that go together.
    #[inline(always)]
    pub(crate) fn supported_by(self, problem: &impl SearchProblem) -> Self {
        let start = problem.start();
        let commuting = self.commuting && problem.numbered_moves(&start, None).is_some();
        Self {
            commuting,
            // Sleep sets count on each state being reached by its own first path.
            symmetry: self.symmetry && !commuting && problem.symmetry_key(&start).is_some(),
            frontier_search: self.frontier_search && problem.is_undirected(),
        }
    }
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { commuting: true, symmetry: true, frontier_search: true }
    }
}

/// Breadth-first search. It remembers every state that it sees, and is hard to beat on small
/// problems. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Bfs<P: SearchProblem, H = DefaultHasher> {
    plain: Workspace<SearchTree<P::State, P::Move, H>>,
    with_sleep_sets: Workspace<SearchTree<P::State, P::Move, H, u64>>,
    skips: bool,
    shortcuts: Shortcuts,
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

    /// Chooses the shortcuts. Commuting moves are used only together with
    /// [skipping](Self::with_skipping).
    #[must_use]
    pub fn with_shortcuts(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, ..self }
    }
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        Self {
            plain: Workspace::default(),
            with_sleep_sets: Workspace::default(),
            skips: true,
            shortcuts: Shortcuts::default(),
        }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let commuting = self.shortcuts.commuting && self.skips;
        let shortcuts = Shortcuts { commuting, ..self.shortcuts }.supported_by(problem);
        if shortcuts.commuting {
            self.with_sleep_sets.run(limits, |tree, meter| {
                tree.restart(problem, shortcuts, meter)?;
                bfs(problem, SleepSets, tree, meter)
            })
        } else {
            self.plain.run(limits, |tree, meter| {
                tree.restart(problem, shortcuts, meter)?;
                bfs(problem, Listed { skips: self.skips }, tree, meter)
            })
        }
    }
}
