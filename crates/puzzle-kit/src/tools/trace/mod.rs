//! What searches do on one board, expansion by expansion.

mod nodes;

use std::sync::Arc;

use state_search::costs::{Answer, Solution};
use state_search::{Limits, Side};

use self::nodes::Nodes;
use crate::opaque::{HiddenRules, Rules};
use crate::roster::NoSolver;
use crate::{Entry, Finding, Puzzle, Unsupported};

/// Traces entries on one board. They share one numbering of its states, in which the start is 0.
pub struct Tracer<'a, P: Puzzle> {
    rules: HiddenRules<'a, P>,
    nodes: Nodes,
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
    /// That from which the search reached it.
    pub parent: Option<usize>,
    /// The end of the problem that it was reached from.
    pub side: Side,
    /// The moves from there.
    pub depth: u32,
    /// What the search had proved: no solution is shorter, or with costs cheaper.
    pub bound: u64,
    /// The states that it gave.
    pub neighbours: Vec<usize>,
}

impl<'a, P: Puzzle> Tracer<'a, P> {
    /// For the board `start`.
    pub fn new(puzzle: &'a P, start: P::Board) -> Self {
        Self { rules: HiddenRules::new(puzzle), nodes: Nodes::new(Arc::new(start)) }
    }

    /// The board of a node, unless no search has reached it from the start.
    pub fn board(&self, node: usize) -> Option<&P::Board> {
        self.nodes.board(node).map(HiddenRules::<P>::reveal)
    }

    /// Runs `entry` on one thread. Every expansion is kept, so give `limits` a node limit.
    ///
    /// # Errors
    ///
    /// If the entry cannot search the board.
    pub fn trace(
        &mut self,
        entry: &Entry<P>,
        limits: &Limits,
    ) -> Result<Trace<P::Move>, Unsupported> {
        let unsupported = |refusal| Unsupported { strategy: entry.recipe.algorithm.name, refusal };
        let unsearched = |answer| {
            Ok(Trace {
                expansions: Vec::new(),
                path: Vec::new(),
                finding: Finding::unsearched(answer),
            })
        };
        let start = self.nodes.board(0).expect("the start has a board");
        let solver =
            match entry.solver(HiddenRules::<P>::reveal(start), &entry.recipe.setup(limits)) {
                _ if self.rules.why_unsolvable(start).is_some() => {
                    return unsearched(Answer::Unsolvable);
                }
                Ok(solver) => solver,
                Err(NoSolver::Stopped(reason)) => {
                    return unsearched(Answer::Stopped { reason, lower_bound: 0 });
                }
                Err(NoSolver::Refused(refusal)) => return Err(unsupported(refusal)),
            };
        let heuristic = solver.heuristic.filter(|_| entry.recipe.method.is_informed());
        let Self { rules, nodes } = self;
        let problem = solver.problem.hide(Arc::clone(&rules.moves));
        let Trace { expansions, path, finding: Finding { answer, stats, .. } } = nodes
            .trace(problem, rules, &entry.recipe, entry.build_for_opaque, limits)
            .map_err(|refusal| unsupported(refusal.or(solver.not_reversible)))?;
        let answer = answer.map(|Solution { moves, cost }| Solution {
            moves: moves.iter().map(|&step| rules.moves.reveal(step)).collect(),
            cost,
        });
        Ok(Trace { expansions, path, finding: Finding { answer, stats, heuristic } })
    }
}
