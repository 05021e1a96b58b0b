//! `astar`

use state_search::Ties;
use state_search::costs::{BestFirst, Costed};

use super::{BOUND, SKIP, pruning};
use crate::{Algorithm, Built, BuiltByCost, Options, Problem, Setting};

const TIES: Setting =
    Setting::new("ties", &["deepest", "newest"], "Which of equally good states is expanded first")
        .or("deepest");

pub(crate) struct AStar;

impl Algorithm for AStar {
    const NAME: &'static str = "astar";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[SKIP, BOUND, TIES];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let ties = if options.is(&TIES, "newest") { Ties::Newest } else { Ties::Deepest };
        Ok(Box::new(state_search::AStar::new().with_ties(ties).with_pruning(pruning(options))))
    }

    fn costed<P: Problem + Costed>(options: &Options) -> BuiltByCost<P> {
        Ok(Box::new(if options.is(&BOUND, "on") {
            BestFirst::astar()
        } else {
            BestFirst::dijkstra()
        }))
    }
}
