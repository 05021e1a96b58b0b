//! Commuting moves, symmetry and forgetting, against plain search on random problems.

use proptest::prelude::{any, prop, proptest};
use state_search::laws::{self, Law};
use state_search::{
    AStar, IdaStar, Iddfs, Layer, Limits, NumberedMove, Outcome, PrunedBfs, SearchProblem,
    Shortcuts, Strategy, Tuning, explore,
};

/// Tokens on a ring of cells. A move takes one a step either way to a free cell, and they are
/// won when two lie on given cells.
#[derive(Debug, Clone)]
struct Ring {
    cells: u8,
    start: [u8; 4],
    goal: [u8; 2],
    is_numbered: bool,
    broken: Option<Law>,
}

impl Ring {
    fn after(&self, mut tokens: [u8; 4], number: u32) -> Option<[u8; 4]> {
        let (token, is_back) = (number as usize / 2, number % 2 == 1);
        let to = (tokens[token] + if is_back { self.cells - 1 } else { 1 }) % self.cells;
        let is_one_way = is_back && self.broken == Some(Law::Undirected);
        // The last two may pass each other, so that their symmetry comes into play.
        let is_blocked = tokens[..if token < 2 { 4 } else { 2 }].contains(&to);
        (!is_blocked && !is_one_way).then(|| (tokens[token] = to, tokens).1)
    }
}

impl SearchProblem for Ring {
    type State = [u8; 4];
    type Move = u32;

    fn start(&self) -> [u8; 4] {
        self.start
    }

    fn is_goal(&self, tokens: &[u8; 4]) -> bool {
        tokens[..2] == self.goal
    }

    fn successors(&self, &tokens: &[u8; 4], _: Option<u32>, mut visit: impl FnMut(u32, [u8; 4])) {
        (0..8).for_each(|number| {
            self.after(tokens, number).into_iter().for_each(|it| visit(number, it));
        });
    }

    fn tuning(&self) -> &impl Tuning<[u8; 4], u32> {
        self
    }
}

impl Tuning<[u8; 4], u32> for Ring {
    fn candidates(
        &self,
        &tokens: &[u8; 4],
        _: Option<u32>,
        mut visit: impl FnMut(u32, [u8; 4], bool),
    ) -> bool {
        for number in 0..8 {
            let after = self.after(tokens, number);
            let is_legal = after.is_some() || self.broken == Some(Law::SameSuccessors);
            visit(number, after.unwrap_or_default(), is_legal);
        }
        true
    }

    fn symmetry_key(&self, &[a, b, c, d]: &[u8; 4]) -> Option<[u8; 4]> {
        let is_broken = self.broken == Some(Law::Symmetry);
        Some(if is_broken { [a.min(b), a.max(b), c, d] } else { [a, b, c.min(d), c.max(d)] })
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn numbered_moves(&self, &tokens: &[u8; 4], _: Option<u32>) -> Option<u64> {
        self.is_numbered
            .then(|| (0..8).filter_map(|it| self.after(tokens, it).map(|_| 1 << it)).sum())
    }

    fn numbered_move(&self, &tokens: &[u8; 4], number: u32) -> Option<NumberedMove<u32, [u8; 4]>> {
        let mut state = self.after(tokens, number)?;
        if self.broken == Some(Law::CommutingMoves) {
            state.swap(2, 3);
        }
        Some(NumberedMove::new(number, state, !(0b11 << (number & 6))))
    }
}

proptest! {
    #![proptest_config(crate::random_graphs::seeded(100))]

    #[test]
    fn no_shortcut_changes_a_length_or_a_count(
        cells in 5..24_u8,
        start in prop::sample::subsequence(vec![0, 1, 2, 3, 4], 4),
        goal in any::<[u8; 2]>(),
        is_numbered in any::<bool>(),
    ) {
        let (start, goal) = ([start[2], start[0], start[3], start[1]], goal.map(|it| it % cells));
        let ring = Ring { cells, start, goal, is_numbered, broken: None };
        laws::check(&ring, 200).unwrap();
        let next = |&tokens: &[u8; 4]| Vec::from_iter((0..8).filter_map(|it| ring.after(tokens, it)));
        let path = pathfinding::prelude::bfs(&start, next, |it| ring.is_goal(it));
        for choice in 0..8 {
            let mut shortcuts = Shortcuts::default();
            [shortcuts.commuting, shortcuts.symmetry, shortcuts.frontier_search] = [1, 2, 4].map(|it| choice & it != 0);
            let outcome = PrunedBfs::new().with_shortcuts(shortcuts).search(&ring, &Limits::new()).outcome;
            assert_eq!(outcome.length(), path.as_ref().map(|path| path.len() - 1));
            let end = outcome.moves().map(|it| it.iter().fold(start, |at, &it| ring.after(at, it).unwrap()));
            assert!(end.is_none_or(|end| ring.is_goal(&end)));
        }
        let states = pathfinding::prelude::bfs_reach(start, next).count();
        assert_eq!(explore(&ring, &Limits::new()).states(), states as u64);
    }
}

#[test]
fn each_shortcut_saves_what_it_should() {
    let stats = |is_numbered, turn_on: fn(&mut Shortcuts)| {
        let mut shortcuts = Shortcuts::default();
        [shortcuts.commuting, shortcuts.symmetry, shortcuts.frontier_search] = [false; 3];
        turn_on(&mut shortcuts);
        let ring = Ring { cells: 30, start: [0, 1, 2, 3], goal: [5, 5], is_numbered, broken: None };
        PrunedBfs::new().with_shortcuts(shortcuts).search(&ring, &Limits::new()).stats
    };
    let (plain, sleeping) = (stats(true, |_| {}), stats(true, |it| it.commuting = true));
    assert!(sleeping.expanded == plain.expanded && sleeping.generated * 2 < plain.generated);
    assert!(stats(false, |it| it.symmetry = true).expanded * 3 < plain.expanded * 2);
    assert!(stats(false, |it| it.frontier_search = true).stored * 2 < plain.stored);
}

#[test]
fn each_broken_shortcut_is_named() {
    for law in [Law::Symmetry, Law::Undirected, Law::CommutingMoves, Law::SameSuccessors] {
        let ring = Ring {
            cells: 6,
            start: [0, 1, 2, 3],
            goal: [5, 0],
            is_numbered: true,
            broken: Some(law),
        };
        assert_eq!(laws::check(&ring, 500).unwrap_err().law, law);
    }
}

/// A ring with lazy successors, which come in the wrong order if it `is_reversed`.
struct Lazy {
    ring: Ring,
    is_reversed: bool,
    /// How many too many their `len` counts.
    excess: usize,
}

struct Miscounted<I> {
    items: I,
    excess: usize,
}

impl<I: ExactSizeIterator> Iterator for Miscounted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.items.next()
    }
}

impl<I: ExactSizeIterator + DoubleEndedIterator> DoubleEndedIterator for Miscounted<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.items.next_back()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Miscounted<I> {
    fn len(&self) -> usize {
        self.items.len() + self.excess
    }
}

impl SearchProblem for Lazy {
    type State = [u8; 4];
    type Move = u32;

    fn start(&self) -> [u8; 4] {
        self.ring.start
    }

    fn is_goal(&self, tokens: &[u8; 4]) -> bool {
        self.ring.is_goal(tokens)
    }

    fn successors(&self, tokens: &[u8; 4], last: Option<u32>, visit: impl FnMut(u32, [u8; 4])) {
        self.ring.successors(tokens, last, visit);
    }

    fn tuning(&self) -> &impl Tuning<[u8; 4], u32> {
        self
    }
}

impl Tuning<[u8; 4], u32> for Lazy {
    fn lazy_successors(
        &self,
        tokens: &[u8; 4],
        last: Option<u32>,
    ) -> Option<impl ExactSizeIterator<Item = (u32, [u8; 4])> + DoubleEndedIterator> {
        let mut all = Vec::new();
        self.successors(tokens, last, |number, next| all.push((number, next)));
        if self.is_reversed {
            all.reverse();
        }
        Some(Miscounted { items: all.into_iter(), excess: self.excess })
    }
}

#[test]
fn lazy_successors_change_no_move_and_no_count() {
    fn results<P: SearchProblem<Move = u32>>(problem: &P) -> Vec<(Outcome<u32>, Vec<Layer>)> {
        let strategies: [&mut dyn Strategy<P>; 3] =
            [&mut AStar::new(), &mut Iddfs::new(), &mut IdaStar::new()];
        let reports = strategies.map(|strategy| strategy.search(problem, &Limits::new()));
        reports.into_iter().map(|report| (report.outcome, report.stats.layers)).collect()
    }
    for goal in [[0, 1], [5, 0], [4, 5], [6, 2], [5, 5]] {
        let ring = Ring { cells: 7, start: [0, 1, 2, 3], goal, is_numbered: false, broken: None };
        let buffered = results(&ring);
        let mut lazy = Lazy { ring, is_reversed: false, excess: 0 };
        assert_eq!(results(&lazy), buffered);
        laws::check(&lazy, 200).unwrap();
        for fault in [(true, 0), (false, 1)] {
            (lazy.is_reversed, lazy.excess) = fault;
            assert_eq!(laws::check(&lazy, 200).unwrap_err().law, Law::SameSuccessors);
        }
    }
}
