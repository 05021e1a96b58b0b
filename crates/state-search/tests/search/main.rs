//! Every strategy, on graphs whose answers are known or can be asked of `pathfinding`.

mod cases;
mod closures;
mod combinations;
mod copies;
mod costs;
mod extensions;
mod graph;
mod hard_cases;
mod hasher;
mod laws;
mod limits;
mod naive_bfs;
mod random_graphs;
mod shortcuts;
mod strategies;
mod threads;

#[path = "../../examples/fringe/fringe.rs"]
mod fringe;
