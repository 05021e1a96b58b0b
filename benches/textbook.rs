//! The textbook searches of `state-search`'s example, entered as anyone's algorithm would be.

#[path = "../crates/state-search/examples/textbook"]
mod example {
    pub(super) mod bfs;
    pub(super) mod bidirectional;
    pub(super) mod iddfs;
}

use puzzle_kit::{Algorithm, Built, Options, Problem, Refusal};
use state_search::{Reversible, from_fn};

/// All three.
pub type Textbook = (Bfs, Bidirectional, Iddfs);

/// `textbook-bfs`
pub struct Bfs;

impl Algorithm for Bfs {
    const NAME: &'static str = "textbook-bfs";
    const USES_BOUND: bool = false;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Ok(Box::new(from_fn(example::bfs::bfs)))
    }
}

/// `textbook-bidirectional`
pub struct Bidirectional;

impl Algorithm for Bidirectional {
    const NAME: &'static str = "textbook-bidirectional";
    const USES_BOUND: bool = false;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(_: &Options) -> Built<P> {
        Ok(Box::new(from_fn(example::bidirectional::bidirectional)))
    }
}

/// `textbook-iddfs`
pub struct Iddfs;

impl Algorithm for Iddfs {
    const NAME: &'static str = "textbook-iddfs";
    const USES_BOUND: bool = false;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Ok(Box::new(from_fn(example::iddfs::iddfs)))
    }
}
