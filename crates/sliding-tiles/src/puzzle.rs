//! The plugin.

use puzzle_kit::{
    Input, Method, Offer, Picture, Puzzle, ReadError, Rng, Setting, SettingError, Settings, Setup,
    Size, Solver, Square, Status,
};
use state_search::{SearchProblem, StopReason, WithBound};

use crate::board::BLANK;
use crate::bounds::Homes;
use crate::pattern::{Databases, Patterned};
use crate::{Board, Goal, Manhattan, Packing, Slide, read};

const FIFTEEN: Size = Size::new(4, 4);

const GOAL: Setting = Setting::new(
    "goal",
    &["blank-last", "blank-first"],
    "Where the blank belongs [default: blank-last, but blank-first for rows of Korf's table]",
);
const HEURISTIC: Setting = Setting::new(
    "heuristic",
    &["manhattan", "pattern", "misplaced", "linear-conflict"],
    "The lower bound [default: manhattan, until pattern databases would pay]",
)
.per_entry();

/// IDA* expands about this many states in the time that the pattern databases take to build.
/// Building them after that much work is never more than twice as slow as knowing the future.
const BUILD_COST: u64 = 150_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Heuristic {
    Manhattan,
    Pattern,
    Misplaced,
    LinearConflict,
}

/// Sliding tiles, in any rectangle up to 5×5.
#[derive(Default)]
pub struct Tiles {
    size: Option<Size>,
    goal: Option<Goal>,
    heuristic: Option<Heuristic>,
    databases: Databases,
}

impl Tiles {
    /// The pattern databases if they are wanted, and otherwise how long to go on without them.
    fn tables(&self, setup: &Setup) -> Result<Tables, StopReason> {
        // The other methods keep a table, and so are about ten times slower for each state.
        let cost = if setup.method == Method::IdaStar { BUILD_COST } else { BUILD_COST / 10 };
        let would_pay = setup.work_done >= cost;
        Ok(match self.heuristic {
            Some(Heuristic::Pattern) => Tables::Built(self.databases.build(setup.limits)?),
            Some(_) => Tables::Never,
            None if would_pay && (setup.is_retry || self.databases.ready().is_some()) => {
                match self.databases.build(setup.limits) {
                    Err(StopReason::Memory) => Tables::Never,
                    built => Tables::Built(built?),
                }
            }
            // An easy board never waits for the tables.
            None => Tables::After(cost.saturating_sub(setup.work_done).max(cost / 100)),
        })
    }

    /// With any bound that needs no table.
    fn offer<W: Packing + 'static>(
        &self,
        board: &Board,
        plain: Manhattan<W>,
        setup: &Setup,
        offer: impl Offer,
    ) -> Solver<Slide> {
        let Some(heuristic @ (Heuristic::Misplaced | Heuristic::LinearConflict)) =
            self.heuristic.filter(|_| setup.method.is_informed())
        else {
            return offer.reversible(plain).with_heuristic_named("manhattan");
        };
        let homes = Homes::new(board);
        let bounded = WithBound::new(plain, move |tiles, state| match heuristic {
            Heuristic::Misplaced => Some(homes.misplaced(tiles, state)),
            _ => Some(tiles.lower_bound(state)? + homes.conflicts(tiles, state)),
        });
        offer.reversible(bounded).with_heuristic_named(HEURISTIC.values[heuristic as usize])
    }
}

enum Tables {
    Built([crate::pattern::Table; 3]),
    After(u64),
    Never,
}

impl Puzzle for Tiles {
    const NAME: &'static str = "tiles";
    const SETTINGS: &'static [Setting] = &[GOAL, HEURISTIC];
    const TABLE_PAYS: bool = false;

    type Board = Board;
    type Move = Slide;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let size = settings.size().map(read::check_size).transpose();
        let heuristics = [
            Heuristic::Manhattan,
            Heuristic::Pattern,
            Heuristic::Misplaced,
            Heuristic::LinearConflict,
        ];
        Ok(Self {
            size: size.map_err(|fault| SettingError::new(fault.to_string()))?,
            goal: settings.choice(&GOAL)?.map(|it| [Goal::BlankLast, Goal::BlankFirst][it]),
            heuristic: settings.choice(&HEURISTIC)?.map(|it| heuristics[it]),
            databases: Databases::default(),
        })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        let Some((board, line)) = read::board(input, self.size, self.goal)? else {
            return Ok(None);
        };
        if self.heuristic == Some(Heuristic::Pattern) && board.size != FIFTEEN {
            let cause = format!("pattern databases are for 4x4 boards, and this is {}", board.size);
            return Err(line.error(cause));
        }
        Ok(Some(board))
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Slide>, StopReason> {
        let Some(plain) = Manhattan::<u64>::new(board) else {
            let plain = Manhattan::<u128>::new(board).expect("25 cells fit");
            return Ok(self.offer(board, plain, setup, offer));
        };
        let is_served = board.size == FIFTEEN && setup.method.is_informed();
        Ok(match if is_served { self.tables(setup)? } else { Tables::Never } {
            Tables::Built(tables) => {
                offer.forward(Patterned::new(board, plain, tables)).with_heuristic_named("pattern")
            }
            Tables::After(work) => self.offer(board, plain, setup, offer).with_patience(work),
            Tables::Never => self.offer(board, plain, setup, offer),
        })
    }

    fn moves(&self, board: &Board) -> Vec<(Slide, Board)> {
        Slide::ALL.into_iter().filter_map(|slide| Some((slide, board.slid(slide)?))).collect()
    }

    fn move_name(&self, _: &Board, slide: Slide) -> String {
        slide.to_string()
    }

    fn status(&self, board: &Board) -> Status {
        if *board == board.solved() { Status::Won } else { Status::Playing }
    }

    /// A walk from the goal, since a shuffled 5×5 board is beyond any optimal solver.
    /// Now and then two tiles are swapped, which makes it unsolvable.
    fn random(&self, rng: &mut Rng) -> Board {
        let goal = self.goal.unwrap_or(Goal::BlankLast);
        let mut board = Board::at_goal(self.size.unwrap_or(FIFTEEN), goal);
        if board.tiles.len() > 2 && rng.one_in(8) {
            let first = usize::from(goal == Goal::BlankFirst);
            board.tiles.swap(first, first + 1);
        }
        (0..rng.below(120)).fold(board, |board, _| self.mutate(&board, rng))
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        rng.pick(&self.moves(board)).map_or(board, |(_, after)| after).clone()
    }

    fn draw(&self, board: &Board) -> Picture {
        let square = |&tile| if tile == BLANK { Square::Floor } else { Square::Tile(tile) };
        Picture::new(board.size.columns, board.tiles.iter().map(square))
    }

    fn fastest(&self, _: &Board) -> Method {
        Method::IdaStar
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        if board.can_reach(board.goal) {
            return None;
        }
        let mut goals = [Goal::BlankLast, Goal::BlankFirst].into_iter().zip(GOAL.values);
        Some(match goals.find(|&(goal, _)| board.can_reach(goal)) {
            Some((_, name)) => format!("its parity is wrong for this goal; try --goal {name}"),
            None if board.is_line() => "tiles in a line cannot pass each other".into(),
            None => "its parity is wrong".into(),
        })
    }
}
