//! The four problems.

/// What is asked about a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// 13459: 1 if ten tilts are enough, and otherwise 0.
    Possible,
    /// 13460: the fewest tilts, or -1 if ten are not enough.
    Fewest,
    /// 15644: as 13460, and the tilts on a second line.
    Tilts,
    /// 15653: the fewest tilts with no limit, or -1.
    Unlimited,
}

impl Problem {
    /// In the order of their numbers.
    pub const ALL: &[Self] = &[Self::Possible, Self::Fewest, Self::Tilts, Self::Unlimited];

    /// Its number at the judge.
    pub fn number(self) -> &'static str {
        ["13459", "13460", "15644", "15653"][self as usize]
    }

    pub(crate) fn max_tilts(self) -> Option<u32> {
        (self != Self::Unlimited).then_some(10)
    }

    /// The first number of the output, for a board that takes `shortest` tilts.
    pub(crate) fn verdict(self, shortest: Option<usize>) -> isize {
        let is_allowed = |tilts: &usize| self.max_tilts().is_none_or(|max| *tilts <= max as usize);
        match (self, shortest.filter(is_allowed)) {
            (Self::Possible, tilts) => tilts.is_some().into(),
            (_, Some(tilts)) => tilts as isize,
            (_, None) => -1,
        }
    }
}
