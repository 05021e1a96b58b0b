//! One numbering of the states that several searches meet, with their boards.

use std::collections::{HashMap, HashSet, VecDeque};

use state_search::{SearchProblem, Side};

use super::Traced;
use super::scores::Scorer;
use crate::Picture;
use crate::algorithm::Choice;
use crate::puzzle::rules::{Board, Rules, fingerprint};
use crate::solver::erased::Erased;
use crate::solver::values::{Move, State};

/// So many states near the start get their boards by being played to, if nothing else gives them one.
const MAPPED_STATES: usize = 4000;
/// Boards with a longer text take too long to write, so only their states are matched.
const MATCHED_BYTES: usize = 128 << 10;

/// So many new states of each search get their boards, however large those are.
const LEAST_BOARDS: usize = 1200;

pub(super) struct Nodes {
    /// How many more boards may be made for the search in hand.
    boards_left: usize,
    /// About what a board takes.
    board_bytes: usize,
    /// By node. `None` for a state that was only reached backwards, and that its puzzle cannot draw.
    boards: Vec<Option<Board>>,
    by_state: HashMap<State, usize>,
    /// Entries may have problems of different types, whose states only their boards can match. The
    /// key is a board's fingerprint.
    by_text: Option<HashMap<u64, usize>>,
    /// The drawings of the first nodes that are sets of positions.
    pub(super) sets: HashMap<usize, Picture>,
}

impl Nodes {
    pub(super) fn new(start: Board) -> Self {
        let text = start.to_string();
        let by_text = (text.len() <= MATCHED_BYTES).then(|| [(fingerprint(&text), 0)].into());
        Self {
            boards_left: 0,
            board_bytes: 16 * text.len().max(8),
            boards: vec![Some(start)],
            by_state: HashMap::new(),
            by_text,
            sets: HashMap::new(),
        }
    }

    pub(super) fn allow_boards(&mut self, bytes: usize) {
        self.boards_left = (bytes / self.board_bytes).max(LEAST_BOARDS);
    }

    pub(super) fn board(&self, node: usize) -> Option<&Board> {
        self.boards.get(node)?.as_ref()
    }

    /// The nodes that `moves` pass, from the start on.
    pub(super) fn path(
        &mut self,
        problem: &Erased,
        rules: &dyn Rules,
        moves: &[Move],
    ) -> Vec<usize> {
        let (mut node, mut state) = (0, problem.start());
        let mut path = vec![node];
        for step in moves {
            let next = problem.moves(&state).into_iter().find(|(legal, _)| legal == step);
            let Some((_, next)) = next else { break };
            node = self.child(node, &state, &next, problem, rules);
            path.push(node);
            state = next;
        }
        path
    }

    /// The expansions that `problem` has recorded for `choice`.
    pub(super) fn number(
        &mut self,
        problem: &Erased,
        rules: &dyn Rules,
        choice: &Choice,
    ) -> Vec<Traced> {
        let recorded = std::mem::take(&mut *problem.expansions());
        self.by_state.insert(problem.start(), 0);
        let scorer = Scorer {
            problem,
            recorded: &recorded,
            uses_bound: choice.uses_bound(),
            uses_bound_from_start: choice.algorithm.uses_bound_from_start,
        };
        let mut traced = Vec::new();
        for it in &recorded {
            let node = self.decoded(&it.state, rules);
            let neighbour = |next| match it.side {
                Side::Forward => self.child(node, &it.state, next, problem, rules),
                Side::Backward => self.decoded(next, rules),
            };
            let neighbours = it.neighbours.iter().map(neighbour).collect();
            traced.push(scorer.traced(it, node, neighbours, &traced));
        }
        if recorded.iter().any(|it| it.side == Side::Backward)
            && self.lacks_boards()
            && self.boards_left > 0
        {
            self.map_the_neighbourhood(problem, rules);
        }
        traced
    }

    fn lacks_boards(&self) -> bool {
        self.boards.iter().any(Option::is_none)
    }

    /// The node of `state`, with a board if the puzzle can tell it from the state alone.
    fn decoded(&mut self, state: &State, rules: &dyn Rules) -> usize {
        let start =
            self.board(0).filter(|_| self.boards_left > 0 && !self.by_state.contains_key(state));
        let board = start.and_then(|start| rules.board_of(start, state));
        self.node(state, board)
    }

    /// The expansions and the path of a search over sets. A set that has the start in it is node 0.
    pub(super) fn number_sets(
        &mut self,
        problem: &Erased,
        steps: Option<&[Move]>,
        draw: &dyn Fn(&State) -> Picture,
    ) -> (Vec<Traced>, Vec<usize>) {
        let mut node_of = |set: &State| {
            let node = if problem.is_goal(set) { 0 } else { self.node(set, None) };
            if self.sets.len() < MAPPED_STATES {
                self.sets.entry(node).or_insert_with(|| draw(set));
            }
            node
        };
        let recorded = std::mem::take(&mut *problem.expansions());
        let scorer =
            Scorer { problem, recorded: &recorded, uses_bound: true, uses_bound_from_start: false };
        let mut traced = Vec::new();
        for it in &recorded {
            let node = node_of(&it.state);
            let neighbours = it.neighbours.iter().map(&mut node_of).collect();
            let forwards = scorer.traced(it, node, neighbours, &traced);
            traced.push(Traced { side: Side::Backward, ..forwards });
        }
        let mut set = problem.start();
        let mut path = Vec::from_iter(steps.map(|_| node_of(&set)));
        for step in steps.unwrap_or_default() {
            let Some((_, next)) = problem.moves(&set).into_iter().find(|it| it.0 == *step) else {
                break;
            };
            path.insert(0, node_of(&next));
            set = next;
        }
        (traced, path)
    }

    fn map_the_neighbourhood(&mut self, problem: &Erased, rules: &dyn Rules) {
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
        problem: &Erased,
        rules: &dyn Rules,
    ) -> usize {
        if let Some(&known) = self.by_state.get(next).filter(|&&known| self.boards[known].is_some())
        {
            return known;
        } else if self.boards_left == 0 {
            return self.node(next, None);
        }
        let step =
            problem.moves(state).into_iter().find(|(_, it)| it == next).map(|(step, _)| step);
        let board = self.board(node).zip(step).and_then(|(it, step)| rules.after(it, step));
        self.node(next, board)
    }

    fn node(&mut self, state: &State, board: Option<Board>) -> usize {
        self.boards_left = self.boards_left.saturating_sub(board.is_some().into());
        let matched = self.by_text.as_mut().zip(board.as_ref());
        let by_text = matched.map(|(all, board)| all.entry(fingerprint(board)));
        let known = self.by_state.get(state).copied();
        let node = known.unwrap_or(self.boards.len());
        let like = by_text.map(|entry| *entry.or_insert(node));
        let node = known.or(like).unwrap_or(node);
        if node == self.boards.len() {
            self.boards.push(None);
        }
        self.by_state.entry(state.clone()).or_insert(node);
        self.boards[node] = self.boards[node].take().or(board);
        node
    }
}
