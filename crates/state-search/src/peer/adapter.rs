//! Meters a `pathfinding` search through the closures that it calls.
//!
//! It cannot be interrupted, so once a limit is hit every state is a goal with no neighbours.

use std::cell::{Cell, RefCell};

use super::node::{Node, Note, alive};
use crate::memory::Account;
use crate::walk::MAX_BOUND;
use crate::{Halt, Limits, Meter, Outcome, Report, SearchProblem, Side, StopReason};

/// The peer knows no dead ends, so they get a bound that puts them after everything else.
const DEAD_END: u32 = MAX_BOUND + 1;

/// The order in which a search expands states, from which its layers are worked out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Layers,
    BestFirst,
    /// Each iteration begins at the start, and goes one move deeper.
    Depths,
    /// Each iteration begins at the start, and goes up to the least f that the last cut off.
    Bounds,
}

/// Why the peer is being wound down.
#[derive(Clone, Copy)]
enum End {
    Halted(Halt),
    OnlyDeadEnds,
}

impl<T: Into<Halt>> From<T> for End {
    fn from(halt: T) -> Self {
        Self::Halted(halt.into())
    }
}

type Noted<P> = (<P as SearchProblem>::State, Note<<P as SearchProblem>::Move>);

/// One of the peer's searches, from a start to the nodes of a solution. Behind `dyn` it is optimised
/// once, where a pointer to the closure would have it optimised twice.
type Search<'a, P> = &'a dyn Fn(&Adapter<P>, Node<P>) -> Option<Vec<Node<P>>>;

pub(super) struct Adapter<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    end: Cell<Option<End>>,
    generated: Cell<u64>,
    /// Neighbours not yet handed over. Their iterators nest, so one stack serves them all.
    pending: RefCell<Vec<Noted<P>>>,
    /// The note of the neighbour handed over last.
    newest_note: Cell<Note<P::Move>>,
    ledger: RefCell<Ledger<'a>>,
}

impl<P: SearchProblem> Adapter<'_, P> {
    #[inline(never)]
    pub(super) fn run(
        problem: &P,
        limits: &Limits,
        order: Order,
        search: Search<P>,
    ) -> Report<P::Move> {
        if matches!(order, Order::BestFirst | Order::Bounds) && crate::costs::has_costs(problem) {
            return Outcome::CannotHonourCosts.into();
        }
        let memory = Account::new(limits, 0);
        let start = Node::new(problem.start(), Note::ROOT);
        let adapter = Adapter {
            problem,
            end: Cell::new(None),
            generated: Cell::new(0),
            pending: RefCell::default(),
            newest_note: Cell::new(Note::ROOT),
            ledger: RefCell::new(Ledger::new(Meter::new(limits, &memory), order)),
        };
        let path = search(&adapter, start);
        let mut meter = adapter.ledger.into_inner().meter;
        meter.generated = adapter.generated.get();
        meter.finish(match adapter.end.get() {
            Some(End::Halted(halt)) => Err(halt),
            Some(End::OnlyDeadEnds) => Ok(Outcome::Unsolvable),
            None => Ok(Outcome::of_shortest(path.map(|path| moves_along(problem, &path)))),
        })
    }

    pub(super) fn goals(&self, states: Vec<P::State>) -> Vec<Node<P>> {
        self.ledger.borrow_mut().not_theirs += states.len();
        states.into_iter().map(|goal| Node::new(goal, Note::ROOT)).collect()
    }

    #[inline]
    pub(super) fn ends_at(&self, node: &Node<P>) -> bool {
        self.end.get().is_some() || self.problem.is_goal(&node.state)
    }

    /// The lower bound. The peer's A* asks for it as soon as it has a shorter path to a node.
    #[inline]
    pub(super) fn bound(&self, node: &Node<P>) -> u32 {
        let h = self.problem.lower_bound(&node.state).map_or(DEAD_END, |h| h.min(MAX_BOUND));
        let ledger = &mut *self.ledger.borrow_mut();
        let path = if ledger.order == Order::BestFirst { &self.newest_note } else { &node.note };
        let note = Note { h, ..path.get() };
        node.note.set(note);
        if ledger.layer.is_none_or(|(_, limit)| note.g + h > limit) {
            ledger.next_limit = ledger.next_limit.min(note.g + h);
        }
        h
    }

    #[inline]
    pub(super) fn successors(&self, node: &Node<P>) -> Neighbours<'_, P> {
        self.neighbours(Side::Forward, node, |list, note| {
            self.problem.successors(&node.state, node.note.get().last, |step, next| {
                list.push((next, Note { last: Some(step), ..note }));
            });
        })
    }

    /// `list` is given the note for a neighbour.
    #[inline]
    pub(super) fn neighbours(
        &self,
        side: Side,
        node: &Node<P>,
        list: impl FnOnce(&mut Vec<Noted<P>>, Note<P::Move>),
    ) -> Neighbours<'_, P> {
        let mut pending = self.pending.borrow_mut();
        let floor = pending.len();
        if self.end.get().is_none() {
            let mut ledger = self.ledger.borrow_mut();
            ledger.meter.generated = self.generated.get();
            self.end.set(ledger.expand(side, self.problem, node).err());
        }
        if self.end.get().is_none() {
            list(&mut pending, Note { g: node.note.get().g + 1, ..Note::ROOT });
            pending[floor..].reverse();
        }
        let Self { pending, generated, newest_note, .. } = self;
        Neighbours { pending, generated, newest_note, floor }
    }
}

#[inline(never)]
fn moves_along<P: SearchProblem>(problem: &P, path: &[Node<P>]) -> Vec<P::Move> {
    let step_between = |pair: &[Node<P>]| {
        let mut found = None;
        problem.successors(&pair[0].state, None, |step, next| {
            found = found.or((next == pair[1].state).then_some(step));
        });
        found
    };
    path.windows(2).filter_map(step_between).collect()
}

pub(super) struct Neighbours<'a, P: SearchProblem> {
    pending: &'a RefCell<Vec<Noted<P>>>,
    generated: &'a Cell<u64>,
    newest_note: &'a Cell<Note<P::Move>>,
    floor: usize,
}

impl<P: SearchProblem> Iterator for Neighbours<'_, P> {
    type Item = Node<P>;

    #[inline]
    fn next(&mut self) -> Option<Node<P>> {
        let mut pending = self.pending.borrow_mut();
        if pending.len() <= self.floor {
            return None;
        }
        let (state, note) = pending.pop()?;
        self.generated.set(self.generated.get() + 1);
        self.newest_note.set(note);
        Some(Node::new(state, note))
    }
}

/// Works out the peer's layers and memory from its expansions and the nodes that it holds.
struct Ledger<'a> {
    meter: Meter<'a>,
    order: Order,
    /// Nodes outside the peer's tables.
    not_theirs: usize,
    /// The side and the depth or limit of the current layer.
    layer: Option<(Side, u32)>,
    layers_begun: u32,
    next_limit: u32,
    slots: usize,
}

impl<'a> Ledger<'a> {
    fn new(meter: Meter<'a>, order: Order) -> Self {
        let (not_theirs, next_limit) = (alive(), u32::MAX);
        Self { meter, order, not_theirs, layer: None, layers_begun: 0, next_limit, slots: 0 }
    }

    #[inline]
    fn expand<P: SearchProblem>(
        &mut self,
        side: Side,
        problem: &P,
        node: &Node<P>,
    ) -> Result<(), End> {
        let held = alive().saturating_sub(self.not_theirs).max(1);
        self.meter.hold(held);
        self.meter.charge_heap(problem, &node.state, || held)?;
        if held > self.slots / 4 * 3 && held * 8 + 64 > self.slots * 7 {
            self.pay_for_table::<Node<P>>(held)?;
        }
        let Note { g, h, .. } = node.note.get();
        let new_layer = match self.order {
            Order::Layers => (self.layer != Some((side, g))).then_some(g),
            Order::BestFirst => self.layer.is_none_or(|(_, f)| g + h > f).then_some(g + h),
            Order::Depths => (g == 0).then_some(self.layers_begun),
            Order::Bounds => (g == 0).then(|| std::mem::replace(&mut self.next_limit, u32::MAX)),
        };
        if let Some(depth) = new_layer {
            if depth >= DEAD_END {
                return Err(End::OnlyDeadEnds);
            }
            (self.layer, self.layers_begun) = (Some((side, depth)), self.layers_begun + 1);
            self.meter.prove(if self.order == Order::Layers {
                self.layers_begun
            } else {
                depth
            })?;
            self.meter.begin_layer(side, depth)?;
        }
        Ok(self.meter.expand_on(side, problem, &node.state, g)?)
    }

    /// The peer's `IndexMap` doubles when it is 7/8 full. It has an index and a control byte for
    /// each slot, and a hash and a parent beside each node `N`; A* adds a cost and a heap entry.
    /// The block is tried out first, since the peer aborts if the system refuses it.
    #[cold]
    #[inline(never)]
    fn pay_for_table<N>(&mut self, held: usize) -> Result<(), StopReason> {
        let entry = match self.order {
            Order::BestFirst => size_of::<(u64, N, usize, u32)>() + size_of::<(u32, u32, usize)>(),
            _ => size_of::<(u64, N, usize)>(),
        };
        let bytes = |slots: usize| slots * 9 + slots / 8 * 7 * entry;
        let slots = (self.slots * 2).max(held.next_power_of_two());
        let memory = self.meter.memory;
        memory.allocate(bytes(slots), || Vec::<u8>::new().try_reserve_exact(bytes(slots)))?;
        memory.release(bytes(self.slots));
        self.slots = slots;
        Ok(())
    }
}
