//! `dijkstra`, `weighted-astar` and `greedy`

use state_search::costs::{BestFirst, Costed, Weight};

use crate::{Algorithm, BuiltByCost, Kind, Options, Problem, Setting};

const WEIGHT: Setting =
    Setting::parsed::<Weight>("weight", "N", "How many times the best a solution may cost").or("2");

pub(crate) struct Dijkstra;

impl Algorithm for Dijkstra {
    const NAME: &'static str = "dijkstra";
    const USES_BOUND: bool = false;
    const KIND: Kind = Kind::Cheapest;

    fn costed<P: Problem + Costed>(_: &Options) -> BuiltByCost<P> {
        Ok(Box::new(BestFirst::dijkstra()))
    }
}

pub(crate) struct WeightedAStar;

impl Algorithm for WeightedAStar {
    const NAME: &'static str = "weighted-astar";
    const USES_BOUND: bool = true;
    const KIND: Kind = Kind::Quick;
    const OPTIONS: &'static [Setting] = &[WEIGHT];

    fn costed<P: Problem + Costed>(options: &Options) -> BuiltByCost<P> {
        Ok(Box::new(BestFirst::weighted_astar(options.get(&WEIGHT)?)))
    }
}

pub(crate) struct Greedy;

impl Algorithm for Greedy {
    const NAME: &'static str = "greedy";
    const USES_BOUND: bool = true;
    const KIND: Kind = Kind::Quick;

    fn costed<P: Problem + Costed>(_: &Options) -> BuiltByCost<P> {
        Ok(Box::new(BestFirst::greedy()))
    }
}
