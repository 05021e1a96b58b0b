//! Strategies by name.

use std::fmt;

/// A strategy, a variant of one, or a search of the `pathfinding` crate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Breadth-first search.
    Bfs,
    /// Bidirectional BFS. Not every puzzle offers it.
    Bidirectional,
    /// Iterative deepening with every pruning.
    Iddfs,
    /// A*.
    AStar,
    /// IDA*.
    IdaStar,
    /// IDDFS that tries redundant moves too.
    IddfsNoSkip,
    /// IDDFS without its transposition table.
    IddfsNoTable,
    /// IDDFS without the lower bound.
    IddfsNoBound,
    /// IDDFS with no pruning at all.
    IddfsPlain,
    /// `pathfinding`'s `bfs`.
    PeerBfs,
    /// `pathfinding`'s `bfs_bidirectional`.
    PeerBidirectional,
    /// `pathfinding`'s `iddfs`.
    PeerIddfs,
    /// `pathfinding`'s `astar`.
    PeerAStar,
    /// `pathfinding`'s `idastar`.
    PeerIdaStar,
    /// IDA* that expands nodes in batches, for a lower bound from large tables.
    BatchedIdaStar,
}

impl Method {
    /// The strategies proper.
    pub const STRATEGIES: &[Self] =
        &[Self::Bfs, Self::Bidirectional, Self::Iddfs, Self::AStar, Self::IdaStar];

    /// IDDFS with prunings taken away.
    pub const VARIANTS: &[Self] =
        &[Self::IddfsNoSkip, Self::IddfsNoTable, Self::IddfsNoBound, Self::IddfsPlain];

    /// The searches of `pathfinding`.
    pub const PEERS: &[Self] = &[
        Self::PeerBfs,
        Self::PeerBidirectional,
        Self::PeerIddfs,
        Self::PeerAStar,
        Self::PeerIdaStar,
    ];

    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::STRATEGIES, Self::VARIANTS, Self::PEERS, &[Self::BatchedIdaStar]]
            .into_iter()
            .flatten()
            .copied()
    }

    /// The method with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|method| method.name() == name)
    }

    /// Its name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Iddfs => "iddfs",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::IddfsNoSkip => "iddfs-no-skip",
            Self::IddfsNoTable => "iddfs-no-table",
            Self::IddfsNoBound => "iddfs-no-bound",
            Self::IddfsPlain => "iddfs-plain",
            Self::PeerBfs => "pathfinding-bfs",
            Self::PeerBidirectional => "pathfinding-bidirectional",
            Self::PeerIddfs => "pathfinding-iddfs",
            Self::PeerAStar => "pathfinding-astar",
            Self::BatchedIdaStar => "idastar-batched",
            Self::PeerIdaStar => "pathfinding-idastar",
        }
    }

    /// Whether it asks for the lower bound.
    pub fn is_informed(self) -> bool {
        use Method::{AStar, IdaStar, Iddfs, IddfsNoSkip, IddfsNoTable, PeerAStar, PeerIdaStar};
        matches!(
            self,
            Iddfs
                | IddfsNoSkip
                | IddfsNoTable
                | AStar
                | IdaStar
                | PeerAStar
                | PeerIdaStar
                | Self::BatchedIdaStar
        )
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
