//! Sliding robots, with the mistakes that plugins really have.

use std::cell::Cell;
use std::fmt;

use puzzle_kit::{
    Entry, Input, Offer, Plain, Puzzle, ReadError, Rng, Runner, SettingError, Settings, Setup,
    Simple, Size, Solver, Status, check, read_all,
};
use state_search::{Limits, SearchProblem, StopReason};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    ManhattanBound,
    MissingMove,
    MovesBySortedPlace,
    UnreadableText,
    SharedName,
    OtherGoal,
    Panic,
    FalseSkip,
    OneMoveForAll,
}

thread_local! {
    /// Not a type parameter, since every search would then be compiled for each mistake.
    static MISTAKE: Cell<Option<Mistake>> = const { Cell::new(None) };
}

fn makes(mistake: Mistake) -> bool {
    MISTAKE.get() == Some(mistake)
}

const SIDE: i16 = 12;
const TARGET: i16 = 5 * SIDE + 6;
const FAR_FROM_THE_TARGET: &str = "0 11 132 143";

/// Their cells. The first must stop on the target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Robots([i16; 4]);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Push {
    robot: usize,
    way: char,
}

impl Robots {
    /// Each slides until it meets another or the edge.
    fn pushes(self) -> impl Iterator<Item = (Push, Self)> {
        let ways = [('U', -SIDE), ('D', SIDE), ('L', -1), ('R', 1)];
        let all = (0..4).flat_map(move |robot| ways.map(|(way, by)| (Push { robot, way }, by)));
        all.filter_map(move |(push, by)| {
            let step = |&at: &i16| {
                let is_inside = (0..SIDE * SIDE).contains(&(at + by))
                    && (at % SIDE - (at + by) % SIDE).abs() <= 1;
                Some(at + by).filter(|next| is_inside && !self.0.contains(next))
            };
            let mut next = self;
            next.0[push.robot] = std::iter::successors(step(&self.0[push.robot]), step).last()?;
            Some((push, next))
        })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let cells: Vec<_> = text.split(' ').filter_map(|cell| cell.parse().ok()).collect();
        cells.try_into().map(Self).map_err(|_| "there are four robots".into())
    }
}

impl fmt::Display for Robots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|cell| cell.to_string()).join(" "))
    }
}

struct Game(Robots);

impl SearchProblem for Game {
    type State = Robots;
    type Move = Push;

    fn start(&self) -> Robots {
        self.0
    }

    fn is_goal(&self, robots: &Robots) -> bool {
        robots.0[0] == TARGET || makes(Mistake::OtherGoal) && robots.0[1] == 1
    }

    fn successors(&self, robots: &Robots, last: Option<Push>, mut visit: impl FnMut(Push, Robots)) {
        for (push, mut next) in robots.pushes() {
            assert!(!makes(Mistake::Panic) || robots.0[3] != 23, "no robot gets here");
            if makes(Mistake::FalseSkip) && last.is_some_and(|it| it.way == push.way) {
                continue;
            } else if makes(Mistake::MovesBySortedPlace) {
                next.0[1..].sort_unstable();
            }
            if !makes(Mistake::MissingMove) || push != (Push { robot: 1, way: 'U' }) {
                visit(push, next);
            }
        }
    }

    fn lower_bound(&self, &Robots([at, ..]): &Robots) -> Option<u32> {
        let away = [(at / SIDE).abs_diff(TARGET / SIDE), (at % SIDE).abs_diff(TARGET % SIDE)];
        let moves =
            away.map(|cells| if makes(Mistake::ManhattanBound) { cells } else { cells.min(1) });
        Some(moves.into_iter().map(u32::from).sum())
    }
}

struct Plugin;

impl Puzzle for Plugin {
    const NAME: &'static str = "robots";

    type Board = Robots;
    type Move = Push;

    fn new(_: &Settings) -> Result<Self, SettingError> {
        Ok(Self)
    }

    fn read(&self, input: &mut Input) -> Result<Option<Robots>, ReadError> {
        let Some(line) = input.next_line()? else { return Ok(None) };
        let Robots(cells) = Robots::parse(line.text()).map_err(|cause| line.error(cause))?;
        Ok(Some(Robots(
            cells.map(|it| if makes(Mistake::UnreadableText) && it == 10 { 9 } else { it }),
        )))
    }

    fn problem<O: Offer>(
        &self,
        &robots: &Robots,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<Push>, StopReason> {
        Ok(offer.forward(Game(robots)))
    }

    fn moves(&self, robots: &Robots) -> Vec<(Push, Robots)> {
        let named = |it| if makes(Mistake::OneMoveForAll) { Push { robot: 0, ..it } } else { it };
        robots.pushes().map(|(push, next)| (named(push), next)).collect()
    }

    fn move_name(&self, _: &Robots, Push { robot, way }: Push) -> String {
        if makes(Mistake::SharedName) { way.into() } else { format!("{robot}{way}") }
    }

    fn status(&self, robots: &Robots) -> Status {
        if robots.0[0] == TARGET { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Robots {
        Robots([0, 36, 72, 108].map(|first| first + rng.below(36) as i16))
    }
}

impl Simple for Game {
    const NAME: &'static str = "robots";
    const EXAMPLE: &'static str = "60 67 132 143";

    fn new(start: Robots) -> Self {
        Self(start)
    }

    fn parse(text: &str) -> Result<Robots, String> {
        Robots::parse(text)
    }

    fn print(robots: &Robots) -> String {
        robots.to_string()
    }

    fn move_name(Push { robot, way }: Push) -> String {
        format!("{robot}{way}")
    }
}

/// Its goal lies far beyond the states near the start.
const DEEP: &str = "0 30 100 77";

fn fault(mistake: Mistake, text: &str) -> String {
    MISTAKE.set(Some(mistake));
    check::plugin::<Plugin>(text).unwrap_err().to_string()
}

#[test]
fn a_sound_plugin_passes_and_says_what_was_covered() {
    for coverage in [check::plugin::<Plugin>(DEEP), check::plugin::<Plain<Game>>(DEEP)] {
        let coverage = coverage.unwrap();
        assert!(coverage.positions > 300 && coverage.states > 1000, "{coverage:?}");
        assert!(coverage.laws[&state_search::laws::Law::LowerBound] > 0);
    }
}

#[test]
fn a_bound_is_tested_where_the_goal_is_far() {
    let (board, limits) = (Robots::parse(DEEP).unwrap(), Limits::new().with_max_nodes(5000));
    let nearby =
        Runner::new(&Plugin).run(&board, &Entry::new(&Plugin, "bfs").unwrap(), &limits).unwrap();
    assert_eq!(nearby.report.outcome.length(), None);
    let fault = fault(Mistake::ManhattanBound, DEEP);
    assert!(
        fault.contains("lower bound is never above") && fault.contains("after step"),
        "{fault}"
    );
}

#[test]
fn each_mistake_is_named_with_its_step_and_its_board() {
    for (fault, expected) in [
        (
            fault(Mistake::MissingMove, FAR_FROM_THE_TARGET),
            "`successors` lacks the move 1U, which `moves` has\nafter step 1 (1D):\n0 131 132 143",
        ),
        (
            fault(Mistake::MovesBySortedPlace, FAR_FROM_THE_TARGET),
            "\nafter step 1 (3U):\n0 11 132 23",
        ),
        (
            fault(Mistake::UnreadableText, FAR_FROM_THE_TARGET),
            "its text reads back as\n9 11 132 143\nafter step 1 (0R)",
        ),
        (
            fault(Mistake::SharedName, FAR_FROM_THE_TARGET),
            "the name \"D\" is that of two moves\nat the start",
        ),
        (
            fault(Mistake::Panic, FAR_FROM_THE_TARGET),
            "panics: no robot gets here\nafter step 1 (3U):\n0 11 132 23",
        ),
        (fault(Mistake::OneMoveForAll, FAR_FROM_THE_TARGET), "`moves` gives two different boards"),
        (fault(Mistake::FalseSkip, FAR_FROM_THE_TARGET), "but board A is not the parent"),
        (fault(Mistake::FalseSkip, FAR_FROM_THE_TARGET), "\nboard A:\n"),
        (
            fault(Mistake::OtherGoal, FAR_FROM_THE_TARGET),
            "`is_goal` says true, but `status` says Playing\nafter step 1 (1L)",
        ),
    ] {
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn a_simple_puzzle_reads_its_lines_and_refuses_a_size() {
    let puzzle = Plain::<Game>::new(&Settings::new()).unwrap();
    assert_eq!(read_all(&puzzle, "1 2 3 4\r\n\r\n  5 6 7 8").unwrap()[1].to_string(), "5 6 7 8");
    let error = read_all(&puzzle, "1 2 3 4\n5 6").err().unwrap().to_string();
    assert!(error.contains(":2") && error.contains("there are four robots"), "{error}");
    let listed = read_all(&puzzle, "1 2 3 4\n\n{\"id\": 7, \"board\": \"5 6 7 8\"}").unwrap();
    assert_eq!(listed[1].to_string(), "5 6 7 8");
    assert_eq!(puzzle.draw(&listed[1]).rows()[0][1].to_string(), " ");
    assert_eq!(puzzle.fastest(&listed[1]), "astar");
    let sized = Settings::new().with_size(Size::new(3, 3));
    let refusal = puzzle_kit::Roster::<Plain<Game>>::new::<()>(&sized).err().unwrap();
    assert_eq!(refusal.to_string(), "robots has no use for --size");
}
