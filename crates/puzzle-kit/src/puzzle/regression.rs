//! Searching backwards from the set of all goal positions.

use std::sync::Arc;

use state_search::{AStar, Limits, Outcome, Report, Side, Strategy};

use crate::solver::erased::Erased;
use crate::solver::values::{Moves, State};
use crate::{Picture, Problem};

/// A search problem whose states are *sets* of a puzzle's positions. It starts at the set of all
/// goals. A move leads to positions from which one move reaches the set before. Its goal is a set
/// that has the board in it.
///
/// The strategy `regression` searches it with A*, so a lower bound and
/// [dominance](state_search::Tuning::dominance_masks) both help.
pub trait Sets: Problem {
    /// The puzzle's moves for a solution of this problem, from the board to the goal.
    fn forwards(&self, steps: &[Self::Move]) -> Vec<Self::Move>;

    /// What the positions of `set` have in common, and [where the rest may be](Picture::with_reach).
    fn draw(&self, set: &Self::State) -> Picture;
}

/// Some [`Sets`] with moves of type `M`. See [`Puzzle::regression`](crate::Puzzle::regression).
pub struct Regression<M>(Box<dyn AnySets<M>>);

impl<M> Regression<M> {
    /// Hides the type of `sets`.
    pub fn new(sets: impl Sets<Move = M> + Clone) -> Self {
        Self(Box::new(sets))
    }

    pub(crate) fn search(&self, limits: &Limits) -> Report<M> {
        self.as_forward_search(self.0.search(limits))
    }

    /// The report of a search of the sets, with the puzzle's moves and its work counted as backward.
    pub(crate) fn as_forward_search(&self, mut report: Report<M>) -> Report<M> {
        if let Outcome::Solved(moves) = &mut report.outcome {
            *moves = self.0.forwards(moves);
        }
        report.stats.layers.iter_mut().for_each(|layer| layer.side = Side::Backward);
        report.stats.expanded_backward = report.stats.expanded;
        report
    }

    pub(crate) fn erased(&self, moves: &Arc<Moves<M>>) -> Erased {
        self.0.erased(Arc::clone(moves))
    }

    pub(crate) fn draw(&self, set: &State) -> Picture {
        self.0.draw(set)
    }
}

trait AnySets<M> {
    fn search(&self, limits: &Limits) -> Report<M>;
    fn forwards(&self, steps: &[M]) -> Vec<M>;
    fn erased(&self, moves: Arc<Moves<M>>) -> Erased;
    fn draw(&self, set: &State) -> Picture;
}

impl<P: Sets + Clone> AnySets<P::Move> for P {
    fn search(&self, limits: &Limits) -> Report<P::Move> {
        AStar::new().search(self, limits)
    }

    fn forwards(&self, steps: &[P::Move]) -> Vec<P::Move> {
        Sets::forwards(self, steps)
    }

    fn erased(&self, moves: Arc<Moves<P::Move>>) -> Erased {
        Erased::of(self.clone(), moves)
    }

    fn draw(&self, set: &State) -> Picture {
        Sets::draw(self, set.get())
    }
}
