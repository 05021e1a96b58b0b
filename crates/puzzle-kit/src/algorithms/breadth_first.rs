//! `bfs` and `bidirectional`

use state_search::{Reversible, Shortcuts, Sides};

use super::SKIP;
use crate::{Algorithm, Built, Options, Problem, Refusal, Setting};

const SIDES: Setting =
    Setting::new("sides", &["cheaper", "alternate"], "Which side grows next").or("cheaper");

const COMMUTE: Setting = Setting::switch("commute", "Try commuting moves in one order only");
const SYMMETRY: Setting = Setting::switch("symmetry", "Expand only one of symmetric states");
const FORGET: Setting = Setting::switch("forget", "Forget old layers where moves can be undone");

pub(crate) struct Bfs;

impl Algorithm for Bfs {
    const NAME: &'static str = "bfs";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[SKIP, COMMUTE, SYMMETRY, FORGET];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let [skips, commuting, symmetry, forgetting] =
            [SKIP, COMMUTE, SYMMETRY, FORGET].map(|it| options.is(&it, "on"));
        let mut shortcuts = Shortcuts::default();
        (shortcuts.commuting, shortcuts.symmetry, shortcuts.forgetting) =
            (commuting, symmetry, forgetting);
        Ok(Box::new(state_search::Bfs::new().with_skipping(skips).with_shortcuts(shortcuts)))
    }
}

pub(crate) struct Bidirectional;

impl Algorithm for Bidirectional {
    const NAME: &'static str = "bidirectional";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[SKIP, SIDES];

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(options: &Options) -> Built<P> {
        let sides = if options.is(&SIDES, "alternate") { Sides::Alternate } else { Sides::Cheaper };
        let search = state_search::Bidirectional::new().with_sides(sides);
        Ok(Box::new(search.with_skipping(options.is(&SKIP, "on"))))
    }
}
