//! What each capability gives: an entry against the same one without it.

use marble_escape::MarbleEscape;
use puzzle_kit::{Puzzle, Roster, Runner, Settings};
use slide_benches::boards::{self, Case, check};
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_tiles::Tiles;
use state_search::Limits;

use crate::race::Table;

pub(crate) fn rows(table: &Table) {
    let marbles = boards::small(|_| true);
    race::<MarbleEscape>(table, "10×10", &marbles, "bfs", &["bfs:skip=off"]);
    race::<RushHour>(
        table,
        "Rush Hour",
        &boards::rush_hour(),
        "bfs",
        &["bfs:commute=off", "bfs:forget=off"],
    );
    race::<RushHour>(table, "Rush Hour", &boards::rush_hour(), "regression", &["bfs"]);
    race::<RushHour>(table, "Rush Hour of 9×9", &boards::open_jams(), "regression", &["astar"]);
    race::<MarbleEscape>(
        table,
        "200×200, solvable",
        &boards::large()[..5],
        "bidirectional",
        &["bfs"],
    );
    race::<Klotski>(
        table,
        "Klotski",
        &boards::klotski(),
        "bfs",
        &["bfs:symmetry=off", "bfs:forget=off"],
    );
    let (pattern, batched) = ("idastar:heuristic=pattern", "idastar-batched:heuristic=pattern");
    race::<Tiles>(
        table,
        "15-puzzle",
        &boards::fifteen(),
        pattern,
        &["idastar:heuristic=manhattan"],
    );
    race::<Tiles>(table, "Shuffled 15-puzzle", &boards::shuffled_fifteen(), batched, &[pattern]);
}

fn race<P: Puzzle>(
    table: &Table,
    name: &str,
    cases: &[Case<P::Board>],
    with: &str,
    without: &[&str],
) {
    let roster = &Roster::<P>::new::<()>(&Settings::new()).expect("it needs no settings");
    let solver = |text| {
        let entry = roster.entry(text).expect("it is built in");
        let (mut runner, limits) = (Runner::new(roster.puzzle()), Limits::new());
        runner.set_up(&cases[0].input, &entry, &limits);
        move || {
            check(cases, |it| runner.run(it, &entry, &limits).ok()?.report.outcome.length());
        }
    };
    for other in without {
        let work = format!("{name}, `{with}` against `{other}`");
        if table.wants(&work) {
            table.race(&work, solver(with), solver(other));
        }
    }
}
