//! What a search says of its memory, against an allocator that counts. There is one test, since
//! the allocator counts the whole process.

use peak_alloc::PeakAlloc;
use state_search::{
    AStar, Bfs, Bidirectional, IdaStar, Iddfs, Limits, MemoryBudget, Reversible, SearchProblem,
    Strategy, from_fn, peer,
};

#[path = "../examples/textbook/bfs.rs"]
mod textbook;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const BUDGET: usize = 8 << 20;

/// An endless binary tree, whose states each own so many bytes.
struct Tree(usize);

type Node = (u64, Vec<u8>);

impl SearchProblem for Tree {
    type State = Node;
    type Move = bool;

    fn start(&self) -> Node {
        (1, vec![0; self.0])
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    fn successors(&self, (at, load): &Node, _: Option<bool>, mut visit: impl FnMut(bool, Node)) {
        [false, true].into_iter().for_each(|it| visit(it, (2 * at + u64::from(it), load.clone())));
    }

    fn heap_bytes(&self, (_, load): &Node) -> usize {
        load.capacity()
    }
}

impl Reversible for Tree {
    fn goals(&self, mut visit: impl FnMut(Node)) {
        visit((1 << 40, vec![1; self.0]));
    }

    fn predecessors(&self, node: &Node, visit: impl FnMut(bool, Node)) {
        self.successors(node, None, visit);
    }
}

#[test]
fn peak_bytes_are_those_allocated_and_stay_within_the_budget() {
    for heap_bytes in [0, 1000] {
        // Ours are counted. The last two are estimates, which may be high.
        let strategies: [(&str, f64, Box<dyn Strategy<Tree>>); _] = [
            ("bfs", 1.3, Box::new(Bfs::new())),
            ("bidirectional", 1.3, Box::new(Bidirectional::new())),
            ("astar", 1.3, Box::new(AStar::new())),
            ("iddfs", 1.7, Box::new(Iddfs::new())),
            ("idastar", 1.7, Box::new(IdaStar::new())),
            ("peer", 2.0, Box::new(peer::Bfs)),
            ("textbook", 3.0, Box::new(from_fn(textbook::bfs))),
        ];
        for (name, slack, mut strategy) in strategies {
            let limits = Limits::new().with_memory(MemoryBudget::new(BUDGET));
            let before = ALLOCATOR.current_usage();
            ALLOCATOR.reset_peak_usage();
            let stats = strategy.search(&Tree(heap_bytes), &limits.with_max_nodes(300_000)).stats;
            let allocated = (ALLOCATOR.peak_usage() - before) as f64;
            let ratio = stats.peak_bytes as f64 / allocated;
            assert!(allocated < 1.1 * BUDGET as f64, "{name}, {heap_bytes}: {allocated}");
            assert!((0.85..slack).contains(&ratio), "{name}, {heap_bytes}: {ratio}");
        }
    }
}
