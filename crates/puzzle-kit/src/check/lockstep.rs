//! A plugin's plain rules and its search problem, played side by side.

use std::collections::{HashSet, VecDeque};

use state_search::SearchProblem;
use state_search::costs::Costed;
use state_search::laws::Violation;

use super::Fault;
use crate::puzzle::rules::{Board, Rules};
use crate::solver::erased::Erased;
use crate::solver::values::{Move, State};
use crate::{Rng, Status};

/// Positions nearest to the start, and on random walks that go further.
const NEAR_POSITIONS: usize = 300;
const WALKS: usize = 4;
const WALK_LENGTH: usize = 50;
/// The boards that are searched to show that a move which the problem leaves out cannot win.
const HOPELESS_BOARDS: usize = 2000;

pub(super) struct Lockstep<'a> {
    rules: &'a dyn Rules,
    problem: &'a Erased,
    start: Position,
    cost: Option<&'static str>,
    is_dead_end: &'a dyn Fn(&Board) -> bool,
    /// Boards from which the game cannot be won.
    hopeless: HashSet<String>,
}

#[derive(Clone)]
struct Position {
    state: State,
    board: Board,
    names: Vec<String>,
}

impl<'a> Lockstep<'a> {
    pub(super) fn new(
        rules: &'a dyn Rules,
        problem: &'a Erased,
        board: &Board,
        cost: Option<&'static str>,
        is_dead_end: &'a dyn Fn(&Board) -> bool,
    ) -> Self {
        let start = Position { state: problem.start(), board: board.clone(), names: Vec::new() };
        Self { rules, problem, start, cost, is_dead_end, hopeless: HashSet::new() }
    }

    /// Nearest first, then along `solution`, then at random. Returns the positions compared.
    pub(super) fn walk(&mut self, solution: Option<&[usize]>) -> Result<u64, Fault> {
        let (mut queue, mut seen, mut compared) =
            (VecDeque::from([self.start.clone()]), HashSet::new(), 0);
        while let Some(position) = queue.pop_front().filter(|_| compared < NEAR_POSITIONS) {
            // One state may stand for several boards, and each of them must agree with it.
            let is_new = |it: &Position| seen.insert((it.state.clone(), it.board.to_string()));
            queue.extend(self.compare(&position)?.into_iter().filter(is_new));
            compared += 1;
        }
        let mut rng = Rng::new(0);
        let random =
            (0..WALKS).map(|_| Vec::from_iter((0..WALK_LENGTH).map(|_| rng.below(1 << 16))));
        for choices in solution.map(<[_]>::to_vec).into_iter().chain(random) {
            let mut position = self.start.clone();
            for choice in choices.into_iter().chain([0]) {
                let mut next = self.compare(&position)?;
                compared += 1;
                let Some(choice) = choice.checked_rem(next.len()) else { break };
                position = next.swap_remove(choice);
            }
        }
        Ok(compared as u64)
    }

    /// Returns the positions after each of the problem's moves.
    fn compare(
        &mut self,
        position @ Position { state, board, names }: &Position,
    ) -> Result<Vec<Position>, Fault> {
        let rules = self.rules;
        let fault = |cause: String| Err(Fault::at(rules, board, names.clone(), cause));
        let (status, is_goal) = (rules.status(board), self.problem.is_goal(state));
        if is_goal != (status == Status::Won) {
            return fault(format!("`is_goal` says {is_goal}, but `status` says {status:?}"));
        } else if status != Status::Playing {
            return Ok(Vec::new());
        }
        let (plain, offered) = (rules.moves(board), self.problem.moves(state));
        if let Some(cause) = self.misread(board).or_else(|| self.misnamed(board, &plain)) {
            return fault(cause);
        }
        let mut next = Vec::new();
        for (step, state) in offered.iter().cloned() {
            let Some((_, after)) = plain.iter().find(|(legal, _)| *legal == step) else {
                let legal = Vec::from_iter(plain.iter().map(|&(it, _)| rules.move_name(board, it)));
                return fault(format!(
                    "`successors` has a move that `moves` lacks; those are: {}",
                    legal.join(" ")
                ));
            };
            let name = rules.move_name(board, step);
            if let Some(metric) = self.cost
                && let costs = (
                    self.problem.cost(&position.state, step, &state),
                    rules.cost(board, step, metric),
                )
                && costs.0 != costs.1
            {
                return fault(format!(
                    "{name} costs {} in the problem, but {} on the board",
                    costs.0, costs.1
                ));
            }
            next.push(Position {
                state,
                board: after.clone(),
                names: [&names[..], &[name]].concat(),
            });
        }
        let reached: HashSet<_> =
            next.iter().map(|it| &it.board).chain([board]).map(ToString::to_string).collect();
        for (step, after) in &plain {
            let is_offered = offered.iter().any(|&(it, _)| it == *step);
            if !is_offered && !reached.contains(&after.to_string()) && !self.is_hopeless(after) {
                return fault(format!(
                    "`successors` lacks the move {}, which `moves` has",
                    rules.move_name(board, *step)
                ));
            }
        }
        Ok(next)
    }

    fn misread(&self, board: &Board) -> Option<String> {
        let rules = self.rules;
        let text = rules.write(board);
        match rules.read_all(&text) {
            Ok(boards) if boards.len() == 1 && rules.write(&boards[0]) == text => None,
            Ok(boards) => Some(format!(
                "its text reads back as\n{}",
                Vec::from_iter(boards.iter().map(|it| rules.write(it))).join("\n\n")
            )),
            Err(error) => Some(format!("its text does not read back: {error}")),
        }
    }

    fn misnamed(&self, board: &Board, plain: &[(Move, Board)]) -> Option<String> {
        let mut names = HashSet::new();
        plain.iter().find_map(|(step, after)| {
            let name = self.rules.move_name(board, *step);
            let cause =
                if name.is_empty() || name.contains(|it: char| it.is_whitespace() || it == ',') {
                    "is empty, or has a space or a comma in it"
                } else if !names.insert(name.clone()) {
                    "is that of two moves"
                } else if self
                    .rules
                    .after(board, *step)
                    .is_none_or(|it| it.to_string() != after.to_string())
                {
                    "is of a move on which `after` and `moves` differ"
                } else {
                    return None;
                };
            Some(format!("the name {name:?} {cause}"))
        })
    }

    /// A problem may leave out the moves that lose. The plain rules must bear that out, or else the
    /// lower bound, which has a law of its own.
    fn is_hopeless(&mut self, board: &Board) -> bool {
        if matches!(self.rules.status(board), Status::Lost(_)) || (self.is_dead_end)(board) {
            return true;
        }
        let (mut waiting, mut seen) = (vec![board.clone()], HashSet::new());
        while let Some(board) = waiting.pop() {
            let (status, text) = (self.rules.status(&board), board.to_string());
            if status == Status::Won || seen.len() > HOPELESS_BOARDS {
                return false;
            } else if status == Status::Playing
                && !self.hopeless.contains(&text)
                && seen.insert(text)
            {
                waiting.extend(self.rules.moves(&board).into_iter().map(|(_, after)| after));
            }
        }
        self.hopeless.extend(seen);
        true
    }

    /// A broken law, with its board and with moves by their names.
    pub(super) fn explain(&self, violation: &Violation) -> Fault {
        let Position { mut state, mut board, mut names } = self.start.clone();
        for &choice in &violation.path {
            let (step, next) = self.problem.moves(&state).swap_remove(choice);
            let Some(after) = self.rules.after(&board, step) else { break };
            names.push(self.rules.move_name(&board, step));
            (state, board) = (next, after);
        }
        let name = |step: Move| match self.rules.after(&board, step) {
            Some(_) => self.rules.move_name(&board, step),
            None => "some move".into(),
        };
        let detail = self.rules.known_moves().into_iter().fold(
            violation.detail.clone(),
            |text, step| match format!("{step:?}") {
                token if text.contains(&token) => text.replace(&token, &name(step)),
                _ => text,
            },
        );
        Fault::at(self.rules, &board, names, format!("broken law: {}\n{detail}", violation.law))
    }
}
