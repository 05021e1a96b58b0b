//! `iddfs`, `idastar` and `idastar-batched`

use state_search::Pruning;
use state_search::costs::{CostIdaStar, Costed};

use super::{BOUND, SKIP, TABLE, pruning};
use crate::{Algorithm, Built, BuiltByCost, Options, Problem, Refusal, Setting, Table};

fn pruning_with_table(options: &Options) -> Result<Pruning, Refusal> {
    Ok(pruning(options).with_table(options.get::<Table>(&TABLE)?.bytes()))
}

pub(crate) struct Iddfs;

impl Algorithm for Iddfs {
    const NAME: &'static str = "iddfs";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[SKIP, BOUND, TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let iddfs = state_search::Iddfs::new().with_pruning(pruning_with_table(options)?);
        Ok(Box::new(if options.parallel { iddfs.parallel() } else { iddfs }))
    }
}

pub(crate) struct IdaStar;

impl Algorithm for IdaStar {
    const NAME: &'static str = "idastar";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[SKIP, BOUND, TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let idastar = state_search::IdaStar::new().with_pruning(pruning_with_table(options)?);
        Ok(Box::new(if options.parallel { idastar.parallel() } else { idastar }))
    }

    fn costed<P: Problem + Costed>(options: &Options) -> BuiltByCost<P> {
        Ok(Box::new(CostIdaStar::new(pruning_with_table(options)?)))
    }
}

pub(crate) struct BatchedIdaStar;

impl Algorithm for BatchedIdaStar {
    const NAME: &'static str = "idastar-batched";
    const USES_BOUND: bool = true;

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let batched = state_search::BatchedIdaStar::new();
        Ok(Box::new(if options.parallel { batched.parallel() } else { batched }))
    }
}
