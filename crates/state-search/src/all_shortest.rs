//! All the shortest solutions, counted without being listed.
//!
//! Once their length is known, a breadth-first search keeps every move from one layer into the next,
//! as far as the lower bound allows. It uses no skipping, sleep set or symmetry, since those drop
//! solutions as long as the ones that they keep.

use std::num::NonZeroU32;

use crate::astar::astar;
use crate::memory::Account;
use crate::parts::Workspace;
use crate::store::{FlatMap, Slot};
use crate::walk::{moves_left, try_successors};
use crate::{DefaultHasher, Limits, Meter, Outcome, SearchProblem, StopReason};

/// The shortest sequences of moves that solve a problem.
#[derive(Debug, Clone)]
pub struct AllShortest<M> {
    /// The first is the start.
    nodes: Vec<Node>,
    edges: Vec<Edge<M>>,
    goals: Vec<usize>,
}

#[derive(Debug, Clone, Copy)]
struct Node {
    /// `None` if there are too many to hold.
    paths: Option<u64>,
    newest_edge: Option<u32>,
}

/// A move into a node.
#[derive(Debug, Clone, Copy)]
struct Edge<M> {
    from: u32,
    step: M,
    /// The one before it into the same node.
    older: Option<u32>,
}

/// Finds all the solutions of the fewest moves, whatever they cost. There are none if `problem` is
/// unsolvable within the move limit.
///
/// # Errors
///
/// If another limit stops it.
pub fn all_shortest<P: SearchProblem>(
    problem: &P,
    limits: &Limits,
) -> Result<AllShortest<P::Move>, StopReason> {
    let mut limits = limits.clone();
    limits.deadline = limits.deadline_from_now();
    let mut all = AllShortest { nodes: Vec::new(), edges: Vec::new(), goals: Vec::new() };
    match Workspace::default().run(problem, &limits, astar::<P, DefaultHasher>).outcome {
        Outcome::Solved(moves) => {
            let memory = Account::new(&limits, 0);
            all.fill(problem, moves.len() as u32, &mut Meter::new(&limits, &memory))?;
        }
        Outcome::Stopped { reason, .. } => return Err(reason),
        _ => {}
    }
    Ok(all)
}

impl<M: Copy> AllShortest<M> {
    /// How many there are, or `None` if that is more than `u64::MAX`.
    pub fn count(&self) -> Option<u64> {
        self.goals.iter().try_fold(0_u64, |sum, &goal| sum.checked_add(self.nodes[goal].paths?))
    }

    /// Each of them once, worked out as it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<M>> {
        self.goals.iter().flat_map(|&goal| {
            let first = self.completed(Vec::new(), self.nodes[goal].newest_edge);
            // Like an odometer: the edge nearest the start that has an older one turns over.
            let next = |path: &Vec<Edge<M>>| {
                let place = path.iter().rposition(|edge| edge.older.is_some())?;
                Some(self.completed(path[..place].to_vec(), path[place].older))
            };
            std::iter::successors(Some(first), next)
                .map(|path| path.iter().rev().map(|it| it.step).collect())
        })
    }

    /// `path` leads back from a goal. It goes on by `edge`, and then by the newest edges.
    fn completed(&self, mut path: Vec<Edge<M>>, mut edge: Option<u32>) -> Vec<Edge<M>> {
        while let Some(place) = edge {
            let step = self.edges[place as usize];
            path.push(step);
            edge = self.nodes[step.from as usize].newest_edge;
        }
        path
    }

    #[inline(never)] // Within its caller it would take longer to compile.
    fn fill<P: SearchProblem<Move = M>>(
        &mut self,
        problem: &P,
        length: u32,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let Self { nodes, edges, goals } = self;
        let number = |place: usize| {
            u32::try_from(place).ok().filter(|&it| it < u32::MAX).ok_or(StopReason::Memory)
        };
        let (mut states, mut places) =
            (Vec::new(), FlatMap::<_, NonZeroU32, DefaultHasher>::default());
        places.improve(&problem.start(), NonZeroU32::MIN, meter)?;
        meter.memory.push(&mut states, problem.start())?;
        meter.memory.push(nodes, Node { paths: Some(1), newest_edge: None })?;
        let mut layer = 0..1;
        for g in 1..=length {
            for from in layer.clone() {
                let state = states[from].clone();
                meter.expand(problem, &state, g - 1)?;
                try_successors(problem, &state, None, |step, next| {
                    meter.generate();
                    if moves_left(problem, &next).is_none_or(|h| g + h > length) {
                        return Ok(());
                    }
                    let to = match places.slot(&next) {
                        Slot::Taken(place) => place.get() as usize - 1,
                        _ => {
                            places.improve(
                                &next,
                                NonZeroU32::MIN.saturating_add(number(states.len())?),
                                meter,
                            )?;
                            meter.memory.push(&mut states, next)?;
                            meter.memory.push(nodes, Node { paths: Some(0), newest_edge: None })?;
                            nodes.len() - 1
                        }
                    };
                    if to >= layer.end {
                        let older = nodes[to].newest_edge.replace(number(edges.len())?);
                        meter.memory.push(edges, Edge { from: from as u32, step, older })?;
                        nodes[to].paths = nodes[to]
                            .paths
                            .zip(nodes[from].paths)
                            .and_then(|(own, more)| own.checked_add(more));
                    }
                    Ok(())
                })?;
                meter.charge_heap(problem, &state, || 2 * states.len())?;
            }
            layer = layer.end..states.len();
        }
        goals.extend(layer);
        Ok(())
    }
}
