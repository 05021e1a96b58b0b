//! The states that A* has expanded, as a trie of their masks, to find one that dominates another.

use super::{Node, Part, Search};
use crate::{Meter, SearchProblem, StopReason, Tuning};

/// Stands for no branch. It is the root's place, which no child can have.
const NONE: u32 = 0;

/// The nodes that have been expanded, for a problem in which some states
/// [dominate](Tuning::dominance_masks) others. `astar.rs` is the example.
#[derive(Default)]
pub struct Dominators {
    /// The root first, unless it is empty.
    branches: Vec<Branch>,
    /// The masks of the state in hand.
    masks: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Branch {
    mask: u32,
    /// The least g of any state below it.
    least_g: u32,
    first_child: u32,
    next_sibling: u32,
}

impl<P: SearchProblem> Part<P> for Dominators {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.branches.clear();
        Ok(())
    }
}

impl Dominators {
    /// Whether an earlier node that is no deeper dominates `node`. If none does, `node` is added.
    /// Dominance is a matter of moves, so with costs it is always `false`.
    #[inline(always)]
    pub fn dominate<P: SearchProblem>(
        &mut self,
        search: &Search<P>,
        node: &Node<P>,
    ) -> Result<bool, StopReason> {
        let mut has_masks = false;
        if !search.has_costs() {
            search.problem.tuning().dominance_masks(&node.state, |mask| {
                has_masks = true;
                self.masks.push(mask);
            });
        }
        Ok(has_masks && !self.admit_masks(node.depth, &search.meter)?)
    }

    #[inline(never)]
    fn admit_masks(&mut self, g: u32, meter: &Meter) -> Result<bool, StopReason> {
        let is_dominated = !self.branches.is_empty() && self.has_dominator(0, &self.masks, g);
        let added = if is_dominated { meter.check() } else { self.insert(g, meter) };
        self.masks.clear();
        added.map(|()| !is_dominated)
    }

    fn has_dominator(&self, parent: u32, masks: &[u32], g: u32) -> bool {
        let Some((&mask, rest)) = masks.split_first() else { return true };
        self.children(parent).any(|(place, child)| {
            mask & !child.mask == 0 && child.least_g <= g && self.has_dominator(place, rest, g)
        })
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = (u32, Branch)> {
        let at = |place: u32| (place != NONE).then(|| (place, self.branches[place as usize]));
        let first = at(self.branches[parent as usize].first_child);
        std::iter::successors(first, move |(_, branch)| at(branch.next_sibling))
    }

    fn insert(&mut self, g: u32, meter: &Meter) -> Result<(), StopReason> {
        let leaf = Branch { mask: 0, least_g: g, first_child: NONE, next_sibling: NONE };
        if self.branches.is_empty() {
            meter.memory.push(&mut self.branches, leaf)?;
        }
        let mut parent = 0;
        for &mask in &self.masks {
            let known = self.children(parent).find(|(_, child)| child.mask == mask);
            parent = match known {
                Some((place, child)) => {
                    self.branches[place as usize].least_g = g.min(child.least_g);
                    place
                }
                None => {
                    let place =
                        u32::try_from(self.branches.len()).map_err(|_| StopReason::Memory)?;
                    let next_sibling = self.branches[parent as usize].first_child;
                    meter.memory.push(&mut self.branches, Branch { mask, next_sibling, ..leaf })?;
                    self.branches[parent as usize].first_child = place;
                    place
                }
            };
        }
        Ok(())
    }
}
