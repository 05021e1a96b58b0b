//! `bfs` and `bidirectional`

use state_search::{Reversible, Sides};

use super::SKIP;
use crate::{Algorithm, Built, Options, Problem, Refusal, Setting};

const SIDES: Setting =
    Setting::new("sides", &["cheaper", "alternate"], "Which side grows next").or("cheaper");

pub(crate) struct Bfs;

impl Algorithm for Bfs {
    const NAME: &'static str = "bfs";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[SKIP];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        Ok(Box::new(state_search::Bfs::new().with_skipping(options.is(&SKIP, "on"))))
    }
}

pub(crate) struct Bidirectional;

impl Algorithm for Bidirectional {
    const NAME: &'static str = "bidirectional";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[SKIP, SIDES];

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(options: &Options) -> Built<P> {
        let sides = if options.is(&SIDES, "alternate") { Sides::Alternate } else { Sides::Cheaper };
        let search = state_search::Bidirectional::new().with_sides(sides);
        Ok(Box::new(search.with_skipping(options.is(&SKIP, "on"))))
    }
}
