//! The plugin.

use std::any::Any;
use std::str::FromStr;

use puzzle_kit::{
    BuiltIn, Family, Input, Offer, Picture, Puzzle, ReadError, Rng, Setting, SettingError,
    Settings, Setup, Size, Solver, Square, Status, read_one,
};
use state_search::{Reversible, SearchProblem, StopReason, WithBound};

use crate::board::{BLANK, MAX_SIDE};
use crate::bounds::Homes;
use crate::goal::{InLine, Wanted};
use crate::pattern::{Databases, Indexed, Lookup, Partition, Patterned, Tables};
use crate::{Arrangement, Board, Goal, Heavy, Manhattan, Packing, Slide, read};

const FIFTEEN: Size = Size::new(4, 4);

const GOAL: Setting = Setting::parsed::<Wanted>(
    "goal",
    "blank-last|blank-first|snail|next|TILES",
    "Where the tiles belong; with next, each board is followed by its goal \
     [default: blank-last, but blank-first for rows of a table]",
);
const HEURISTIC: Setting = Setting::new(
    "heuristic",
    &["manhattan", "pattern", "misplaced", "linear-conflict"],
    "The lower bound [default: manhattan, until pattern databases would pay]",
)
.per_entry();

/// Up to this many cells, no board is hard enough for tables.
const SMALL_CELLS: usize = 12;
/// In the time that the pattern databases take to fill this many entries, IDA* expands about one
/// state. Building them after that much work is never much slower than knowing the future.
const ENTRIES_PER_EXPANSION: u64 = 2;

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
    goal: Option<Wanted>,
    heuristic: Option<Heuristic>,
    databases: Databases,
}

impl Tiles {
    /// The pattern databases if they are wanted, and otherwise how long to go on without them.
    fn tables(&self, board: &Board, setup: &Setup) -> Result<Choice, StopReason> {
        let is_automatic = self.heuristic.is_none() && board.tiles.len() > SMALL_CELLS;
        if !setup.uses_bound || !is_automatic && self.heuristic != Some(Heuristic::Pattern) {
            return Ok(Choice::Never);
        }
        let (partition, _) = Partition::of(board);
        let database = self.databases.of(partition);
        // The other searches keep a table, and so are about ten times slower for each state.
        let slowdown = if setup.family == Family::IdaStar { 1 } else { 10 };
        let cost = partition.placements() / ENTRIES_PER_EXPANSION / slowdown;
        let would_pay = setup.work_done >= cost && (setup.is_retry || database.is_ready());
        Ok(match would_pay || !is_automatic {
            true => match database.build(partition, setup.limits) {
                Err(StopReason::Memory) if is_automatic => Choice::Never,
                built => Choice::Built(built?),
            },
            false if setup.limits.max_nodes.is_some_and(|nodes| nodes < cost) => Choice::Never,
            // An easy board never waits for the tables.
            false => Choice::After(cost.saturating_sub(setup.work_done).max(cost / 100)),
        })
    }

    /// Starts whose blanks lie alike share their tables, as goals do.
    fn to_start(&self, board: &Board, setup: &Setup) -> Result<Lookup, StopReason> {
        let reversed = board.reversed();
        let (partition, _) = Partition::of(&reversed);
        Ok(Lookup::new(&reversed, self.databases.of(partition).build(partition, setup.limits)?))
    }

    fn offer<W: Packing + 'static>(
        &self,
        board: &Board,
        plain: Manhattan<W>,
        setup: &Setup,
        offer: impl Offer,
    ) -> Result<Solver<Slide>, StopReason> {
        if let Some(heavy) = setup.cost.and_then(|_| Heavy::<W>::new(board)) {
            return Ok(offer.costed(heavy).with_heuristic_named("manhattan"));
        }
        Ok(match self.tables(board, setup)? {
            Choice::Built(tables) => {
                let to_start = setup.uses_bound_from_start.then(|| self.to_start(board, setup));
                let problem =
                    Patterned::new(board, plain, Lookup::new(board, tables), to_start.transpose()?);
                offer.reversible(problem).with_heuristic_named("pattern")
            }
            Choice::After(work) => {
                self.without_tables(board, plain, setup, offer).with_patience(work)
            }
            Choice::Never => self.without_tables(board, plain, setup, offer),
        })
    }

    fn without_tables<W: Packing + 'static>(
        &self,
        board: &Board,
        plain: Manhattan<W>,
        setup: &Setup,
        offer: impl Offer,
    ) -> Solver<Slide> {
        let Some(heuristic @ (Heuristic::Misplaced | Heuristic::LinearConflict)) =
            self.heuristic.filter(|_| setup.uses_bound)
        else {
            return offer.reversible(plain).with_heuristic_named("manhattan");
        };
        let homes = Homes::new(board);
        let bounded = WithBound::new(plain, move |tiles, state| match heuristic {
            Heuristic::Misplaced => Some(homes.misplaced(tiles, state)),
            _ => Some(tiles.lower_bound(state)? + homes.conflicts(tiles, state)),
        })
        .and_from_start(move |tiles, state| match heuristic {
            Heuristic::Misplaced => Some(tiles.origins.misplaced(tiles, state)),
            _ => Some(tiles.lower_bound_from_start(state)? + tiles.origins.conflicts(tiles, state)),
        });
        offer.reversible(bounded).with_heuristic_named(HEURISTIC.values[heuristic as usize])
    }
}

enum Choice {
    Built(Tables),
    After(u64),
    Never,
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board, as [`Tiles::default`] does.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&Tiles::default(), text)
    }
}

impl Puzzle for Tiles {
    const NAME: &'static str = "tiles";
    const RULES: &'static str = "\
        The tiles must be put in order. A move swaps the blank with a neighbour, and is named \
        for the way that the blank goes: up (U), down (D), left (L) or right (R).";
    const EXAMPLE: &'static str = "1 2 3\n4 0 6\n7 5 8";
    const SETTINGS: &'static [Setting] = &[GOAL, HEURISTIC];
    const COSTS: &'static [&'static str] = &["heavy"];
    const TABLE_PAYS: bool = false;

    type Board = Board;
    type Move = Slide;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let size = settings.size().map(read::check_size).transpose();
        let size = size.map_err(|fault| SettingError::new(fault.to_string()))?;
        let goal = settings.value::<Wanted>(&GOAL)?;
        if let Some((size, goal)) = size.zip(goal.as_ref())
            && goal.tiles(size).is_none()
        {
            return Err(SettingError::new(format!(
                "the goal does not have the tiles of a {size} board"
            )));
        }
        if settings.cost().is_some() && settings.choice(&HEURISTIC)?.is_some_and(|it| it > 0) {
            return Err(SettingError::new("with costs, the only heuristic is manhattan"));
        }
        let heuristics = [
            Heuristic::Manhattan,
            Heuristic::Pattern,
            Heuristic::Misplaced,
            Heuristic::LinearConflict,
        ];
        Ok(Self {
            size,
            goal,
            heuristic: settings.choice(&HEURISTIC)?.map(|it| heuristics[it]),
            databases: Databases::default(),
        })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        read::Reader { size: self.size, wanted: self.goal.as_ref() }.board(input)
    }

    fn write(&self, board: &Board) -> String {
        board.with_goal()
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Slide>, StopReason> {
        match Manhattan::<u64>::new(board) {
            Some(plain) => self.offer(board, plain, setup, offer),
            None => self.offer(
                board,
                Manhattan::<u128>::new(board).expect("25 cells fit"),
                setup,
                offer,
            ),
        }
    }

    fn built_in(&self, board: &Board, setup: &Setup) -> Result<Solver<Slide>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    fn moves(&self, board: &Board) -> Vec<(Slide, Board)> {
        Slide::ALL.into_iter().filter_map(|slide| Some((slide, board.slid(slide)?))).collect()
    }

    fn move_name(&self, _: &Board, slide: Slide) -> String {
        slide.to_string()
    }

    fn cost(&self, board: &Board, slide: Slide, _: &str) -> u64 {
        slide.target(board.cell_of(BLANK), board.size).map_or(0, |cell| board.tiles[cell].into())
    }

    fn status(&self, board: &Board) -> Status {
        if board.tiles == board.goal { Status::Won } else { Status::Playing }
    }

    /// A walk from the goal, since a shuffled 5×5 board can take days. Now and then two tiles are
    /// swapped, which makes it unsolvable.
    fn random(&self, rng: &mut Rng) -> Board {
        let wanted = self.goal.as_ref().unwrap_or(&Wanted::Usual(Goal::BlankLast));
        let sizes = (1..=MAX_SIDE)
            .rev()
            .flat_map(|rows| (rows..=MAX_SIDE).map(move |it| Size::new(rows, it)));
        let mut sizes = self.size.into_iter().chain([FIFTEEN]).chain(sizes);
        let (size, goal) =
            sizes.find_map(|it| Some((it, wanted.tiles(it)?))).expect("a goal fills a board");
        let mut board = Board { size, tiles: goal.clone(), goal };
        if board.tiles.len() > 2 && rng.one_in(8) {
            let mut cells = (0..size.cells()).filter(|&cell| board.goal[cell] != BLANK);
            board.tiles.swap(cells.next().unwrap_or(0), cells.next().unwrap_or(0));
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

    fn board_of(&self, start: &Board, state: &dyn Any) -> Option<Board> {
        unpacked::<u64>(start, state).or_else(|| unpacked::<u128>(start, state))
    }

    fn fastest(&self, board: &Board) -> &'static str {
        let may_use_tables = self.heuristic.is_none_or(|it| it == Heuristic::Pattern);
        if may_use_tables && board.tiles.len() > SMALL_CELLS {
            "idastar-batched"
        } else {
            "idastar"
        }
    }

    fn describe(&self, board: &Board) -> Option<String> {
        Some(match board.goal() {
            Goal::Other => format!("goal: {}", InLine(&board.goal)),
            usual => format!("goal: {}", usual.name()),
        })
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        if board.can_reach(&board.goal) {
            return None;
        }
        let reachable =
            Goal::USUAL.into_iter().filter(|goal| board.can_reach(&goal.tiles(board.size)));
        Some(match Vec::from_iter(reachable.map(Goal::name)).join(" or --goal ") {
            _ if board.is_line() => "tiles in a line cannot pass each other".into(),
            names if names.is_empty() => "its parity is wrong".into(),
            names => format!("its parity is wrong for this goal; try --goal {names}"),
        })
    }
}

fn unpacked<W: Packing + 'static>(start: &Board, state: &dyn Any) -> Option<Board> {
    let indexed = state.downcast_ref::<Indexed<W>>().map(|it| &it.arrangement);
    let packed = indexed.or(state.downcast_ref::<Arrangement<W>>())?.tiles;
    let tiles = (0..start.tiles.len() as u8).map(|cell| packed.tile(cell)).collect();
    Some(Board { tiles, ..start.clone() })
}
