//! A plugin's plain rules and its search problem, played side by side.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

use state_search::laws::Violation;
use state_search::{Limits, SearchProblem, StopReason};

use super::fault::{caught, other_name};
use super::{Fault, fewer_for};
use crate::puzzle::rules::{Board, Rules, fingerprint};
use crate::solver::erased::Erased;
use crate::solver::values::{Move, State};
use crate::{Rng, Status};

/// Of so many positions the text is read back too, and each board of one state counts apart.
const CLOSELY_COMPARED: usize = 500;
/// On a large board they are fewer, so that their texts come to no more than this.
const CLOSELY_COMPARED_BYTES: usize = 32 << 20;
/// A fault draws no more boards than this.
const DRAWN_BOARDS: usize = 4;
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
    /// The fingerprints of boards from which the game cannot be won.
    hopeless: HashSet<u64>,
    compared: usize,
    closely: usize,
    walk_length: usize,
    limits: &'a Limits,
    /// The limit that has ended the walk, if one has.
    pub(super) stopped: Option<StopReason>,
}

#[derive(Clone)]
struct Position {
    state: State,
    board: Board,
    names: Names,
}

/// The names of the moves from the start. Positions share their beginnings.
#[derive(Clone, Default)]
struct Names(Option<Rc<(Self, String)>>);

impl Names {
    fn and(&self, name: String) -> Self {
        Self(Some(Rc::new((self.clone(), name))))
    }

    fn to_vec(&self) -> Vec<String> {
        let links = std::iter::successors(self.0.as_deref(), |(before, _)| before.0.as_deref());
        let mut names = Vec::from_iter(links.map(|(_, name)| name.clone()));
        names.reverse();
        names
    }
}

impl<'a> Lockstep<'a> {
    pub(super) fn new(
        rules: &'a dyn Rules,
        problem: &'a Erased,
        board: &Board,
        moves: usize,
        cost: Option<&'static str>,
        is_dead_end: &'a dyn Fn(&Board) -> bool,
        limits: &'a Limits,
    ) -> Self {
        let start =
            Position { state: problem.start(), board: board.clone(), names: Names::default() };
        let affordable = CLOSELY_COMPARED_BYTES / (1 + board.to_string().len());
        let closely = fewer_for(moves, affordable.min(CLOSELY_COMPARED)).max(2);
        let hopeless = HashSet::new();
        Self {
            rules,
            problem,
            start,
            cost,
            is_dead_end,
            hopeless,
            compared: 0,
            closely,
            walk_length: fewer_for(moves, WALK_LENGTH),
            limits,
            stopped: None,
        }
    }

    /// Near the start first, then along `solution` and some random walks, and then around all those,
    /// up to `positions`. Returns how many it compared.
    pub(super) fn walk(
        &mut self,
        solution: Option<&[usize]>,
        positions: usize,
    ) -> Result<u64, Fault> {
        let near = self.compare(&self.start.clone())?;
        // One state may stand for several boards, and each of them must agree with it.
        self.spread(near, self.closely / 2 - 1, |it| (it.state.clone(), fingerprint(&it.board)))?;

        let (mut rng, length) = (Rng::new(0), self.walk_length);
        let random = (0..WALKS).map(|_| Vec::from_iter((0..length).map(|_| rng.below(1 << 16))));
        let mut passed = Vec::new();
        for choices in solution.map(<[_]>::to_vec).into_iter().chain(random) {
            let (mut position, first) = (self.start.clone(), passed.len());
            for choice in choices.into_iter().chain([0]) {
                let mut next = self.compare(passed.push_mut(position))?;
                let Some(choice) = choice.checked_rem(next.len()) else { break };
                position = next.swap_remove(choice);
            }
            passed[first..].reverse();
        }

        self.spread(passed, positions, |it| it.state.clone())?;
        Ok(self.compared as u64)
    }

    /// Compares `first` and then the positions nearest to those, up to `most` that differ in `key`.
    fn spread<K: Eq + Hash>(
        &mut self,
        first: Vec<Position>,
        most: usize,
        key: impl Fn(&Position) -> K,
    ) -> Result<(), Fault> {
        let mut seen = HashSet::new();
        let mut is_wanted = |it: &Position| seen.len() < most && seen.insert(key(it));
        let mut queue = VecDeque::from_iter(first.into_iter().filter(&mut is_wanted));
        while let Some(position) = queue.pop_front() {
            queue.extend(self.compare(&position)?.into_iter().filter(&mut is_wanted));
        }
        Ok(())
    }

    fn compare(&mut self, position: &Position) -> Result<Vec<Position>, Fault> {
        self.stopped = self.stopped.or(self.limits.check().err());
        if self.stopped.is_some() {
            return Ok(Vec::new());
        }
        self.compared += 1;
        let compared = caught(|| {
            // For the sake of any panic.
            self.problem.lower_bound(&position.state);
            self.successors(position)
        });
        let Position { board, names, .. } = position;
        compared.unwrap_or_else(|panic| Err(Fault::at(self.rules, board, names.to_vec(), panic)))
    }

    /// The positions after each of the problem's moves, if the plain rules agree.
    fn successors(
        &mut self,
        position @ Position { state, board, names }: &Position,
    ) -> Result<Vec<Position>, Fault> {
        let rules = self.rules;
        let fault = |cause: String| Err(Fault::at(rules, board, names.to_vec(), cause));
        let (status, is_goal) = (rules.status(board), self.problem.is_goal(state));
        if is_goal != (status == Status::Won) {
            return fault(format!("`is_goal` says {is_goal}, but `status` says {status:?}"));
        } else if status != Status::Playing {
            return Ok(Vec::new());
        }
        let (plain, offered) = (rules.moves(board), self.problem.moves(state));
        if self.compared <= self.closely
            && let Some(cause) = self
                .unsteady(board, &plain)
                .or_else(|| {
                    self.misread(board)
                        .map(|it| self.problem.check_state(state).err().unwrap_or(it))
                })
                .or_else(|| self.misnamed(board, &plain))
        {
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
                    self.problem.cost(&position.state, step, &state).unwrap_or(1),
                    rules.cost(board, step, metric),
                )
                && costs.0 != costs.1
            {
                return fault(format!(
                    "{name} costs {} in the problem, but {} on the board",
                    costs.0, costs.1
                ));
            }
            next.push(Position { state, board: after.clone(), names: names.and(name) });
        }
        let is_offered = |step| offered.iter().any(|&(it, _)| it == step);
        let left_out = Vec::from_iter(plain.iter().filter(|(step, _)| !is_offered(*step)));
        if left_out.is_empty() {
            return Ok(next);
        }
        let reached: HashSet<_> =
            next.iter().map(|it| &it.board).chain([board]).map(fingerprint).collect();
        for (step, after) in left_out {
            if !reached.contains(&fingerprint(after)) && !self.is_hopeless(after) {
                return fault(format!(
                    "`successors` lacks the move {}, which `moves` has",
                    rules.move_name(board, *step)
                ));
            }
        }
        Ok(next)
    }

    /// This comes first, since it would pass for a fault of `read` or `after`.
    fn unsteady(&self, board: &Board, plain: &[(Move, Board)]) -> Option<String> {
        let again = self.rules.moves(board);
        let is_repeated = |(step, after): &(Move, Board)| {
            let mut same = again.iter().filter(|(other, _)| other == step);
            same.next().is_some_and(|(_, it)| it.to_string() == after.to_string())
        };
        let (step, _) = plain.iter().find(|it| !is_repeated(it))?;
        let name = self.rules.move_name(board, *step);
        Some(format!("`moves` gives two different boards for the move {name}"))
    }

    fn misread(&self, board: &Board) -> Option<String> {
        let rules = self.rules;
        let text = rules.write(board);
        match rules.read_all(&text) {
            Ok(boards) if boards.len() == 1 && rules.write(&boards[0]) == text => {
                let [own, read] = [board, &boards[0]].map(|it| rules.moves(it).len());
                (own != read).then(|| format!(
                    "it has {own} moves, but {read} once its text is read back; are there two pieces on one cell?"
                ))
            }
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
            let (status, key) = (self.rules.status(&board), fingerprint(&board));
            if status == Status::Won || seen.len() > HOPELESS_BOARDS {
                return false;
            } else if status == Status::Playing && !self.hopeless.contains(&key) && seen.insert(key)
            {
                waiting.extend(self.rules.moves(&board).into_iter().map(|(_, after)| after));
            }
        }
        self.hopeless.extend(seen);
        true
    }

    /// A broken law, with its board, and with the moves and states that it mentions as people know them.
    pub(super) fn explain(&self, violation: &Violation) -> Fault {
        let (mut passed, mut names) =
            (vec![(self.start.state.clone(), self.start.board.clone())], Vec::new());
        for &choice in &violation.path {
            let (state, board) = &passed[passed.len() - 1];
            let (step, next) = self.problem.moves(state).swap_remove(choice);
            let Some(after) = self.rules.after(board, step) else { break };
            names.push(self.rules.move_name(board, step));
            passed.push((next, after));
        }
        let board = passed[passed.len() - 1].1.clone();

        let mut detail = violation.detail.clone();
        for step in self.rules.known_moves() {
            let name = self.rules.after(&board, step).map(|_| self.rules.move_name(&board, step));
            detail = detail.replace(&format!("{step:?}"), name.as_deref().unwrap_or("some move"));
        }
        let (known, mut others) = (self.boards_around(passed), Vec::new());
        while let Some((from, to)) = detail.find('⟦').zip(detail.find('⟧')) {
            let token = detail[from..to + '⟧'.len_utf8()].to_owned();
            let name = match known.get(&token).filter(|_| others.len() < DRAWN_BOARDS) {
                Some(other) => {
                    others.push(self.rules.write(other));
                    other_name(others.len() - 1)
                }
                None => "another state".into(),
            };
            detail = detail.replace(&token, &name);
        }
        let cause = format!("broken law: {}\n{detail}", violation.law);
        Fault::at(self.rules, &board, names, cause).with_others(others)
    }

    /// By the tokens of their states: the boards of `path`, and the nearest others.
    fn boards_around(&self, path: Vec<(State, Board)>) -> HashMap<String, Board> {
        let (mut queue, mut boards) = (VecDeque::from_iter(path.into_iter().rev()), HashMap::new());
        while boards.len() < super::STATES
            && let Some((state, board)) = queue.pop_front()
        {
            if boards.insert(format!("{state:?}"), board.clone()).is_none() {
                let after = |(step, next)| Some((next, self.rules.after(&board, step)?));
                queue.extend(self.problem.moves(&state).into_iter().filter_map(after));
            }
        }
        boards
    }
}
