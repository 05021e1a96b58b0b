//! BFS, bidirectional BFS and IDDFS as a textbook has them, on the public API alone. The tests use
//! them as oracles, and the benchmarks to show what the tuned ones gain.
//!
//! `cargo run -p state-search --example textbook` counts from 1 to 100 by adding 1 and doubling.

#![expect(clippy::print_stdout, reason = "printing is its job")]

mod bfs;
mod bidirectional;
mod iddfs;

use state_search::{Limits, Reversible, SearchProblem, Strategy, from_fn};

struct CountTo(u32);

impl SearchProblem for CountTo {
    type State = u32;
    type Move = &'static str;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.0
    }

    fn successors(
        &self,
        number: &u32,
        _: Option<Self::Move>,
        mut visit: impl FnMut(Self::Move, u32),
    ) {
        visit("+1", number + 1);
        visit("×2", number * 2);
    }
}

impl Reversible for CountTo {
    fn goals(&self, mut visit: impl FnMut(u32)) {
        visit(self.0);
    }

    fn predecessors(&self, &number: &u32, mut visit: impl FnMut(Self::Move, u32)) {
        if number > 1 {
            visit("+1", number - 1);
        }
        if number % 2 == 0 {
            visit("×2", number / 2);
        }
    }
}

fn main() {
    show("bfs", from_fn(bfs::bfs));
    show("bidirectional", from_fn(bidirectional::bidirectional));
    show("iddfs", from_fn(iddfs::iddfs));
}

fn show(name: &str, mut strategy: impl Strategy<CountTo>) {
    let report = strategy.search(&CountTo(100), &Limits::new());
    println!("{name}: {:?} after {} expansions", report.outcome, report.stats.expanded);
}
