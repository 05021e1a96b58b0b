//! What searches do on one board, expansion by expansion.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use state_search::costs::{Answer, CostReport, Solution, UnitCost};
use state_search::{Limits, SearchProblem, Side};

use crate::opaque::{Moves, Opaque, State};
use crate::roster::NoSolver;
use crate::{Entry, Finding, Puzzle, Refusal, Unsupported};

/// States this near the start get their boards beforehand, since a backward search gives none.
const MAPPED_STATES: usize = 4000;

/// Traces entries on one board. They share one numbering of its states, in which the start is 0.
pub struct Tracer<'a, P: Puzzle> {
    puzzle: &'a P,
    moves: Arc<Moves<P::Move>>,
    /// By node. `None` for a state that was only reached backwards.
    boards: Vec<Option<P::Board>>,
    by_state: HashMap<State, usize>,
    /// Entries may have problems of different types, whose states only their boards can match.
    by_text: HashMap<String, usize>,
}

/// One entry's search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trace<M> {
    /// As many as its counters say.
    pub expansions: Vec<Traced>,
    /// The nodes of its solution, from the start. Empty if it has none.
    pub path: Vec<usize>,
    /// How it ended.
    pub finding: Finding<M>,
}

/// One expansion.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traced {
    /// The state.
    pub node: usize,
    /// That from which the search reached it.
    pub parent: Option<usize>,
    /// The end of the problem that it was reached from.
    pub side: Side,
    /// The moves from there.
    pub depth: u32,
    /// What the search had proved: no solution is shorter, or with costs cheaper.
    pub bound: u64,
    /// The states that it gave.
    pub neighbours: Vec<usize>,
}

impl<'a, P: Puzzle> Tracer<'a, P> {
    /// For the board `start`.
    pub fn new(puzzle: &'a P, start: P::Board) -> Self {
        let by_text = HashMap::from([(start.to_string(), 0)]);
        Self {
            puzzle,
            moves: Arc::default(),
            boards: vec![Some(start)],
            by_state: HashMap::new(),
            by_text,
        }
    }

    /// The board of a node, unless no search has reached it from the start.
    pub fn board(&self, node: usize) -> Option<&P::Board> {
        self.boards.get(node)?.as_ref()
    }

    /// Runs `entry` on one thread. Every expansion is kept, so give `limits` a node limit.
    ///
    /// # Errors
    ///
    /// If the entry cannot search the board.
    pub fn trace(
        &mut self,
        entry: &Entry<P>,
        limits: &Limits,
    ) -> Result<Trace<P::Move>, Unsupported> {
        let unsupported = |refusal| Unsupported { strategy: entry.recipe.algorithm.name, refusal };
        let unsearched = |answer| {
            Ok(Trace {
                expansions: Vec::new(),
                path: Vec::new(),
                finding: Finding::unsearched(answer),
            })
        };
        let start = self.boards[0].as_ref().expect("the start has a board");
        let solver = match entry.solver(start, &entry.recipe.setup(limits)) {
            _ if self.puzzle.why_unsolvable(start).is_some() => {
                return unsearched(Answer::Unsolvable);
            }
            Ok(solver) => solver,
            Err(NoSolver::Stopped(reason)) => {
                return unsearched(Answer::Stopped { reason, lower_bound: 0 });
            }
            Err(NoSolver::Refused(refusal)) => return Err(unsupported(refusal)),
        };
        let heuristic = solver.heuristic.filter(|_| entry.recipe.method.is_informed());
        let (not_reversible, problem) = (
            solver.not_reversible,
            UnitCost { problem: solver.problem.hide(Arc::clone(&self.moves)) },
        );
        let built = problem
            .problem
            .built_in_strategy(&entry.recipe)
            .or_else(|| (entry.build_for_opaque)(&problem.problem, &entry.recipe));
        let mut search = built
            .unwrap_or(Err(Refusal::HIDDEN_PROBLEM))
            .map_err(|it| unsupported(it.or(not_reversible)))?;
        let CostReport { answer, stats, .. } = search(&problem, limits);

        let expansions = self.number(&problem.problem);
        let mut path = Vec::from_iter(answer.solution().map(|_| (0, problem.start())));
        for step in answer.solution().iter().flat_map(|solution| &solution.moves) {
            let (node, state) = path[path.len() - 1].clone();
            let next = problem.problem.moves(&state).into_iter().find(|(legal, _)| legal == step);
            path.extend(
                next.map(|(_, next)| (self.child(node, &state, &next, &problem.problem), next)),
            );
        }
        let reveal = |Solution { moves, cost }: Solution<_>| Solution {
            moves: moves.into_iter().map(|step| self.moves.reveal(step)).collect(),
            cost,
        };
        let finding = Finding { answer: answer.map(reveal), stats, heuristic };
        Ok(Trace { expansions, path: path.into_iter().map(|(node, _)| node).collect(), finding })
    }

    /// The expansions that `problem` has recorded.
    fn number(&mut self, problem: &Opaque) -> Vec<Traced> {
        let recorded = std::mem::take(&mut *problem.expansions());
        self.by_state.insert(problem.start(), 0);
        if recorded.iter().any(|it| it.side == Side::Backward) {
            self.map_the_neighbourhood(problem);
        }
        let mut traced: Vec<Traced> = Vec::new();
        for it in recorded {
            let node = self.node(&it.state, None);
            let neighbour = |next| match it.side {
                Side::Forward => self.child(node, &it.state, next, problem),
                Side::Backward => self.node(next, None),
            };
            let neighbours = it.neighbours.iter().map(neighbour).collect();
            let parent =
                it.state.origin.and_then(|(expansion, _)| Some(traced.get(expansion)?.node));
            traced.push(Traced {
                node,
                parent,
                side: it.side,
                depth: it.depth,
                bound: it.bound,
                neighbours,
            });
        }
        traced
    }

    fn map_the_neighbourhood(&mut self, problem: &Opaque) {
        let mut seen = std::collections::HashSet::from([problem.start()]);
        let mut queue = VecDeque::from([(0, problem.start())]);
        while let Some((node, state)) = queue.pop_front().filter(|_| seen.len() < MAPPED_STATES) {
            for (_, next) in
                problem.moves(&state).into_iter().filter(|(_, next)| seen.insert(next.clone()))
            {
                queue.push_back((self.child(node, &state, &next, problem), next));
            }
        }
    }

    /// The node of `next`, a successor of `state`, which is `node`.
    fn child(&mut self, node: usize, state: &State, next: &State, problem: &Opaque) -> usize {
        if let Some(&known) = self.by_state.get(next).filter(|&&known| self.boards[known].is_some())
        {
            return known;
        }
        let step =
            problem.moves(state).into_iter().find(|(_, it)| it == next).map(|(step, _)| step);
        let board = self
            .board(node)
            .zip(step)
            .and_then(|(it, step)| self.puzzle.after(it, self.moves.reveal(step)));
        self.node(next, board)
    }

    fn node(&mut self, state: &State, board: Option<P::Board>) -> usize {
        let text = board.as_ref().map(ToString::to_string);
        let known = self.by_state.get(state).or_else(|| self.by_text.get(text.as_ref()?)).copied();
        let node = known.unwrap_or_else(|| (self.boards.push(None), self.boards.len() - 1).1);
        self.by_state.entry(state.clone()).or_insert(node);
        if let (None, Some(text)) = (&self.boards[node], text) {
            self.boards[node] = board;
            self.by_text.entry(text).or_insert(node);
        }
        node
    }
}
