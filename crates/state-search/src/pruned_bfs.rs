//! Breadth-first search with three shortcuts that are sound in this loop only.
//!
//! - Sleep sets: moves that commute are tried in one order. Every child must be queued, in order.
//! - Symmetry: a state is marked by its key, so that only one of its mirror images is expanded.
//! - Forgetting: old layers leave the visited set. States must be marked as they are queued.
//!
//! To try out a change to BFS, copy `bfs.rs` and not this file.

use std::hash::BuildHasher;

use crate::parts::{Buffer, Part, Search, Visited, Waiting, Workspace, expand_each};
use crate::store::SleepSets;
use crate::{
    DefaultHasher, Ended, Limits, Outcome, Report, SearchProblem, Side, StopReason, Strategy,
    Tuning,
};

/// Up to this many states, forgetting old layers costs more than it saves.
const SMALL_TABLE: usize = 2048;

/// If it is given `widths`, it goes on past goals, keeps no paths, and lists the size of each layer.
#[inline(never)] // So that counting and solving share its code.
pub(crate) fn pruned_bfs<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (Layers { nodes, sleep_sets }, visited, buffer): &mut Parts<P, H>,
    shortcuts: Shortcuts,
    mut widths: Option<&mut Vec<u64>>,
) -> Ended<P::Move> {
    let Shortcuts { commuting, symmetry, frontier_search } = shortcuts.supported_by(search);
    let (start, tuning) = (search.start(), search.problem.tuning());
    let key = |state: &P::State| if symmetry { tuning.symmetry_key(state) } else { None };
    if symmetry {
        // A key need not be a state that can be reached, and so may have no index.
        visited.ignore_index();
    }
    visited.insert(search, key(&start.state).as_ref().unwrap_or(&start.state))?;
    if search.is_goal(&start) && widths.is_none() {
        return Ok(Outcome::Solved(Vec::new()));
    }
    nodes.back.push(start, &search.meter)?;
    sleep_sets.begin(&search.meter)?;

    while let Some(depth) = nodes.back.first().map(|node| node.depth) {
        if let Some(widths) = &mut widths {
            search.meter.memory.push(widths, nodes.back.len() as u64)?;
        }
        search.meter.prove(depth + 1)?;
        search.meter.begin_layer(Side::Forward, depth)?;
        nodes.advance();
        if commuting {
            sleep_sets.advance();
        }
        while nodes.taken < nodes.front.len() {
            let mut batch = buffer.fill();
            nodes.expand_batch(
                Side::Forward,
                search,
                &mut batch,
                #[inline(always)]
                |search, nodes, room, batch| match commuting {
                    true => sleep_sets.expand(search, &nodes[..room.min(nodes.len())], batch),
                    false => expand_each(
                        Side::Forward,
                        depth,
                        search,
                        nodes,
                        room,
                        batch,
                        #[inline(always)]
                        |search, node, batch| search.add_to_batch(node, batch),
                    ),
                },
            )?;
            for (place, child) in batch.children(depth + 1)?.enumerate() {
                if search.is_goal(&child) && widths.is_none() {
                    let needless = search.parents.added_after(child.link().parent);
                    search.meter.take_back(Side::Forward, needless, 0);
                    return Ok(Outcome::Solved(search.moves_to(&child)));
                }
                let is_hashed = visited.is_hashed();
                let is_new =
                    visited.insert(search, key(&child.state).as_ref().unwrap_or(&child.state))?;
                // A hash table has branched on this already, and a bit set need not.
                if is_hashed && !is_new {
                    continue;
                } else if commuting {
                    sleep_sets.keep(place, is_new, &search.meter)?;
                }
                nodes.back.push_if(is_new, child, &search.meter)?;
            }
            if widths.is_some() {
                search.parents.truncate(0);
            }
        }
        // Where moves can be undone, the children of a layer lie in it or in the two beside it.
        if frontier_search && is_worth_forgetting(visited, nodes) {
            visited.clear_table(search);
            for (nth, node) in nodes.front.iter().chain(&*nodes.back).enumerate() {
                visited.insert(search, key(&node.state).as_ref().unwrap_or(&node.state))?;
                search.meter.check_at(nth)?;
            }
        }
    }
    Ok(Outcome::Unsolvable)
}

/// Whether the table would soon be full, and is mostly older than the last two layers.
fn is_worth_forgetting<P: SearchProblem, H>(visited: &Visited<P, H>, nodes: &Waiting<P>) -> bool {
    let (states, width) = (visited.table.len(), nodes.back.len());
    states > SMALL_TABLE.max(2 * (nodes.front.len() + width))
        && states + 2 * width > visited.table.capacity()
}

pub(crate) type Parts<P, H> = (Layers<P>, Visited<P, H>, Buffer<P>);

/// The layer that is being expanded and the next one, with the sleep set of each node.
pub(crate) struct Layers<P: SearchProblem> {
    nodes: Waiting<P>,
    sleep_sets: SleepSets,
}

impl<P: SearchProblem> Part<P> for Layers<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.nodes.clear();
        Ok(())
    }
}

impl<P: SearchProblem> Default for Layers<P> {
    fn default() -> Self {
        Self { nodes: Waiting::default(), sleep_sets: SleepSets::default() }
    }
}

/// Which of a problem's [`Tuning`] a [`PrunedBfs`] uses. None changes the length. By default all are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// Try moves that commute in one order only. See [`Tuning::numbered_moves`]. It needs
    /// [skipping](PrunedBfs::with_skipping).
    pub commuting: bool,
    /// Expand only one of several symmetric states. See [`Tuning::symmetry_key`]. If a problem also
    /// has commuting moves, those are used and symmetry is not.
    pub symmetry: bool,
    /// Keep only the last layers in the visited set. See [`Tuning::is_undirected`].
    pub frontier_search: bool,
}

impl Shortcuts {
    /// None of them.
    pub const NONE: Self = Self { commuting: false, symmetry: false, frontier_search: false };

    /// The shortcuts that the problem supports, and that go together.
    #[inline(always)]
    fn supported_by(self, search: &Search<impl SearchProblem>) -> Self {
        let (start, tuning) = (search.problem.start(), search.problem.tuning());
        let commuting = self.commuting
            && search.pruning.skips_redundant_moves()
            && tuning.numbered_moves(&start, None).is_some();
        Self {
            commuting,
            // Sleep sets count on each state being reached by its own first path.
            symmetry: self.symmetry && !commuting && tuning.symmetry_key(&start).is_some(),
            frontier_search: self.frontier_search && tuning.is_undirected(),
        }
    }
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { commuting: true, symmetry: true, frontier_search: true }
    }
}

/// [`Bfs`](crate::Bfs), with the [`Shortcuts`] that the problem's [`Tuning`] allows. `H` hashes states.
///
/// ```
/// use state_search::{Limits, PrunedBfs, Strategy, problem};
///
/// let doubling = problem(1, |&n| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(PrunedBfs::new().search(&doubling, &Limits::new()).cost, Some(8));
/// ```
pub struct PrunedBfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<P, Parts<P, H>>,
    shortcuts: Shortcuts,
}

impl<P: SearchProblem> PrunedBfs<P> {
    /// With every shortcut and the default hasher. For another, use `PrunedBfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> PrunedBfs<P, H> {
    /// As [`Bfs::with_skipping`](crate::Bfs::with_skipping).
    #[must_use]
    pub fn with_skipping(mut self, skips: bool) -> Self {
        self.workspace.pruning = self.workspace.pruning.with_redundant_moves(skips);
        self
    }

    /// Chooses the shortcuts.
    #[must_use]
    pub fn with_shortcuts(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, ..self }
    }
}

impl<P: SearchProblem, H: Default> Default for PrunedBfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), shortcuts: Shortcuts::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for PrunedBfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let Self { workspace, shortcuts } = self;
        workspace.run(problem, limits, |search, parts| pruned_bfs(search, parts, *shortcuts, None))
    }
}
