//! What the strategies ask of the engine.

use std::ops::Range;

use state_search::{NumberedMove, Reversible, SearchProblem, Tuning};

use super::bits::{Bits, ByteMap, Words};
use super::lanes::Lanes;
use super::{Engine, Step};

impl<W: Words, M: Step> SearchProblem for Engine<W, M> {
    type State = Bits<W>;
    type Move = M;

    fn start(&self) -> Bits<W> {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &Bits<W>) -> bool {
        self.goal.as_ref().is_some_and(|goal| !goal.any(|at| goal.word(at) & !state.word(at)))
    }

    /// Two moves of one piece in a row could have been one.
    #[inline(always)]
    fn successors(&self, state: &Bits<W>, last: Option<M>, mut visit: impl FnMut(M, Bits<W>)) {
        self.for_each_move(
            state,
            last,
            #[inline(always)]
            |from, to| {
                visit(self.step(from, to), moved(state, from, to));
            },
        );
    }

    /// Each piece that is not at its goal must move, and so must each in its way.
    #[inline]
    fn lower_bound(&self, state: &Bits<W>) -> Option<u32> {
        let mut must_move = self.goal.clone()?;
        must_move.update(|_, _| 0);
        state.for_each(|place| must_move.add(&self.places[place].must_move));
        Some(state.shared_with(&must_move))
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &Bits<W>) -> usize {
        state.0.heap_bytes()
    }

    #[inline(always)]
    fn cost(&self, state: &Bits<W>, _: M, next: &Bits<W>) -> Option<u64> {
        self.has_costs.then(|| self.cells_travelled(state, next))
    }

    fn cost_bound(&self, state: &Bits<W>) -> Option<u64> {
        self.lower_bound(state).map(u64::from)
    }

    fn tuning(&self) -> &impl Tuning<Bits<W>, M> {
        self
    }
}

impl<W: Words, M: Step> Tuning<Bits<W>, M> for Engine<W, M> {
    #[inline(always)]
    fn symmetry_key(&self, state: &Bits<W>) -> Option<Bits<W>> {
        let (mirror, mut key) = (self.mirror()?, state.clone());
        key.update(|word, at| if at == 0 { word.min(mirror.of(word)) } else { word });
        Some(key)
    }

    fn is_undirected(&self) -> bool {
        true
    }

    #[inline(always)]
    fn numbered_moves(&self, state: &Bits<W>, last: Option<M>) -> Option<u64> {
        let moves = self.lanes()?.moves(state.word(0));
        Some(moves & !last.map_or(0, |last| self.movers[usize::from(last.mover())].word(0)))
    }

    #[inline(always)]
    fn numbered_move(&self, state: &Bits<W>, number: u32) -> Option<NumberedMove<M, Bits<W>>> {
        let (lanes, to) = (self.lanes()?, number as usize);
        let from = lanes.origin(state.word(0), to);
        Some(NumberedMove::new(
            M::between(lanes.name(from), lanes.name(to)),
            moved(state, from, to),
            lanes.commuting(from, to),
        ))
    }
}

impl<W: Words, M: Step> Engine<W, M> {
    #[inline(never)]
    fn cells_travelled(&self, state: &Bits<W>, next: &Bits<W>) -> u64 {
        let (mut from, mut cells) = (0, 0);
        state.for_each(|place| from = if next.contains(place) { from } else { place });
        Room::in_state(self, state)
            .spread(from, |to, steps| cells = if next.contains(to) { steps } else { cells });
        cells.into()
    }
}

/// Where the goal leaves pieces free, there may be very many goal positions.
impl<W: Words, M: Step> Reversible for Engine<W, M> {
    fn goals(&self, mut visit: impl FnMut(Bits<W>)) {
        if let Some(goal) = &self.goal {
            self.place_in_every_way(&self.free, 0, goal.clone(), &mut visit);
        }
    }

    fn predecessors(&self, state: &Bits<W>, mut visit: impl FnMut(M, Bits<W>)) {
        self.for_each_move(state, None, |from, to| {
            visit(self.step(to, from), moved(state, from, to));
        });
    }
}

impl<W: Words, M: Step> Engine<W, M> {
    /// Adds `pieces` to `state`. They take placements from `first` on, so that no set comes twice.
    fn place_in_every_way(
        &self,
        pieces: &[Range<usize>],
        first: usize,
        state: Bits<W>,
        visit: &mut dyn FnMut(Bits<W>),
    ) {
        let [kind, others @ ..] = pieces else { return visit(state) };
        for place in kind.start.max(first)..kind.end {
            if state.shared_with(&self.places[place].overlapping) == 0 {
                let mut next = state.clone();
                next.flip_if(true, place);
                self.place_in_every_way(others, place + 1, next, visit);
            }
        }
    }

    /// For most types of engine, the compiler knows that there are none.
    #[inline(always)]
    fn lanes(&self) -> Option<&Lanes<M::Place>> {
        if W::IS_NARROW && M::HAS_LANES { self.lanes.as_ref() } else { None }
    }

    #[inline(always)]
    fn mirror(&self) -> Option<&ByteMap> {
        if W::IS_NARROW && !M::HAS_LANES { self.mirror.as_ref() } else { None }
    }

    #[inline(always)]
    fn step(&self, from: usize, to: usize) -> M {
        M::between(self.places[from].name, self.places[to].name)
    }

    /// Calls `visit` with the placements before and after each move.
    #[inline(always)]
    fn for_each_move(&self, state: &Bits<W>, last: Option<M>, mut visit: impl FnMut(usize, usize)) {
        if let Some((lanes, moves)) = self.lanes().zip(self.numbered_moves(state, last)) {
            Bits([moves]).for_each(|to| visit(lanes.origin(state.word(0), to), to));
        } else if const { W::IS_NARROW && !M::HAS_LANES } {
            self.spread_each_piece(state, last, visit);
        } else {
            self.spread_out_of_line(state, last, &mut visit);
        }
    }

    /// Wide states take long enough that a call for each move does not show, and so this is compiled
    /// once and not into every search.
    #[inline(never)]
    fn spread_out_of_line(
        &self,
        state: &Bits<W>,
        last: Option<M>,
        visit: &mut dyn FnMut(usize, usize),
    ) {
        self.spread_each_piece(state, last, visit);
    }

    #[inline(always)]
    fn spread_each_piece(
        &self,
        state: &Bits<W>,
        last: Option<M>,
        mut visit: impl FnMut(usize, usize),
    ) {
        let room = Room::in_state(self, state);
        let mut movable = room.movable(state);
        if let Some(last) = last {
            movable.update(|word, at| word & !self.movers[usize::from(last.mover())].word(at));
        }
        movable.for_each(
            #[inline(always)]
            |from| {
                room.spread(
                    from,
                    #[inline(always)]
                    |to, _| visit(from, to),
                );
            },
        );
    }
}

/// Where the pieces of a state leave room for each other.
struct Room<'a, W, M: Step> {
    engine: &'a Engine<W, M>,
    /// The placements that overlap one piece or more, and two or more.
    once: Bits<W>,
    twice: Bits<W>,
}

impl<'a, W: Words, M: Step> Room<'a, W, M> {
    #[inline(always)]
    fn in_state(engine: &'a Engine<W, M>, state: &Bits<W>) -> Self {
        let mut once = Bits::<W>::of(engine.places.len(), []);
        let mut twice = once.clone();
        state.for_each(
            #[inline(always)]
            |place| {
                let overlapping = &engine.places[place].overlapping;
                twice.update(|word, at| word | once.word(at) & overlapping.word(at));
                once.add(overlapping);
            },
        );
        Self { engine, once, twice }
    }

    #[inline(always)]
    fn nothing(&self) -> Bits<W> {
        Bits::of(self.engine.places.len(), [])
    }

    /// The pieces of `state` that can take a step.
    #[inline(always)]
    fn movable(&self, state: &Bits<W>) -> Bits<W> {
        let mut movable = self.nothing();
        if let Some(steps) = self.engine.steps.as_ref().filter(|_| W::IS_NARROW) {
            // The step leads to a placement that overlaps no piece, or only the one that takes it.
            let origins =
                steps.all.of(!self.once.word(0)) | steps.overlapping.of(!self.twice.word(0));
            movable.update(|_, at| state.word(at) & origins);
            return movable;
        }
        state.for_each(
            #[inline(always)]
            |from| {
                let adjacent = &self.engine.places[from].adjacent;
                movable.flip_if(state.any(|at| adjacent.word(at) & self.word_for(from, at)), from);
            },
        );
        movable
    }

    /// A word of the placements that overlap no piece but the one in `own`.
    #[inline(always)]
    fn word_for(&self, own: usize, at: usize) -> u64 {
        !(self.twice.word(at) | self.once.word(at) & !self.engine.places[own].overlapping.word(at))
    }

    /// Calls `visit` with each placement that the piece in `from` can get to, and the steps it takes.
    #[inline(always)]
    fn spread(&self, from: usize, mut visit: impl FnMut(usize, u32)) {
        let (mut unreached, mut beside) =
            (self.nothing(), self.engine.places[from].adjacent.clone());
        unreached.update(|_, at| self.word_for(from, at));
        unreached.flip_if(true, from);
        for steps in 1.. {
            beside.update(|word, at| word & unreached.word(at));
            if !beside.any(|at| beside.word(at)) {
                break;
            }
            unreached.update(|word, at| word ^ beside.word(at));
            std::mem::replace(&mut beside, self.nothing()).for_each(
                #[inline(always)]
                |to| {
                    beside.add(&self.engine.places[to].adjacent);
                    visit(to, steps);
                },
            );
        }
    }
}

#[inline(always)]
fn moved<W: Words>(state: &Bits<W>, from: usize, to: usize) -> Bits<W> {
    let mut next = state.clone();
    next.flip_if(true, from);
    next.flip_if(true, to);
    next
}
