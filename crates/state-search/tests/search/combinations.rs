//! Random combinations of capabilities, wrappers and limits, through every strategy.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::{any, prop, proptest};
use state_search::laws::{self, Law};
use state_search::{
    Abstracted, Bfs, Limits, MemoryBudget, NumberedMove, Outcome, Reversible, SearchProblem,
    SeveralStarts, Strategy, Tuning, Watched, WithBound, explore,
};

use crate::graph::Graph;
use crate::random_graphs::seeded;
use crate::strategies::{self, Problem};

const SIDE: u8 = 5;

/// Three tokens, each on a line of its own with one wall. The last two are alike.
#[derive(Debug, Clone)]
struct Tokens {
    start: [u8; 3],
    goal: u8,
    /// No token passes from this cell to the next.
    wall: u8,
    has: Capabilities,
}

#[derive(Debug, Clone, Copy)]
struct Capabilities {
    skipping: bool,
    bound: bool,
    index: bool,
    undirected: bool,
    commuting: bool,
    heap: bool,
    keys: Keys,
}

#[derive(Debug, Clone, Copy)]
enum Keys {
    None,
    Sorted,
    /// A state that is sorted already has no key.
    WhereNeeded,
    /// Marked with a bit that no state of the game has, and that the index cannot take.
    Unreachable,
}

const MARK: u8 = 64;

impl Tokens {
    fn after(&self, tokens: [u8; 3], number: u32) -> Option<[u8; 3]> {
        let (token, is_back) = (number as usize / 2, number % 2 == 1);
        let mut next = tokens.map(|cell| cell % MARK);
        let from = next[token];
        next[token] = if is_back { from.checked_sub(1)? } else { from + 1 };
        (next[token] < SIDE && from.min(next[token]) != self.wall).then_some(next)
    }

    fn is_tried(&self, number: u32, last: Option<u32>) -> bool {
        !self.has.skipping || last != Some(number ^ 1)
    }

    fn shortest_from(&self, start: [u8; 3]) -> Option<usize> {
        let next = |&at: &[u8; 3]| Vec::from_iter((0..6).filter_map(|it| self.after(at, it)));
        Some(pathfinding::prelude::bfs(&start, next, |it| self.is_goal(it))?.len() - 1)
    }
}

impl SearchProblem for Tokens {
    type State = [u8; 3];
    type Move = u32;

    fn start(&self) -> [u8; 3] {
        self.start
    }

    fn is_goal(&self, tokens: &[u8; 3]) -> bool {
        tokens.iter().all(|cell| cell % MARK == self.goal)
    }

    fn successors(
        &self,
        &tokens: &[u8; 3],
        last: Option<u32>,
        mut visit: impl FnMut(u32, [u8; 3]),
    ) {
        for number in (0..6).filter(|&number| self.is_tried(number, last)) {
            if let Some(next) = self.after(tokens, number) {
                visit(number, next);
            }
        }
    }

    fn lower_bound(&self, tokens: &[u8; 3]) -> Option<u32> {
        Some(if self.has.bound { tokens[1].abs_diff(self.goal).into() } else { 0 })
    }

    fn heap_bytes(&self, tokens: &[u8; 3]) -> usize {
        if self.has.heap { 40 * usize::from(tokens[0]) } else { 0 }
    }

    fn tuning(&self) -> &impl Tuning<[u8; 3], u32> {
        self
    }
}

impl Tuning<[u8; 3], u32> for Tokens {
    fn index_bound(&self) -> Option<usize> {
        self.has.index.then_some(usize::from(SIDE).pow(3))
    }

    fn index(&self, tokens: &[u8; 3]) -> usize {
        tokens.iter().fold(0, |index, &cell| index * usize::from(SIDE) + usize::from(cell))
    }

    fn symmetry_key(&self, &[a, b, c]: &[u8; 3]) -> Option<[u8; 3]> {
        match self.has.keys {
            Keys::None => None,
            Keys::Sorted => Some([a, b.min(c), b.max(c)]),
            Keys::WhereNeeded => (b > c).then_some([a, c, b]),
            Keys::Unreachable => Some([a | MARK, b.min(c), b.max(c)]),
        }
    }

    fn is_undirected(&self) -> bool {
        self.has.undirected
    }

    fn numbered_moves(&self, &tokens: &[u8; 3], last: Option<u32>) -> Option<u64> {
        let is_legal = |&it: &u32| self.is_tried(it, last) && self.after(tokens, it).is_some();
        self.has.commuting.then(|| (0..6).filter(is_legal).map(|number| 1 << number).sum())
    }

    fn numbered_move(&self, &tokens: &[u8; 3], number: u32) -> Option<NumberedMove<u32, [u8; 3]>> {
        Some(NumberedMove::new(number, self.after(tokens, number)?, !(0b11 << (number & 6))))
    }
}

impl Reversible for Tokens {
    fn goals(&self, mut visit: impl FnMut([u8; 3])) {
        visit([self.goal; 3]);
    }

    fn predecessors(&self, tokens: &[u8; 3], mut visit: impl FnMut(u32, [u8; 3])) {
        self.successors(tokens, None, |number, previous| visit(number ^ 1, previous));
    }
}

/// Whatever `limits` cut short, no strategy says anything false.
fn check<P: Problem>(problem: &P, shortest: Option<usize>, limits: &Limits) {
    for (name, mut strategy) in strategies::complete().into_iter().chain(strategies::peers()) {
        if name.starts_with("peer id") && shortest.is_none_or(|length| length > 6) {
            continue; // They try every path.
        }
        let is_true = match strategy.search(problem, limits).outcome {
            Outcome::Solved(moves) => Some(moves.len()) == shortest,
            Outcome::Unsolvable => shortest.is_none(),
            Outcome::TooDeep => shortest.is_none_or(|it| Some(it as u32) > limits.max_moves),
            Outcome::Stopped { lower_bound, .. } => {
                (limits.max_nodes.is_some() || limits.memory.is_some())
                    && shortest.is_none_or(|length| lower_bound <= length as u64)
            }
            _ => false,
        };
        assert!(is_true, "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_combination_changes_an_answer(
        start in [0..SIDE, 0..SIDE, 0..SIDE],
        (goal, wall) in (0..SIDE, 0..3 * SIDE),
        [skipping, bound, index, undirected, commuting, heap, is_wrapped] in any::<[bool; 7]>(),
        keys in prop::sample::select(&[Keys::None, Keys::Sorted, Keys::WhereNeeded, Keys::Unreachable][..]),
        max_moves in prop::option::weighted(0.3, 0..9_u32),
        max_nodes in prop::option::weighted(0.2, 0..80_u64),
        memory in prop::option::weighted(0.2, 0..9000_usize),
    ) {
        let has = Capabilities { skipping, bound, index, undirected, commuting, heap, keys };
        let tokens = Tokens { start, goal, wall, has };
        let mut limits = Limits::new();
        (limits.max_moves, limits.max_nodes) = (max_moves, max_nodes);
        limits.memory = memory.map(MemoryBudget::new);
        laws::check_reversible(&tokens, 200).unwrap();
        let next = |&at: &[u8; 3]| Vec::from_iter((0..6).filter_map(|it| tokens.after(at, it)));
        let states = pathfinding::prelude::bfs_reach(start, next).count();
        assert_eq!(explore(&tokens, &Limits::new()).states(), states as u64);

        let shortest = tokens.shortest_from(start);
        if !is_wrapped {
            check(&tokens, shortest, &limits);
        } else {
            let first_token = move |&[first, ..]: &[u8; 3]| [first, goal, goal];
            let abstracted = Abstracted::new(tokens.clone(), tokens.clone(), first_token, &Limits::new());
            let halved = WithBound::new(abstracted.unwrap(), |it, at| Some(it.lower_bound(at)? / 2));
            let wrapped = Watched::new(halved, |_| {});
            check(&wrapped, shortest, &limits);
            let nearest = shortest.into_iter().chain(tokens.shortest_from([0; 3])).min();
            check(&SeveralStarts::new(wrapped, vec![start, [0; 3]]), nearest, &limits);
        }
        assert_eq!(limits.memory.map(|budget| budget.free()), memory);
    }
}

/// Only the nodes 1 and 2 have a key, though no goal can be reached from 1.
struct FalseKey(Graph);

impl SearchProblem for FalseKey {
    type State = usize;
    type Move = crate::graph::Edge;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(
        &self,
        node: &usize,
        _: Option<Self::Move>,
        visit: impl FnMut(Self::Move, usize),
    ) {
        self.0.successors(node, None, visit);
    }

    fn tuning(&self) -> &impl Tuning<usize, crate::graph::Edge> {
        self
    }
}

impl Tuning<usize, crate::graph::Edge> for FalseKey {
    fn symmetry_key(&self, node: &usize) -> Option<usize> {
        [1, 2].contains(node).then_some(1)
    }
}

#[test]
fn a_false_key_for_some_states_is_named() {
    let problem = FalseKey(Graph::new(6, &[(0, 1), (0, 2), (1, 3), (2, 4), (4, 5)], &[5]));
    assert_eq!(laws::check(&problem, 10).unwrap_err().law, Law::Symmetry);
    assert_eq!(Bfs::new().search(&problem, &Limits::new()).outcome.length(), Some(3));
}

#[test]
fn several_starts_are_watched_and_checked() {
    let expansions = AtomicU64::new(0);
    let watched = Watched::new(Graph::chain(5), |_| _ = expansions.fetch_add(1, Relaxed));
    let stats = Bfs::new().search(&SeveralStarts::new(watched, vec![2]), &Limits::new()).stats;
    assert_eq!(expansions.into_inner(), stats.expanded);

    let with_other_goal = Graph { goals: vec![2], ..Graph::chain(3) };
    let false_one = Abstracted::new(with_other_goal, Graph::chain(3), |&it| it, &Limits::new());
    let violation = laws::check(&SeveralStarts::new(false_one.unwrap(), vec![0]), 10).unwrap_err();
    assert_eq!(violation.law, Law::OwnChecks);
}
