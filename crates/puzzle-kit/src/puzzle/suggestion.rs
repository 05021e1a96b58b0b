//! The strategy that `solve` takes for a plugin that names none.

use state_search::SearchProblem;

/// What a problem has that some strategy can use.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub(crate) has_bound: bool,
    pub(crate) is_reversible: bool,
}

impl Abilities {
    pub(crate) fn of(problem: &impl SearchProblem, is_reversible: bool) -> Self {
        Self { has_bound: problem.lower_bound(&problem.start()) != Some(0), is_reversible }
    }

    pub(crate) fn fastest(self) -> &'static str {
        match self {
            Self { has_bound: true, .. } => "astar",
            Self { is_reversible: true, .. } => "bidirectional",
            _ => "pruned-bfs",
        }
    }

    /// With both, it depends on how good the bound is.
    pub(crate) fn rival(self) -> Option<&'static str> {
        (self.has_bound && self.is_reversible).then_some("bidirectional")
    }
}
