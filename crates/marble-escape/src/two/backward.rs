//! True predecessors. A tilt cannot be undone by tilting back: many positions lead to one.
//!
//! A shortest path alternates between the axes, so before a tilt it is either at the start or at
//! rest across that tilt's axis. Only those predecessors are listed.

use std::iter::once;

use state_search::Reversible;

use super::{Pair, TwoMarbles};
use crate::board::Place;
use crate::{Cell, Tilt};

impl Reversible for TwoMarbles {
    fn goals(&self, mut visit: impl FnMut(Pair)) {
        visit(Pair::ESCAPED);
    }

    #[inline]
    fn predecessors(&self, &to: &Pair, mut visit: impl FnMut(Tilt, Pair)) {
        for tilt in Tilt::ALL {
            if to == Pair::ESCAPED {
                self.offer_wins(tilt, &mut |red, blue| {
                    self.try_pair(Pair { red, blue }, tilt, to, &mut visit);
                });
            } else if self.is_at_rest(to, tilt) {
                self.origins(to, tilt, &mut visit);
            }
        }
    }

    /// Before a win, blue may be almost anywhere.
    fn goal_weight(&self) -> usize {
        self.slides.len() / 2
    }
}

impl TwoMarbles {
    /// Offers the positions from which `tilt` leads to `to`. Marbles in different lanes never
    /// touch, so each may have come from any cell of its lane that has a wall beside it.
    #[inline]
    fn origins(&self, to: Pair, tilt: Tilt, visit: &mut impl FnMut(Tilt, Pair)) {
        let slides = &self.slides;
        let lane = |place| once(place).chain(slides.behind(place, tilt));
        if slides.lanes_between(to.red, to.blue, tilt) <= 1
            || self.tilt(self.start, tilt) == Some(to)
        {
            for red in lane(to.red) {
                lane(to.blue).for_each(|blue| self.try_pair(Pair { red, blue }, tilt, to, visit));
            }
            return;
        }
        let walls = |place| slides.walls_beside(place, tilt);
        for red in lane(to.red).filter(|&red| walls(red) != 0) {
            for blue in lane(to.blue).filter(|&blue| walls(red) & walls(blue) != 0) {
                if (Pair { red, blue }) != to {
                    visit(tilt, Pair { red, blue });
                }
            }
        }
    }

    fn try_pair(&self, from: Pair, tilt: Tilt, to: Pair, visit: &mut impl FnMut(Tilt, Pair)) {
        let is_other = from.red != from.blue && from != to;
        if is_other && self.may_precede(from, tilt) && self.tilt(from, tilt) == Some(to) {
            visit(tilt, from);
        }
    }

    /// Offers each position in which red lines up with a hole and the pair could be at rest.
    fn offer_wins(&self, tilt: Tilt, offer: &mut impl FnMut(Place, Place)) {
        let slides = &self.slides;
        for red in slides.all(Cell::Hole).flat_map(|hole| slides.behind(hole, tilt)) {
            if tilt.across().iter().any(|&side| slides.is_against_wall(red, side)) {
                slides.all(Cell::Floor).for_each(|blue| offer(red, blue));
            } else {
                let neighbours = tilt.across().map(|side| slides.step(red, side, 1));
                let at_start = Some(self.start.blue).filter(|blue| !neighbours.contains(blue));
                let blues = neighbours.into_iter().chain(at_start);
                blues.filter(|&blue| slides.is_floor(blue)).for_each(|blue| offer(red, blue));
            }
        }
    }

    #[inline]
    fn may_precede(&self, from: Pair, tilt: Tilt) -> bool {
        from == self.start || tilt.across().iter().any(|&side| self.is_at_rest(from, side))
    }

    #[inline]
    fn is_at_rest(&self, pair: Pair, tilt: Tilt) -> bool {
        self.tilt(pair, tilt) == Some(pair)
    }
}
