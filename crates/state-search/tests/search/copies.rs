//! The files of the six algorithms, compiled unchanged outside their crate.

use proptest::prelude::proptest;
use state_search::{AStar, Bfs, Bidirectional, IdaStar, Iddfs, Limits, Mm, Report, Strategy};

use crate::graph::Graph;
use crate::random_graphs::{graphs, seeded};

#[path = "../../src"]
#[expect(dead_code, unreachable_pub, reason = "only a part of each file is used here")]
mod copy {
    pub(super) mod astar;
    pub(super) mod bfs;
    pub(super) mod bidirectional;
    pub(super) mod idastar;
    pub(super) mod iddfs;
    pub(super) mod mm;
}

fn run(
    mut strategy: impl Strategy<Graph>,
    graph: &Graph,
) -> Report<<Graph as state_search::SearchProblem>::Move> {
    strategy.search(graph, &Limits::new())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_copy_gives_the_report_of_its_original(graph in graphs()) {
        assert_eq!(run(copy::bfs::Bfs::new(), &graph), run(Bfs::new(), &graph));
        assert_eq!(run(copy::bidirectional::Bidirectional::new(), &graph), run(Bidirectional::new(), &graph));
        assert_eq!(run(copy::iddfs::Iddfs::new(), &graph), run(Iddfs::new(), &graph));
        assert_eq!(run(copy::astar::AStar::new(), &graph), run(AStar::new(), &graph));
        assert_eq!(run(copy::idastar::IdaStar::new(), &graph), run(IdaStar::new(), &graph));
        assert_eq!(run(copy::mm::Mm, &graph), run(Mm, &graph));
    }
}
