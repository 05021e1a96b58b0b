//! What a problem may tell the strategies to make them faster.

/// What makes searches of a problem faster, and changes no answer. `S` is the problem's state and
/// `M` its move. Every method is optional, and [`laws::check`](crate::laws::check) tests every law.
///
/// A problem implements this, and returns itself from [`tuning`](crate::SearchProblem::tuning):
///
/// ```
/// use state_search::{Bfs, Limits, SearchProblem, Strategy, Tuning};
///
/// struct Clock;
///
/// impl SearchProblem for Clock {
///     type State = u8;
///     type Move = ();
///
///     fn start(&self) -> u8 { 0 }
///     fn is_goal(&self, &hour: &u8) -> bool { hour == 1 }
///     fn successors(&self, &hour: &u8, _: Option<()>, mut visit: impl FnMut((), u8)) {
///         visit((), (hour + 5) % 12);
///     }
///     fn tuning(&self) -> &impl Tuning<u8, ()> { self }
/// }
///
/// impl Tuning<u8, ()> for Clock {
///     fn index_bound(&self) -> Option<usize> { Some(12) }
///     fn index(&self, &hour: &u8) -> usize { hour.into() }
/// }
///
/// assert_eq!(Bfs::new().search(&Clock, &Limits::new()).cost, Some(5));
/// ```
pub trait Tuning<S, M> {
    /// As [`successors`](crate::SearchProblem::successors), but it may also offer moves that are not among them,
    /// with `false`. Where it is a coin toss whether a move is legal, this spares a breadth-first search a branch that the
    /// processor would often mispredict.
    ///
    /// It returns whether the problem has candidates.
    ///
    /// **Law:** those offered with `true` are the successors, in order.
    #[inline(always)]
    fn candidates(&self, _state: &S, _last: Option<M>, _visit: impl FnMut(M, S, bool)) -> bool {
        false
    }

    /// The [`successors`](crate::SearchProblem::successors) as an iterator, for a problem that knows their number
    /// before it makes them. A search then takes each as it is made, with no buffer
    /// between. That matters where a move takes only a few nanoseconds.
    ///
    /// **Law:** they are the successors, in order, and `len` is exact.
    #[inline(always)]
    fn lazy_successors(
        &self,
        _state: &S,
        _last: Option<M>,
    ) -> Option<impl ExactSizeIterator<Item = (M, S)> + DoubleEndedIterator> {
        None::<std::iter::Empty<_>>
    }

    /// The bound on [`index`](Self::index), for a problem that numbers its states. Breadth-first
    /// searches then remember a state in one bit, as soon as that beats a hash table.
    fn index_bound(&self) -> Option<usize> {
        None
    }

    /// The number of `state`. Called only if there is an [`index_bound`](Self::index_bound).
    ///
    /// **Law:** distinct states get distinct indexes below the bound, predecessors included.
    fn index(&self, _state: &S) -> usize {
        0
    }

    /// One state that stands for `state` and all that are symmetric to it, such as the lesser of it
    /// and its mirror image. If the start has a key, [`PrunedBfs`](crate::PrunedBfs) expands only one
    /// state for each key. A key need not be a state that can be reached. A state with no key stands for itself.
    ///
    /// **Law:** a state and its key are both goals or neither, and their successors have the same
    /// keys.
    #[inline(always)]
    fn symmetry_key(&self, _state: &S) -> Option<S> {
        None
    }

    /// Whether every move can be undone. [`PrunedBfs`](crate::PrunedBfs) then forgets all but the last layers.
    ///
    /// **Law:** a state is among the successors of each of its successors.
    fn is_undirected(&self) -> bool {
        false
    }

    /// For a problem that can say which moves commute: give each move a number below 64, and return
    /// a bit for each of those that [`successors`](crate::SearchProblem::successors) has.
    /// [`PrunedBfs`](crate::PrunedBfs) then tries commuting moves in one order only, which spares most duplicates.
    ///
    /// **Law:** they are the same moves, and either all states have them or none.
    #[inline(always)]
    fn numbered_moves(&self, _state: &S, _last: Option<M>) -> Option<u64> {
        None
    }

    /// The move with this number, which is among the [`numbered_moves`](Self::numbered_moves).
    ///
    /// **Law:** see [`NumberedMove::commuting`].
    #[inline(always)]
    fn numbered_move(&self, _state: &S, _number: u32) -> Option<NumberedMove<M, S>> {
        None
    }

    /// For a problem in which some states are at least as good as others: calls `visit` with the
    /// same number of bit masks for every state. A state *dominates* another if each of its masks
    /// has all the bits of the other's. A* skips a state if it has expanded one that dominates it,
    /// and that it reached in no more moves.
    ///
    /// **Law:** a state is no further from a goal than any that it dominates.
    #[inline(always)]
    fn dominance_masks(&self, _state: &S, _visit: impl FnMut(u32)) {}
}

/// No tuning.
impl<S, M> Tuning<S, M> for () {}

/// See [`Tuning::numbered_move`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NumberedMove<M, S> {
    /// The move.
    pub step: M,
    /// Where it leads.
    pub state: S,
    /// A bit for each number that commutes with it. If such a move is legal both before and after
    /// this one, the two can be made in either order and lead to the same state.
    pub commuting: u64,
}

impl<M, S> NumberedMove<M, S> {
    /// From its fields.
    pub fn new(step: M, state: S, commuting: u64) -> Self {
        Self { step, state, commuting }
    }
}
