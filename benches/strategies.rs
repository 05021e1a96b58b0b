//! The strategies against each other, each board's set-up included. A time is that of a whole set
//! of boards, and the sets of a group are equally large.

mod short_runs;

use criterion::{AxisScale, Criterion, PlotConfiguration, SamplingMode};
use marble_escape::{Board, MarbleEscape};
use puzzle_kit::{Generator, Puzzle, Rng, Roster, Settings, Size, Target, bench};
use slide_benches::boards::{self, parse, text};
use slide_benches::maze;
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_ice::Ice;
use sliding_tiles::Tiles;
use state_search::Limits;

const STRATEGIES: &[&str] = &[
    "bfs",
    "bidirectional",
    "bidirectional:sides=alternate",
    "iddfs",
    "astar",
    "idastar",
    "mm",
    "regression",
];
const PRUNINGS: &[&str] =
    &["iddfs:bound=on", "iddfs", "iddfs:skip=off", "iddfs:table=off", "iddfs:skip=off:table=off"];
const CLASSICS: &[&str] = &["bfs", "bidirectional", "bidirectional:sides=alternate", "iddfs"];

fn main() {
    let criterion = &mut short_runs::criterion().configure_from_args();
    marble_escape(criterion);
    other_puzzles(criterion);
    criterion.final_summary();
}

fn marble_escape(criterion: &mut Criterion) {
    let of_length = |length| (length, generated::<MarbleEscape>(10, Target::Length(length)));
    let by_length = [2, 5, 10, 15, 20, 30].map(of_length);
    group::<MarbleEscape>(criterion, "length", CLASSICS, &by_length);

    let of_side = |side| (side, generated::<MarbleEscape>(side, Target::Solvable));
    group::<MarbleEscape>(criterion, "size", STRATEGIES, &[6, 10, 20, 40, 80].map(of_side));

    let unsolvable = [("10x10", marbles(|length| length.is_none()))];
    group::<MarbleEscape>(criterion, "unsolvable", STRATEGIES, &unsolvable);

    // Without a table a search is exponential, so these are solvable in ten tilts or fewer.
    let short = [("up-to-10", marbles(|length| matches!(length, Some(..=10))))];
    group::<MarbleEscape>(criterion, "pruning", PRUNINGS, &short);
}

fn other_puzzles(criterion: &mut Criterion) {
    let of_length = |length| (length, generated::<Tiles>(3, Target::Length(length)));
    group::<Tiles>(criterion, "eight-puzzle", CLASSICS, &[2, 5, 10, 15, 20].map(of_length));
    let tiles = [("3x3", generated::<Tiles>(3, Target::Length(22)))];
    group::<Tiles>(criterion, "tiles", STRATEGIES, &tiles);
    let jams = [("10-to-29", parse(&RushHour::default(), &text("rush-hour.txt")))];
    group::<RushHour>(criterion, "rush-hour", STRATEGIES, &jams);
    let open = [("9x9", parse(&RushHour::default(), &text("open-jams.jsonl"))[..2].to_vec())];
    group::<RushHour>(criterion, "open-rush-hour", &["astar", "regression"], &open);
    let layouts = [("20-to-50", parse(&Klotski, &text("klotski.txt"))[..4].to_vec())];
    group::<Klotski>(criterion, "klotski", STRATEGIES, &layouts);
    let maze = |side| (side, parse(&Ice::default(), &String::from_utf8_lossy(&maze::text(side))));
    let entries = ["bfs", "bidirectional", "iddfs", "astar", "idastar", "mm"];
    group::<Ice>(criterion, "maze", &entries, &[20, 40, 80, 160, 320].map(maze));
}

fn group<P: Puzzle>(
    criterion: &mut Criterion,
    name: &str,
    entries: &[&str],
    sets: &[(impl std::fmt::Display, Vec<P::Board>)],
) {
    let roster = Roster::<P>::new::<()>(&Settings::new()).expect("the names differ");
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    bench::series(&mut group, &roster, entries, sets);
}

fn marbles(wanted: impl Fn(Option<usize>) -> bool) -> Vec<Board> {
    boards::small(wanted).into_iter().map(|case| case.input).collect()
}

/// Twenty square boards.
fn generated<P: Puzzle>(side: usize, wish: Target) -> Vec<P::Board> {
    let settings = Settings::new().with_size(Size::new(side, side));
    let puzzle = P::new(&settings).expect("the size is allowed");
    let (limits, mut rng) = (Limits::new(), Rng::new(1));
    let find = |_| Generator::new(&puzzle, &limits).find(wish, &mut rng, |_| true).ok();
    (0..20).map(find).collect::<Option<_>>().expect("such boards are common")
}
