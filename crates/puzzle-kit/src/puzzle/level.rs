//! A board of some [`GridRules`], which is its own search problem.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::Arc;

use state_search::{Reversible, SearchProblem, Tuning};

use crate::{Grid, GridRules, OnGrid, Pieces};

/// A board of [`OnGrid`], which is its own search problem. Only the plugin makes
/// one that `MAY_REVERSE`, and it searches that backwards only if the rules allow.
pub struct Level<R, const MAY_REVERSE: bool = false> {
    pub(super) floor: Arc<Grid>,
    pub(super) pieces: Pieces,
    rules: PhantomData<fn() -> R>,
}

impl<R: GridRules> Level<R> {
    pub(super) fn new(floor: Grid, pieces: Pieces) -> Self {
        Self { floor: floor.into(), pieces, rules: PhantomData }
    }

    pub(super) fn with<const MAY_REVERSE: bool>(&self, pieces: Pieces) -> Level<R, MAY_REVERSE> {
        Level { floor: Arc::clone(&self.floor), pieces, rules: PhantomData }
    }

    /// Whether the rules give all that a backward search needs.
    pub(super) fn is_reversible(&self) -> bool {
        let Self { floor, pieces, .. } = self;
        (R::IS_UNDIRECTED || R::before(floor, pieces).is_some())
            && R::goals(floor, pieces).is_some()
    }
}

impl<R: GridRules> Clone for Level<R> {
    fn clone(&self) -> Self {
        self.with(self.pieces.clone())
    }
}

impl<R: GridRules> Display for Level<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, picture) = (&*self.floor, self.pieces.on(&self.floor));
        // Where there may be thin walls, a picture that begins with `+` is read as having them.
        let is_spread = R::HAS_THIN_WALLS && picture.symbols().starts_with(&['+']);
        let text =
            |grid: &Grid| if is_spread { grid.spread_out().to_string() } else { grid.to_string() };
        f.write_str(&text(&picture))?;
        if self.pieces.iter().any(|it| !R::FLOOR.starts_with(floor[it.point])) {
            write!(f, "\nfloor\n{}", text(floor))?;
        }
        if R::HAS_GOAL {
            let plain = OnGrid::<R>::FORMAT.plain_floor();
            write!(f, "\ngoal\n{}", floor.goal().on(&Grid::filled(floor.size(), plain)))?;
        }
        Ok(())
    }
}

impl<R: GridRules, const MAY_REVERSE: bool> SearchProblem for Level<R, MAY_REVERSE> {
    type State = Pieces;
    type Move = R::Move;

    fn start(&self) -> Pieces {
        self.pieces.clone()
    }

    fn is_goal(&self, pieces: &Pieces) -> bool {
        R::is_won(&self.floor, pieces)
    }

    fn successors(
        &self,
        pieces: &Pieces,
        _: Option<R::Move>,
        mut visit: impl FnMut(R::Move, Pieces),
    ) {
        R::moves(&self.floor, pieces).into_iter().for_each(|(step, next)| visit(step, next));
    }

    fn lower_bound(&self, pieces: &Pieces) -> Option<u32> {
        R::lower_bound(&self.floor, pieces)
    }

    fn heap_bytes(&self, pieces: &Pieces) -> usize {
        pieces.heap_bytes()
    }

    fn check_state(&self, pieces: &Pieces) -> Result<(), String> {
        let (mut taken, size) = (HashSet::new(), self.floor.size());
        pieces.iter().map(|piece| piece.point).try_for_each(|point| {
            let mistake = if point.row >= size.rows || point.column >= size.columns {
                "a piece off the board, at"
            } else if self.floor[point] == '#' {
                "a piece into the wall at"
            } else if !taken.insert(point) {
                "two pieces on"
            } else {
                return Ok(());
            };
            Err(format!("`moves` has put {mistake} {point}"))
        })
    }

    fn tuning(&self) -> &impl Tuning<Pieces, R::Move> {
        self
    }
}

impl<R: GridRules, const MAY_REVERSE: bool> Tuning<Pieces, R::Move> for Level<R, MAY_REVERSE> {
    fn is_undirected(&self) -> bool {
        R::IS_UNDIRECTED
    }
}

impl<R: GridRules> Reversible for Level<R, true> {
    fn goals(&self, visit: impl FnMut(Pieces)) {
        R::goals(&self.floor, &self.pieces).into_iter().flatten().for_each(visit);
    }

    /// The rules name no move backwards, so each is looked up among the moves forwards.
    fn predecessors(&self, pieces: &Pieces, mut visit: impl FnMut(R::Move, Pieces)) {
        let after = || R::moves(&self.floor, pieces).into_iter().map(|(_, next)| next).collect();
        for previous in R::before(&self.floor, pieces).unwrap_or_else(after) {
            let mut moves = R::moves(&self.floor, &previous).into_iter();
            if let Some((step, _)) = moves.find(|(_, next)| next == pieces) {
                visit(step, previous);
            }
        }
    }
}
