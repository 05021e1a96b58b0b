//! One deliberately broken problem for each law.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use state_search::laws::{Law, check, check_reversible};
use state_search::{Reversible, SearchProblem, Tuning};

/// Counts to 9 in steps of 1 and 2, and breaks the given law, if any.
struct Counting {
    broken: Option<Law>,
    calls: Cell<u32>,
}

/// Equality sees only `sum`.
#[derive(Debug, Clone)]
struct Count {
    sum: u32,
    hashed: u32,
    hidden: u32,
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

impl Eq for Count {}

impl Hash for Count {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.sum, self.hashed).hash(hasher);
    }
}

fn count(sum: u32) -> Count {
    Count { sum, hashed: 0, hidden: 0 }
}

impl Counting {
    fn new(broken: Option<Law>) -> Self {
        Self { broken, calls: Cell::new(0) }
    }

    fn breaks(&self, law: Law) -> bool {
        self.broken == Some(law)
    }
}

impl SearchProblem for Counting {
    type State = Count;
    type Move = u32;

    fn start(&self) -> Count {
        count(0)
    }

    fn is_goal(&self, state: &Count) -> bool {
        state.sum == 9
    }

    fn successors(&self, state: &Count, last: Option<u32>, mut visit: impl FnMut(u32, Count)) {
        let is_odd_call = self.calls.replace(self.calls.get() + 1) % 2 == 1;
        let steps = if self.breaks(Law::Determinism) && is_odd_call { [2, 1] } else { [1, 2] };
        for step in steps.into_iter().filter(|step| state.sum + step <= 9) {
            let is_skipped = self.breaks(Law::RedundantMoves) && last == Some(2) && step == 2;
            if !is_skipped && state.hidden != step {
                let hashed = if self.breaks(Law::EqAndHash) { step } else { 0 };
                let hidden = if self.breaks(Law::EqualStatesAlike) { step } else { 0 };
                visit(step, Count { sum: state.sum + step, hashed, hidden });
            }
        }
    }

    fn lower_bound(&self, state: &Count) -> Option<u32> {
        let left = 9 - state.sum;
        Some(if self.breaks(Law::LowerBound) { left } else { left.div_ceil(2) })
    }

    fn tuning(&self) -> &impl Tuning<Count, u32> {
        self
    }
}

impl Tuning<Count, u32> for Counting {
    /// A greater sum is the better.
    fn dominance_masks(&self, state: &Count, mut visit: impl FnMut(u32)) {
        let smaller_sums = (1 << state.sum) - 1;
        visit(if self.breaks(Law::Dominance) { !smaller_sums } else { smaller_sums });
    }

    fn index_bound(&self) -> Option<usize> {
        Some(10)
    }

    fn index(&self, state: &Count) -> usize {
        state.sum as usize % if self.breaks(Law::DenseIndex) { 7 } else { 10 }
    }
}

impl Reversible for Counting {
    fn goals(&self, mut visit: impl FnMut(Count)) {
        if !self.breaks(Law::Goals) {
            visit(count(9));
        }
    }

    fn lower_bound_from_start(&self, state: &Count) -> Option<u32> {
        Some(if self.breaks(Law::BoundFromStart) { state.sum } else { state.sum.div_ceil(2) })
    }

    fn predecessors(&self, state: &Count, mut visit: impl FnMut(u32, Count)) {
        let longest = match self.broken {
            Some(Law::TruePredecessors) => 3,
            Some(Law::EnoughPredecessors) => 1,
            _ => 2,
        };
        (1..=longest.min(state.sum)).for_each(|step| visit(step, count(state.sum - step)));
    }
}

#[test]
fn a_lawful_problem_passes() {
    check_reversible(&Counting::new(None), 100).unwrap();
}

#[test]
fn each_broken_law_is_named() {
    for law in [
        Law::Determinism,
        Law::EqAndHash,
        Law::EqualStatesAlike,
        Law::RedundantMoves,
        Law::LowerBound,
        Law::DenseIndex,
        Law::Goals,
        Law::TruePredecessors,
        Law::EnoughPredecessors,
        Law::Dominance,
        Law::BoundFromStart,
    ] {
        assert_eq!(check_reversible(&Counting::new(Some(law)), 100).unwrap_err().law, law);
    }
}

#[test]
fn a_violation_shows_the_state_and_the_way_there() {
    let violation = check(&Counting::new(Some(Law::LowerBound)), 100).unwrap_err();
    assert_eq!(
        violation.to_string(),
        "broken law: the lower bound is never above the true distance\n  \
         state: Count { sum: 7, hashed: 0, hidden: 0 }\n  \
         reached by: [1, 2, 2, 2]\n  \
         its bound is 2, but a goal is 1 move away"
    );
}

/// From each number, a jump of up to a thousand either way. It calls its moves undirected.
struct Jumps {
    goes_back: bool,
    calls: Cell<u32>,
}

impl SearchProblem for Jumps {
    type State = i32;
    type Move = i32;

    fn start(&self) -> i32 {
        0
    }

    fn is_goal(&self, &number: &i32) -> bool {
        number == 1
    }

    fn successors(&self, number: &i32, _: Option<i32>, mut visit: impl FnMut(i32, i32)) {
        self.calls.update(|calls| calls + 1);
        let back = (-1000..0).filter(|_| self.goes_back);
        (1..=1000).chain(back).for_each(|jump| visit(jump, number + jump));
    }

    fn tuning(&self) -> &impl Tuning<i32, i32> {
        self
    }
}

impl Tuning<i32, i32> for Jumps {
    fn is_undirected(&self) -> bool {
        true
    }
}

#[test]
fn with_thousands_of_moves_only_some_neighbours_are_expanded_and_a_fault_is_still_found() {
    let jumps = |goes_back| Jumps { goes_back, calls: Cell::new(0) };
    assert_eq!(check(&jumps(false), 5).unwrap_err().law, Law::Undirected);
    let sound = jumps(true);
    check(&sound, 5).unwrap();
    assert!(sound.calls.get() < 200, "{:?}", sound.calls);
}
