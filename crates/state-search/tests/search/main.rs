//! Every strategy, on graphs whose answers are known or can be asked of `pathfinding`.

mod cases;
mod graph;
mod laws;
mod limits;
mod random_graphs;
mod strategies;
mod threads;
