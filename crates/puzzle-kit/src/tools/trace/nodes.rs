//! One numbering of the states that several searches meet, with their boards.

use std::collections::{HashMap, HashSet, VecDeque};

use state_search::costs::{CostReport, UnitCost};
use state_search::{Limits, SearchProblem, Side};

use super::{Trace, Traced};
use crate::algorithms::BuiltIn;
use crate::opaque::{Board, BuildForOpaque, Move, Opaque, Rules, State};
use crate::recipe::Recipe;
use crate::{Finding, Refusal};

/// States this near the start get their boards beforehand, since a backward search gives none.
const MAPPED_STATES: usize = 4000;

pub(super) struct Nodes {
    /// By node. `None` for a state that was only reached backwards.
    boards: Vec<Option<Board>>,
    by_state: HashMap<State, usize>,
    /// Entries may have problems of different types, whose states only their boards can match.
    by_text: HashMap<String, usize>,
}

impl Nodes {
    pub(super) fn new(start: Board) -> Self {
        let by_text = HashMap::from([(start.to_string(), 0)]);
        Self { boards: vec![Some(start)], by_state: HashMap::new(), by_text }
    }

    pub(super) fn board(&self, node: usize) -> Option<&Board> {
        self.boards.get(node)?.as_ref()
    }

    /// `build` knows the algorithms that are not built in.
    pub(super) fn trace(
        &mut self,
        problem: Opaque,
        rules: &dyn Rules,
        recipe: &Recipe,
        build: BuildForOpaque,
        limits: &Limits,
    ) -> Result<Trace<Move>, Refusal> {
        let built = problem.strategy::<BuiltIn>(recipe).or_else(|| build(&problem, recipe));
        let (mut search, kept) = (built.ok_or(Refusal::HIDDEN_PROBLEM)??, UnitCost { problem });
        let CostReport { answer, stats, .. } = search(&kept, limits);

        let problem = &kept.problem;
        let expansions = self.number(problem, rules);
        let mut path = Vec::from_iter(answer.solution().map(|_| (0, problem.start())));
        for step in answer.solution().iter().flat_map(|solution| &solution.moves) {
            let (node, state) = path[path.len() - 1].clone();
            let next = problem.moves(&state).into_iter().find(|(legal, _)| legal == step);
            path.extend(
                next.map(|(_, next)| (self.child(node, &state, &next, problem, rules), next)),
            );
        }
        let path = path.into_iter().map(|(node, _)| node).collect();
        Ok(Trace { expansions, path, finding: Finding { answer, stats, heuristic: None } })
    }

    /// The expansions that `problem` has recorded.
    fn number(&mut self, problem: &Opaque, rules: &dyn Rules) -> Vec<Traced> {
        let recorded = std::mem::take(&mut *problem.expansions());
        self.by_state.insert(problem.start(), 0);
        if recorded.iter().any(|it| it.side == Side::Backward) {
            self.map_the_neighbourhood(problem, rules);
        }
        let mut traced: Vec<Traced> = Vec::new();
        for it in recorded {
            let node = self.node(&it.state, None);
            let neighbour = |next| match it.side {
                Side::Forward => self.child(node, &it.state, next, problem, rules),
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

    fn map_the_neighbourhood(&mut self, problem: &Opaque, rules: &dyn Rules) {
        let mut seen = HashSet::from([problem.start()]);
        let mut queue = VecDeque::from([(0, problem.start())]);
        while let Some((node, state)) = queue.pop_front().filter(|_| seen.len() < MAPPED_STATES) {
            for (_, next) in
                problem.moves(&state).into_iter().filter(|(_, next)| seen.insert(next.clone()))
            {
                queue.push_back((self.child(node, &state, &next, problem, rules), next));
            }
        }
    }

    /// The node of `next`, a successor of `state`, which is `node`.
    fn child(
        &mut self,
        node: usize,
        state: &State,
        next: &State,
        problem: &Opaque,
        rules: &dyn Rules,
    ) -> usize {
        if let Some(&known) = self.by_state.get(next).filter(|&&known| self.boards[known].is_some())
        {
            return known;
        }
        let step =
            problem.moves(state).into_iter().find(|(_, it)| it == next).map(|(step, _)| step);
        let board = self.board(node).zip(step).and_then(|(it, step)| rules.after(it, step));
        self.node(next, board)
    }

    fn node(&mut self, state: &State, board: Option<Board>) -> usize {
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
