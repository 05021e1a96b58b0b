//! A search that is not built in. It counts from 1 to 100, by adding 1 and by doubling.
#![expect(clippy::print_stdout, reason = "it is a program")]

mod fringe;

use state_search::parts::Workspace;
use state_search::{Limits, SearchProblem, Strategy};

struct Doubling;

impl SearchProblem for Doubling {
    type State = u32;
    type Move = &'static str;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == 100
    }

    fn successors(&self, n: &u32, _: Option<Self::Move>, mut visit: impl FnMut(Self::Move, u32)) {
        visit("add 1", n + 1);
        visit("double", n * 2);
    }
}

fn main() {
    let report = fringe::Fringe(Workspace::default()).search(&Doubling, &Limits::new());
    println!("{:?}", report.outcome);
}
