//! A lower bound: the tilts that a red marble needs if the others are always where it suits it.
//!
//! Other marbles can only stop it short of its lane's end, by one cell each. Letting it stop on
//! any of those cells gives a graph on cells alone, and distances in that are never too high.

use state_search::{Limits, LookupTable, StopReason};

use crate::board::Place;
use crate::slides::{FALLEN, Slides};
use crate::{Cell, Tilt};

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Bound {
    tilts: LookupTable<u32>,
}

impl Bound {
    /// Finds the distances by a BFS from the holes. `others` is the number of other marbles.
    pub(crate) fn new(slides: &Slides, others: usize, limits: &Limits) -> Result<Self, StopReason> {
        let mut table = LookupTable::filled(slides.len(), UNREACHED, limits)?;
        let mut queue = LookupTable::filled(slides.len() + 1, FALLEN, limits)?;
        let (tilts, queue) = (&mut *table, &mut *queue);
        let (mut done, mut queued) = (0, 0);
        for hole in slides.all(Cell::Hole) {
            (tilts[hole as usize], queue[queued]) = (0, hole);
            queued += 1;
        }
        while done < queued {
            let place = queue[done];
            let further = tilts[place as usize] + 1;
            for tilt in Tilt::ALL {
                let stop = slides.stop(place, tilt);
                let is_near_end = stop != FALLEN
                    && stop.abs_diff(place)
                        <= place.abs_diff(slides.step(place, tilt, others as i32));
                if is_near_end || further == 1 {
                    for origin in slides.behind(place, tilt) {
                        let known = &mut tilts[origin as usize];
                        queue[queued] = origin;
                        queued += usize::from(*known == UNREACHED);
                        *known = further.min(*known);
                    }
                }
            }
            done += 1;
            if done % (1 << 16) == 0 {
                limits.check()?;
            }
        }
        tilts[FALLEN as usize] = 0;
        Ok(Self { tilts: table })
    }

    /// `None` if a red marble at `place` can never fall.
    #[inline(always)]
    pub(crate) fn of(&self, place: Place) -> Option<u32> {
        Some(self.tilts[place as usize]).filter(|&tilts| tilts != UNREACHED)
    }
}
