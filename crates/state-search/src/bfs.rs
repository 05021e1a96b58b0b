//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use crate::problem::any_successor;
use crate::store::{Link, Queued, SearchTree};
use crate::strategy::Workspace;
use crate::{
    DefaultHasher, Halt, Limits, Meter, Report, SearchProblem, Searched, Side, StopReason,
    Strategy, sleep_sets,
};

fn search<P: SearchProblem, H: BuildHasher + Default, const SKIPS: bool>(
    problem: &P,
    tree: &mut SearchTree<P, H>,
    shortcuts: Shortcuts,
    meter: &mut Meter,
) -> Searched<P::Move> {
    tree.reset(problem, shortcuts.symmetry, meter)?;
    tree.add_root(problem, problem.start(), meter)?;
    if shortcuts.commuting {
        tree.sleep_sets.push(0, meter)?;
    }
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let mut depth = 0;
    while tree.queue.width() > 0 {
        meter.prove(depth + 1)?;
        meter.begin_layer(Side::Forward, depth)?;
        let goal = match shortcuts.commuting {
            true => sleep_sets::expand_layer(problem, tree, depth, meter)?,
            false => expand_layer::<P, H, SKIPS>(problem, tree, depth, meter)?,
        };
        if let Some(goal) = goal {
            return Ok(Some(tree.parents.moves_to(goal)));
        }
        meter.hold(tree.queue.total());
        if shortcuts.forgetting && problem.is_undirected() {
            tree.forget_old_layers(problem, meter)?;
        }
        depth += 1;
    }
    Ok(None)
}

/// Queues the successors that have not been visited, until one is a goal.
#[inline(always)]
fn expand_layer<P: SearchProblem, H: BuildHasher, const SKIPS: bool>(
    problem: &P,
    SearchTree { queue, visited, parents, .. }: &mut SearchTree<P, H>,
    depth: u32,
    meter: &mut Meter,
) -> Result<Option<Link<P::Move>>, StopReason> {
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
                Ok(visited.enqueue_if_new(problem, child, next_layer, meter)? && is_goal)
            },
        )?;
        if found {
            return Ok(next_layer.last().map(|goal| goal.link));
        }
        meter.charge_heap(problem, state, || {
            visited.copies() + layer.copies() + next_layer.copies()
        })?;
    }
    Ok(None)
}

/// Searches a problem with no goal, and lists the widths of the layers that it finished generating.
pub(crate) fn count_layers<P: SearchProblem>(
    problem: &P,
    widths: &mut Vec<u64>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let shortcuts = Shortcuts { symmetry: false, ..Shortcuts::default() }.for_problem(problem);
    let mut tree = SearchTree::<P, DefaultHasher>::default();
    let ended = search::<_, _, true>(problem, &mut tree, shortcuts, meter);
    *widths = meter.expanded_by_layer();
    widths.last_mut().into_iter().for_each(|last| *last = tree.queue.last_width() as u64);
    widths
        .extend((ended.as_ref().err() == Some(&Halt::TooDeep)).then(|| tree.queue.width() as u64));
    ended.map(drop)
}

/// Which of a problem's capabilities [`Bfs`] uses. None changes the length. By default all are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// See [`SearchProblem::numbered_moves`].
    pub commuting: bool,
    /// See [`SearchProblem::symmetry_key`]. It gives way to `commuting` where a problem has both.
    pub symmetry: bool,
    /// See [`SearchProblem::is_undirected`].
    pub forgetting: bool,
}

impl Shortcuts {
    #[inline(always)]
    fn for_problem(self, problem: &impl SearchProblem) -> Self {
        let commuting = self.commuting && problem.numbered_moves(&problem.start(), None).is_some();
        // Sleep sets count on each state being reached by its own first path.
        Self { commuting, symmetry: self.symmetry && !commuting, ..self }
    }
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { commuting: true, symmetry: true, forgetting: true }
    }
}

/// Breadth-first search. It remembers every state that it sees, and is hard to beat on small
/// problems. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Bfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<SearchTree<P, H>>,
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

    /// Chooses the shortcuts. Without [skipping](Self::with_skipping), no move sleeps either.
    #[must_use]
    pub fn with_shortcuts(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, ..self }
    }
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), skips: true, shortcuts: Shortcuts::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let commuting = self.shortcuts.commuting && self.skips;
        let shortcuts = Shortcuts { commuting, ..self.shortcuts }.for_problem(problem);
        // A switch tested at each expansion would cost a tenth of the time on small problems.
        let search = if self.skips { search::<P, H, true> } else { search::<P, H, false> };
        self.workspace.run(limits, |tree, meter| search(problem, tree, shortcuts, meter))
    }
}
