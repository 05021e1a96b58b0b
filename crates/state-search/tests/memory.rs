//! What a search says of its memory, against an allocator that counts. There is one test, since
//! the allocator counts the whole process.

use peak_alloc::PeakAlloc;
use state_search::costs::BestFirst;
use state_search::{
    AStar, Bfs, Bidirectional, IdaStar, Iddfs, Limits, MemoryBudget, Reversible, SearchProblem,
    StopReason, Strategy, Tuning, explore, from_fn, peer,
};

#[path = "search/naive_bfs.rs"]
mod naive_bfs;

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

/// A binary tree whose states own more the deeper they are, and whose moves have this cost.
struct Growing(Option<u64>);

impl SearchProblem for Growing {
    type State = Node;
    type Move = bool;

    fn start(&self) -> Node {
        (1, Vec::new())
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    fn successors(&self, (at, load): &Node, _: Option<bool>, mut visit: impl FnMut(bool, Node)) {
        for side in [false, true] {
            visit(side, (2 * at + u64::from(side), vec![0; load.len() + 64]));
        }
    }

    fn cost(&self, _: &Node, _: bool, _: &Node) -> Option<u64> {
        self.0
    }

    fn heap_bytes(&self, (_, load): &Node) -> usize {
        load.capacity()
    }
}

/// A square of 1000 by 1000 cells.
struct Grid;

impl SearchProblem for Grid {
    type State = [u16; 2];
    type Move = ();

    fn start(&self) -> [u16; 2] {
        [0, 0]
    }

    fn is_goal(&self, _: &[u16; 2]) -> bool {
        false
    }

    fn successors(&self, &[x, y]: &[u16; 2], _: Option<()>, mut visit: impl FnMut((), [u16; 2])) {
        let around = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
        around.into_iter().filter(|[x, y]| x.max(y) < &1000).for_each(|cell| visit((), cell));
    }

    fn tuning(&self) -> &impl Tuning<[u16; 2], ()> {
        self
    }
}

impl Tuning<[u16; 2], ()> for Grid {
    fn is_undirected(&self) -> bool {
        true
    }
}

/// What `work` gives, and the most bytes that it had allocated at once.
fn with_peak<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    (work(), (ALLOCATOR.peak_usage() - before) as f64)
}

#[test]
fn memory_is_counted_as_it_is_allocated() {
    peak_bytes_are_those_allocated_and_stay_within_the_budget();
    states_that_grow_stay_within_the_budget();
    exploring_keeps_no_paths();
}

fn states_that_grow_stay_within_the_budget() {
    type Named = (&'static str, StopReason, Box<dyn Strategy<Growing>>);
    let strategies: [Named; _] = [
        ("bfs", StopReason::Memory, Box::new(Bfs::new())),
        ("astar", StopReason::Memory, Box::new(AStar::new())),
        ("dijkstra", StopReason::Memory, Box::new(BestFirst::dijkstra())),
        ("iddfs", StopReason::Nodes, Box::new(Iddfs::new())),
        ("idastar", StopReason::Nodes, Box::new(IdaStar::new())),
        ("idastar with costs", StopReason::Nodes, Box::new(IdaStar::new())),
    ];
    for (name, reason, mut strategy) in strategies {
        let limits = Limits::new().with_memory(MemoryBudget::new(BUDGET)).with_max_nodes(100_000);
        let problem = Growing(name.ends_with("costs").then_some(1));
        let (report, peak) = with_peak(|| strategy.search(&problem, &limits));
        assert!(peak < 1.1 * BUDGET as f64, "{name}: {peak}");
        assert_eq!(report.outcome.stop_reason(), Some(reason), "{name}");
    }
}

fn exploring_keeps_no_paths() {
    let limits = Limits::new().with_memory(MemoryBudget::new(4 << 20));
    let (census, peak) = with_peak(|| explore(&Grid, &limits));
    assert_eq!((census.states(), census.complete), (1_000_000, true));
    assert!(peak < f64::from(1 << 20), "{peak}");
}

fn peak_bytes_are_those_allocated_and_stay_within_the_budget() {
    for heap_bytes in [0, 1000] {
        // Ours are counted. The last two are estimates, which may be high.
        let strategies: [(&str, f64, Box<dyn Strategy<Tree>>); _] = [
            ("bfs", 1.3, Box::new(Bfs::new())),
            ("bidirectional", 1.3, Box::new(Bidirectional::new())),
            ("astar", 1.3, Box::new(AStar::new())),
            ("mm", 1.3, Box::new(state_search::Mm)),
            ("iddfs", 1.7, Box::new(Iddfs::new())),
            ("idastar", 1.7, Box::new(IdaStar::new())),
            ("peer", 2.0, Box::new(peer::Bfs)),
            ("naive_bfs", 3.0, Box::new(from_fn(naive_bfs::bfs))),
        ];
        for (name, slack, mut strategy) in strategies {
            let limits = Limits::new().with_memory(MemoryBudget::new(BUDGET));
            let limits = limits.with_max_nodes(300_000);
            let (stats, allocated) =
                with_peak(|| strategy.search(&Tree(heap_bytes), &limits).stats);
            let ratio = stats.peak_bytes as f64 / allocated;
            assert!(allocated < 1.1 * BUDGET as f64, "{name}, {heap_bytes}: {allocated}");
            assert!((0.85..slack).contains(&ratio), "{name}, {heap_bytes}: {ratio}");
        }
    }
}
