//! What searches do on one board, expansion by expansion.

mod nodes;
mod scores;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use state_search::{AStar, Limits, Outcome, Report, SearchProblem, Side, StopReason, Strategy};

use self::nodes::Nodes;
use crate::puzzle::rules::TypedRules;
use crate::solver::erased::Erased;
use crate::solver::values::Move;
use crate::{Entry, Finding, Picture, Puzzle, Unsupported};

/// About what a state takes each time that it is recorded, with its number and its score.
const RECORD_BYTES: usize = 160;
/// Every search may take so much, whatever those before it have taken.
const LEAST_BYTES: usize = 256 << 10;

/// Traces entries on one board. They share one numbering of its states, in which the start is 0.
pub struct Tracer<'a, P: Puzzle> {
    puzzle: &'a P,
    rules: TypedRules<'a, P>,
    nodes: Nodes,
    max_bytes: usize,
    used_bytes: usize,
}

/// One entry's search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trace<M> {
    /// As many as its counters say.
    pub expansions: Vec<Traced>,
    /// The nodes of its solution, from the start. Empty if it has none.
    pub path: Vec<usize>,
    /// How it ended.
    pub finding: Finding<M>,
}

/// One expansion.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traced {
    /// The state.
    pub node: usize,
    /// The node from which the search reached this one.
    pub parent: Option<usize>,
    /// The end of the problem that it was reached from.
    pub side: Side,
    /// The moves from there.
    pub depth: u32,
    /// What the search had proved: no solution is shorter, or with costs cheaper.
    pub bound: u64,
    /// The states that it gave.
    pub neighbours: Vec<usize>,
    /// How the search rated the state.
    pub score: Score,
    /// How the search rated each of `neighbours`.
    pub scores: Vec<Score>,
}

/// The two parts of a state's f.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    /// The moves to it along the path that the search took, or with costs their cost.
    pub g: u64,
    /// The lower bound on the rest. It is 0 if the search uses none, and `None` for a dead end.
    pub h: Option<u64>,
}

impl<'a, P: Puzzle> Tracer<'a, P> {
    /// For the board `start`.
    pub fn new(puzzle: &'a P, start: P::Board) -> Self {
        Self {
            puzzle,
            rules: TypedRules::new(puzzle),
            nodes: Nodes::new(Arc::new(start)),
            max_bytes: usize::MAX,
            used_bytes: 0,
        }
    }

    /// Keeps all records to about so many bytes, and each to a fifth. A search that needs more is stopped as
    /// for memory, and only the first states get boards.
    #[must_use]
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// The board of a node, unless it was only reached backwards and its puzzle
    /// [cannot tell](Puzzle::board_of).
    pub fn board(&self, node: usize) -> Option<&P::Board> {
        self.nodes.board(node).map(TypedRules::<P>::restore)
    }

    /// A drawing of a node's board, or of what the positions of a [set](crate::Sets) have in common.
    pub fn picture(&self, node: usize) -> Option<Picture> {
        self.board(node)
            .map(|board| self.puzzle.draw(board))
            .or_else(|| self.nodes.sets.get(&node).cloned())
    }

    /// Runs `entry` on one thread. Every expansion is kept, so give `limits` a node limit, or use
    /// [`with_max_bytes`](Self::with_max_bytes).
    ///
    /// # Errors
    ///
    /// If the entry cannot search the board.
    pub fn trace(
        &mut self,
        entry: &Entry<P>,
        limits: &Limits,
    ) -> Result<Trace<P::Move>, Unsupported> {
        let Self { rules, nodes, max_bytes, used_bytes, .. } = self;
        let share =
            (*max_bytes / 5).min(max_bytes.saturating_sub(*used_bytes) / 2).max(LEAST_BYTES);
        let for_records = share / 4 * 3;
        let mut free = for_records;
        nodes.allow_boards(share / 4);
        let start = Arc::clone(nodes.board(0).expect("the start has a board"));
        let start = TypedRules::<P>::restore(&start);
        let (mut expansions, mut path) = (Vec::new(), Vec::new());
        let finding = entry.answer(start, || {
            if let Some(regression) = entry.regression(start)? {
                let problem = regression.erased(&rules.moves);
                let report = recorded(&mut AStar::new(), &problem, limits, &mut free);
                (expansions, path) = nodes
                    .number_sets(&problem, report.outcome.moves(), &|set| regression.draw(set));
                let report = report.map_moves(|step| rules.moves.restore(step));
                return Ok(Finding {
                    report: regression.as_forward_search(report),
                    heuristic: None,
                });
            }
            let (problem, wording) = entry.prepare_erased(start, limits, &rules.moves)?;
            let built = entry.erased_builder(&problem)?(&entry.choice.options);
            let searched =
                built.map(|mut strategy| recorded(&mut *strategy, &problem, limits, &mut free));
            let Finding { report, heuristic } = wording.finding(&entry.choice, searched)?;
            expansions = nodes.number(&problem, rules, &entry.choice);
            if let Some(moves) = report.outcome.moves() {
                path = nodes.path(&problem, rules, moves);
            }
            Ok(Finding { report: report.map_moves(|step| rules.moves.restore(step)), heuristic })
        })?;
        *used_bytes += (for_records - free) / 3 * 4;
        Ok(Trace { expansions, path, finding })
    }
}

/// The search, as far as the `free` bytes can record it. It takes from those what it uses.
fn recorded(
    strategy: &mut dyn Strategy<Erased>,
    problem: &Erased,
    limits: &Limits,
    free: &mut usize,
) -> Report<Move> {
    let bytes_each = RECORD_BYTES + problem.heap_bytes(&problem.start());
    let room = Arc::clone(&problem.room);
    room.store(*free / bytes_each, Relaxed);
    let mut report = strategy
        .search(problem, &limits.clone().with_memory_watch(move || room.load(Relaxed) == 0));
    *free = problem.room.load(Relaxed) * bytes_each;
    if *free == 0 {
        // It ran on until it next looked at its limits. How far that is depends on the clock, so
        // the report ends where the record does.
        let kept = problem.expansions();
        report.stats.expanded = kept.len() as u64;
        report.stats.expanded_backward =
            kept.iter().filter(|it| it.side == Side::Backward).count() as u64;
        report.stats.generated = kept.iter().map(|it| it.neighbours.len() as u64).sum();
        let lower_bound = kept.last().map_or(0, |it| it.bound);
        (report.outcome, report.cost) =
            (Outcome::Stopped { reason: StopReason::Memory, lower_bound }, None);
    }
    report
}
