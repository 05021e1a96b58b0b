//! Meters a `pathfinding` search through the closures that it calls.
//!
//! It cannot be interrupted, so once a limit is hit every state is a goal with no neighbours.

use std::cell::{Cell, RefCell};

use super::held::{Held, alive};
use crate::memory::Account;
use crate::meter::{Halt, Meter, Searched};
use crate::{Limits, Report, SearchProblem, Side, StopReason};

/// The order in which a search expands states, from which its depth is worked out.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Layers,
    BestFirst,
    /// Each iteration begins by expanding the start, with a limit at least one higher.
    Iterations {
        first_limit: u32,
    },
}

pub(super) struct Watch<'a, P: SearchProblem> {
    problem: &'a P,
    halt: Cell<Option<Halt>>,
    generated: Cell<u64>,
    /// Neighbours not yet handed over. Their iterators nest, so one stack serves them all.
    pending: RefCell<Vec<P::State>>,
    ledger: RefCell<Ledger<'a, P::State>>,
}

impl<P: SearchProblem> Watch<'_, P> {
    pub(super) fn run(
        problem: &P,
        limits: &Limits,
        order: Order,
        search: impl FnOnce(&Watch<P>, Held<P::State>) -> Option<Vec<Held<P::State>>>,
    ) -> Report<P::Move> {
        let memory = Account::new(limits, 0);
        let start = Held::new(problem.start());
        let watch = Watch {
            problem,
            halt: Cell::new(None),
            generated: Cell::new(0),
            pending: RefCell::default(),
            ledger: RefCell::new(Ledger::new(Meter::new(limits, &memory), order, problem.start())),
        };
        let path = search(&watch, start);
        let mut meter = watch.ledger.into_inner().meter;
        meter.generated = watch.generated.get();
        let searched = match (watch.halt.get(), path) {
            (Some(halt), _) => Err(halt),
            (None, None) => Ok(None),
            (None, Some(path)) => moves_along(problem, &path, &mut meter),
        };
        meter.finish(searched)
    }

    pub(super) fn note_goals(&self, goals: usize) {
        let mut ledger = self.ledger.borrow_mut();
        ledger.not_theirs += goals;
        ledger.waves[Side::Backward as usize].found = goals;
    }

    #[inline]
    pub(super) fn ends_at(&self, state: &P::State) -> bool {
        self.halt.get().is_some() || self.problem.is_goal(state)
    }

    #[inline]
    pub(super) fn successors(&self, state: &P::State) -> Neighbours<'_, P::State> {
        self.neighbours(Side::Forward, state, |list| {
            self.problem.successors(state, None, |_, next| list.push(next));
        })
    }

    #[inline]
    pub(super) fn neighbours(
        &self,
        side: Side,
        state: &P::State,
        list: impl FnOnce(&mut Vec<P::State>),
    ) -> Neighbours<'_, P::State> {
        let mut pending = self.pending.borrow_mut();
        let floor = pending.len();
        if self.halt.get().is_none() {
            let mut ledger = self.ledger.borrow_mut();
            ledger.meter.generated = self.generated.get();
            self.halt.set(ledger.expand(side, state).err());
        }
        if self.halt.get().is_none() {
            list(&mut pending);
            pending[floor..].reverse();
        }
        Neighbours { pending: &self.pending, generated: &self.generated, floor }
    }
}

fn moves_along<P: SearchProblem>(
    problem: &P,
    path: &[Held<P::State>],
    meter: &mut Meter,
) -> Searched<P::Move> {
    meter.prove(path.len() as u32 - 1)?;
    let step_between = |pair: &[Held<P::State>]| {
        let mut found = None;
        problem.successors(&pair[0], None, |step, next| {
            found = found.or((next == *pair[1]).then_some(step));
        });
        found
    };
    Ok(Some(path.windows(2).filter_map(step_between).collect()))
}

pub(super) struct Neighbours<'a, S> {
    pending: &'a RefCell<Vec<S>>,
    generated: &'a Cell<u64>,
    floor: usize,
}

impl<S> Iterator for Neighbours<'_, S> {
    type Item = Held<S>;

    #[inline]
    fn next(&mut self) -> Option<Held<S>> {
        let mut pending = self.pending.borrow_mut();
        if pending.len() <= self.floor {
            return None;
        }
        self.generated.set(self.generated.get() + 1);
        pending.pop().map(Held::new)
    }
}

/// Works out the peer's depth and memory from its expansions and the states that it holds.
struct Ledger<'a, S> {
    meter: Meter<'a>,
    order: Order,
    start: S,
    /// `Held` values outside the peer's tables.
    not_theirs: usize,
    waves: [WaveCount; 2],
    last_side: Side,
    layers_begun: u32,
    slots: usize,
}

/// One side of a breadth-first search.
#[derive(Clone, Copy, Default)]
struct WaveCount {
    found: usize,
    expanded: usize,
    layer_end: usize,
    depth: u32,
}

impl<'a, S: Eq> Ledger<'a, S> {
    fn new(meter: Meter<'a>, order: Order, start: S) -> Self {
        Self {
            meter,
            order,
            start,
            not_theirs: alive(),
            waves: Default::default(),
            last_side: Side::Forward,
            layers_begun: 0,
            slots: 0,
        }
    }

    #[inline]
    fn expand(&mut self, side: Side, state: &S) -> Result<(), Halt> {
        let held = alive().saturating_sub(self.not_theirs).max(1);
        self.meter.hold(held);
        if held > self.slots / 4 * 3 && held * 8 + 64 > self.slots * 7 {
            self.pay_for_table(held)?;
        }
        match self.order {
            Order::Layers => self.count_in_layer(side, held)?,
            Order::Iterations { first_limit } if *state == self.start => {
                let limit = first_limit + self.layers_begun;
                self.layers_begun += 1;
                self.meter.prove(limit)?;
                self.meter.begin_layer(side, limit)?;
            }
            Order::Iterations { .. } | Order::BestFirst => {}
        }
        Ok(self.meter.expand()?)
    }

    #[inline]
    fn count_in_layer(&mut self, side: Side, held: usize) -> Result<(), Halt> {
        let last = std::mem::replace(&mut self.last_side, side) as usize;
        self.waves[last].found = held - self.waves[1 - last].found;
        let wave = &mut self.waves[side as usize];
        if wave.expanded == wave.layer_end {
            self.layers_begun += 1;
            self.meter.prove(self.layers_begun)?;
            self.meter.begin_layer(side, wave.depth)?;
            wave.layer_end = wave.found;
            wave.depth += 1;
        }
        wave.expanded += 1;
        Ok(())
    }

    /// The peer's `IndexMap` doubles when it is 7/8 full. It has an index and a control byte for
    /// each slot, and a hash and a parent beside each state; A* adds a cost and a heap entry.
    /// The block is tried out first, since the peer aborts if the system refuses it.
    #[cold]
    fn pay_for_table(&mut self, held: usize) -> Result<(), StopReason> {
        let entry = match self.order {
            Order::BestFirst => size_of::<(u64, S, usize, u32)>() + size_of::<(u32, u32, usize)>(),
            _ => size_of::<(u64, S, usize)>(),
        };
        let bytes = |slots: usize| slots * 9 + slots / 8 * 7 * entry;
        let slots = (self.slots * 2).max(held.next_power_of_two());
        let memory = self.meter.memory;
        let growth = bytes(slots) - bytes(self.slots);
        let old_index = self.slots * 9;
        memory.allocate(growth + old_index, || Vec::<u8>::new().try_reserve_exact(bytes(slots)))?;
        memory.release(old_index);
        self.slots = slots;
        Ok(())
    }
}
