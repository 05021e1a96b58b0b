//! A lower bound from landmarks: the places that vehicles must pass on *every* way from the start to
//! some position.

use super::lanes::Lane;
use super::masks::{Mask, Masks, has, highest, lowest, places};

/// For each vehicle and place, what all ways of getting it there have in common. A vehicle that must
/// move at all has the bit of its start too. A place that cannot be reached has every bit.
#[derive(Clone)]
pub(super) struct Landmarks(Vec<Vec<Masks>>);

impl Landmarks {
    /// A vehicle gets to a place from the one before, once all in its way have got out of it. Begun
    /// with every place out of reach, that rule is applied until nothing changes.
    pub(super) fn new(lanes: &[Lane]) -> Self {
        let mut all = Self(lanes.iter().map(|lane| vec![Masks::ALL; lane.clashes.len()]).collect());
        for (vehicle, lane) in lanes.iter().enumerate() {
            all.0[vehicle][lane.start] = Masks::NONE;
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (vehicle, lane) in lanes.iter().enumerate() {
                for place in places(lane.places).filter(|&place| place != lane.start) {
                    let before = if place < lane.start { place + 1 } else { place - 1 };
                    let mut passed = all.0[vehicle][before];
                    passed[vehicle] |= 1 << place | 1 << lane.start;
                    for (other, theirs) in lanes.iter().enumerate() {
                        let clear = theirs.places & !lane.clashes[place][other];
                        if !has(clear, theirs.start) {
                            passed = passed | all.of_any(other, theirs, clear);
                        }
                    }
                    has_changed |= std::mem::replace(&mut all.0[vehicle][place], passed) != passed;
                }
            }
        }
        all
    }

    pub(super) fn reachable(&self, vehicle: usize, lane: &Lane) -> Mask {
        let reached = places(lane.places).filter(|&place| self.0[vehicle][place] != Masks::ALL);
        reached.fold(0, |mask, place| mask | 1 << place)
    }

    /// The landmarks of getting `vehicle` to any place of `mask`, which lacks its start. Only the nearest
    /// place on each side matters.
    fn of_any(&self, vehicle: usize, lane: &Lane, mask: Mask) -> Masks {
        let (before, after) = sides(mask, lane.start);
        let own = &self.0[vehicle];
        match (before, after) {
            (0, 0) => Masks::ALL,
            (_, 0) => own[highest(before)],
            (0, _) => own[lowest(after)],
            _ => own[highest(before)] & own[lowest(after)],
        }
    }

    /// At least how many moves lead from the start to a position of `set`.
    pub(super) fn moves_to(&self, lanes: &[Lane], set: &[Mask]) -> u32 {
        let mut passed = Masks::NONE;
        for (vehicle, (lane, &mask)) in lanes.iter().zip(set).enumerate() {
            if !has(mask, lane.start) {
                passed = passed | self.of_any(vehicle, lane, mask);
            }
        }
        let each = lanes.iter().zip(set).enumerate();
        each.map(|(vehicle, (lane, &mask))| moves(lane.start, passed[vehicle], mask)).sum()
    }
}

/// The moves of a vehicle that must pass the places `passed`, and end in one of `ends`: one for each
/// side that it must go to, and one more if it cannot stay at the far end of either.
fn moves(start: usize, passed: Mask, ends: Mask) -> u32 {
    if passed == 0 {
        return 0;
    }
    let (before, after) = sides(passed, start);
    if before | after == 0 {
        return 1 + u32::from(ends == 1 << start);
    }
    let may_stay = before != 0 && lowest(ends) <= lowest(before)
        || after != 0 && highest(ends) >= highest(after);
    u32::from(before != 0) + u32::from(after != 0) + u32::from(!may_stay)
}

/// The places of `mask` before `start`, and those after it.
fn sides(mask: Mask, start: usize) -> (Mask, Mask) {
    let before = (1 << start) - 1;
    (mask & before, mask & !before & !(1 << start))
}
