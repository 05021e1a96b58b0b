//! Every strategy, on graphs whose answers are known or can be asked of `pathfinding`.

mod cases;
mod combinations;
mod costs;
mod extensions;
mod graph;
mod hard_cases;
mod laws;
mod limits;
mod random_graphs;
mod shortcuts;
mod strategies;
mod threads;

#[path = "../../examples/textbook"]
mod textbook {
    pub(crate) mod bfs;
    pub(crate) mod bidirectional;
    pub(crate) mod iddfs;
}
