//! Rush Hour backwards, over sets of positions.
//!
//! A set has a mask of places for each vehicle, and stands for all positions that agree with the
//! masks. The first has the red car at the exit and the others anywhere. So a vehicle that has no
//! part in the solution is never moved, where a forward search tries all its places.

mod landmarks;
mod lanes;
mod masks;

use puzzle_kit::{Picture, Point, Reach, Sets, Size};
use state_search::{SearchProblem, Tuning};

use self::landmarks::Landmarks;
use self::lanes::Lane;
use self::masks::{Mask, Masks, has, highest, lowest, places};
use crate::piece::Piece;
use crate::rush_hour::Drive;
use crate::tray::Tray;

impl SearchProblem for Backwards {
    type State = Box<[Mask]>;
    /// From the furthest place that the vehicle may have come from.
    type Move = Drive;

    fn start(&self) -> Box<[Mask]> {
        self.goals.first(self.lanes.len())
    }

    fn is_goal(&self, set: &Box<[Mask]>) -> bool {
        self.lanes.iter().zip(set).all(|(lane, &mask)| has(mask, lane.start))
    }

    /// A vehicle has come to an edge of its mask from some places beyond that edge. All the others
    /// were then clear of the cells that it swept.
    fn successors(
        &self,
        set: &Box<[Mask]>,
        _: Option<Drive>,
        mut visit: impl FnMut(Drive, Box<[Mask]>),
    ) {
        let after = Masks::of(set);
        for (vehicle, lane) in self.lanes.iter().enumerate() {
            let outside = self.reachable[vehicle] & !after[vehicle];
            for (way, edges) in [(1, outside >> 1), (-1, outside << 1)] {
                for edge in places(after[vehicle] & edges) {
                    let (mut before, mut origins) = (after & !lane.clashes[edge], 0);
                    let beyond = (1..).map(|cells| edge.wrapping_add_signed(way * cells));
                    for origin in beyond.take_while(|&place| has(outside, place)) {
                        origins |= 1 << origin;
                        before = before & !lane.clashes[origin];
                        before[vehicle] = origins;
                        if !self.tighten(&mut before, after) {
                            break;
                        }
                        visit(
                            Drive::backwards(lane.vehicle.letter, origin, edge),
                            before.first(set.len()),
                        );
                    }
                }
            }
        }
    }

    fn lower_bound(&self, set: &Box<[Mask]>) -> Option<u32> {
        (!set.contains(&0)).then(|| self.landmarks.moves_to(&self.lanes, set))
    }

    fn heap_bytes(&self, set: &Box<[Mask]>) -> usize {
        size_of_val(&**set)
    }

    fn tuning(&self) -> &impl Tuning<Box<[Mask]>, Drive> {
        self
    }
}

impl Tuning<Box<[Mask]>, Drive> for Backwards {
    /// The way from the start to a set is no longer than that to any part of it.
    fn dominance_masks(&self, set: &Box<[Mask]>, visit: impl FnMut(u32)) {
        set.iter().map(|&mask| mask.into()).for_each(visit);
    }
}

#[derive(Clone)]
pub(crate) struct Backwards {
    tray: Tray,
    lanes: Vec<Lane>,
    landmarks: Landmarks,
    reachable: Masks,
    goals: Masks,
}

impl Backwards {
    pub(crate) fn new(tray: &Tray) -> Self {
        let lanes = Lane::all(tray);
        let landmarks = Landmarks::new(&lanes);
        let reachable = lanes.iter().enumerate().map(|(nth, lane)| landmarks.reachable(nth, lane));
        let reachable = Masks::of(&Vec::from_iter(reachable));
        let mut problem =
            Self { tray: tray.clone(), lanes, landmarks, reachable, goals: reachable };
        let mut goals = reachable;
        goals[0] &= 1 << tray.goal[0].place();
        problem.goals = if problem.tighten(&mut goals, Masks::ALL) { goals } else { Masks::NONE };
        problem
    }

    /// Takes out each place that clashes with every place of another vehicle. `tight` has been
    /// through this already. Returns whether any position is left.
    fn tighten(&self, set: &mut Masks, mut tight: Masks) -> bool {
        loop {
            let mut has_changed = false;
            for (vehicle, lane) in self.lanes.iter().enumerate() {
                let mask = set[vehicle];
                if mask == 0 {
                    return false;
                } else if std::mem::replace(&mut tight[vehicle], mask) != mask {
                    *set = *set & !lane.always_clashing(mask);
                    has_changed = true;
                }
            }
            if !has_changed {
                return true;
            }
        }
    }
}

impl Sets for Backwards {
    fn forwards(&self, steps: &[Drive]) -> Vec<Drive> {
        let mut now = Vec::from_iter(self.lanes.iter().map(|lane| lane.start));
        let drive = |step: &Drive| {
            let (letter, to) = step.arrival();
            let vehicle = self.lanes.iter().position(|lane| lane.vehicle.letter == letter)?;
            Some(Drive::new(letter, std::mem::replace(&mut now[vehicle], to), to))
        };
        steps.iter().rev().filter_map(drive).collect()
    }

    /// For each vehicle, the cells that it covers wherever it is, and those that it may cover.
    fn draw(&self, set: &Box<[Mask]>) -> Picture {
        let certain = |(lane, &mask): (&Lane, &Mask)| {
            let spread = (mask != 0).then(|| highest(mask) - lowest(mask))?;
            let cells = lane.length().checked_sub(spread).filter(|&cells| cells > 0)?;
            let Piece { letter, row, column, .. } = lane.vehicle.at(highest(mask));
            let size =
                if lane.vehicle.is_across() { Size::new(1, cells) } else { Size::new(cells, 1) };
            Some(Piece::rectangle(letter, row, column, size))
        };
        let pieces = self.lanes.iter().zip(set).filter_map(certain).collect();
        let mut picture = Tray { pieces, ..self.tray.clone() }.picture();
        for (lane, &mask) in self.lanes.iter().zip(set).filter(|(_, mask)| mask.count_ones() > 1) {
            for run in Vec::from_iter(places(mask)).chunk_by(|one, next| one + 1 == *next) {
                let ends =
                    [run[0], run[run.len() - 1] + lane.length() - 1].map(|it| lane.vehicle.at(it));
                let ends = ends.map(|Piece { row, column, .. }| Point::new(row, column));
                picture = picture.with_reach(Reach { symbol: lane.vehicle.letter, ends });
            }
        }
        picture
    }
}
