//! Hides a problem's type, so that the only dynamic call is the one that starts a search.

use std::any::Any;

use state_search::{
    AStar, Bfs, Bidirectional, Census, IdaStar, Iddfs, Limits, Pruning, Report, Reversible,
    SearchProblem, Strategy, peer,
};

use crate::Method;

/// A search problem with moves of type `M`, and the strategies that it supports.
pub struct Solver<M> {
    pub(crate) problem: Box<dyn Erased<M>>,
    pub(crate) patience: Option<u64>,
}

impl<M: Copy + Send + Sync> Solver<M> {
    /// Offers every strategy but bidirectional BFS.
    pub fn forward<P>(problem: P) -> Self
    where
        P: SearchProblem<State: Send + Sync, Move = M> + Sync + 'static,
    {
        Self { problem: Box::new(Offer { problem, build: forward }), patience: None }
    }

    /// Offers every strategy.
    pub fn reversible<P>(problem: P) -> Self
    where
        P: Reversible<State: Send + Sync, Move = M> + Sync + 'static,
    {
        Self { problem: Box::new(Offer { problem, build: reversible }), patience: None }
    }

    /// After `expansions`, the search is dropped and the puzzle is asked for a solver again, as a
    /// [retry](crate::Setup::is_retry). That lets it build a costly table only
    /// once the boards have proved hard.
    #[must_use]
    pub fn with_patience(mut self, expansions: u64) -> Self {
        self.patience = Some(expansions.max(1));
        self
    }
}

/// All that decides which strategy is built.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    pub(crate) method: Method,
    pub(crate) pruning: Pruning,
    pub(crate) parallel: bool,
}

type Built<P> = Box<dyn Strategy<P>>;

fn forward<P>(Recipe { method, pruning, parallel }: Recipe) -> Option<Built<P>>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync + 'static,
{
    Some(match method {
        Method::Bfs => Box::new(Bfs::new()),
        Method::AStar => Box::new(AStar::new()),
        Method::Iddfs
        | Method::IddfsNoSkip
        | Method::IddfsNoTable
        | Method::IddfsNoBound
        | Method::IddfsPlain => {
            let iddfs = Iddfs::new().with_pruning(pruning);
            Box::new(if parallel { iddfs.parallel() } else { iddfs })
        }
        Method::IdaStar => {
            let idastar = IdaStar::new().with_pruning(pruning);
            Box::new(if parallel { idastar.parallel() } else { idastar })
        }
        Method::PeerBfs => Box::new(peer::Bfs),
        Method::PeerIddfs => Box::new(peer::Iddfs),
        Method::PeerAStar => Box::new(peer::AStar),
        Method::PeerIdaStar => Box::new(peer::IdaStar),
        Method::Bidirectional | Method::PeerBidirectional => return None,
    })
}

fn reversible<P>(recipe: Recipe) -> Option<Built<P>>
where
    P: Reversible<State: Send + Sync, Move: Send + Sync> + Sync + 'static,
{
    match recipe.method {
        Method::Bidirectional => Some(Box::new(Bidirectional::new())),
        Method::PeerBidirectional => Some(Box::new(peer::Bidirectional)),
        _ => forward(recipe),
    }
}

pub(crate) trait Erased<M> {
    /// `None` if the problem does not support the recipe.
    fn search(&self, recipe: Recipe, kept: &mut Kept, limits: &Limits) -> Option<Report<M>>;

    fn explore(&self, limits: &Limits) -> Census;
}

struct Offer<P: SearchProblem> {
    problem: P,
    build: fn(Recipe) -> Option<Built<P>>,
}

impl<P: SearchProblem + 'static> Erased<P::Move> for Offer<P> {
    fn search(&self, recipe: Recipe, kept: &mut Kept, limits: &Limits) -> Option<Report<P::Move>> {
        if kept.strategy::<P>(recipe).is_none() {
            kept.0 = Some((recipe, Box::new((self.build)(recipe)?)));
        }
        Some(kept.strategy(recipe)?.search(&self.problem, limits))
    }

    fn explore(&self, limits: &Limits) -> Census {
        state_search::explore(&self.problem, limits)
    }
}

/// The strategy used last, whose buffers serve the next board of the same kind.
#[derive(Default)]
pub(crate) struct Kept(Option<(Recipe, Box<dyn Any>)>);

impl Kept {
    fn strategy<P: SearchProblem + 'static>(&mut self, recipe: Recipe) -> Option<&mut Built<P>> {
        self.0.as_mut().filter(|(kept, _)| *kept == recipe)?.1.downcast_mut()
    }
}
