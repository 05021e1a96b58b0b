//! Seeded random boards, against the naive simulator.

use marble_escape::{ManyMarbles, TwoMarbles};
use proptest::prelude::{Just, ProptestConfig, Strategy, prop, proptest};
use proptest::test_runner::RngSeed;
use state_search::{Limits, laws};

use crate::{COMPLETE, board, check, naive};

/// Boards that hold the characters matching `pieces`.
fn boards(largest_side: usize, pieces: &'static str) -> impl Strategy<Value = String> {
    let side = || 1..=largest_side - 2;
    let parts = (side(), side(), pieces)
        .prop_filter("no room", |(rows, columns, pieces)| rows * columns >= pieces.len())
        .prop_flat_map(|(rows, columns, pieces)| {
            let cell = prop::sample::select(&['.', '.', '.', '.', '#'][..]);
            let inside = prop::collection::vec(cell, rows * columns - pieces.len())
                .prop_map(move |cells| pieces.chars().chain(cells).collect::<Vec<_>>());
            (Just(columns), inside.prop_shuffle())
        });
    parts.prop_map(|(columns, inside)| {
        let wall = "#".repeat(columns + 2);
        let rows = inside.chunks(columns).map(|row| format!("#{}#\n", String::from_iter(row)));
        let (height, width) = (rows.len() + 2, wall.len());
        format!("{height} {width}\n{wall}\n{}{wall}", String::from_iter(rows))
    })
}

fn check_every_strategy(text: &str) {
    let shortest = naive::shortest(text);
    let around = shortest.map_or([1, 4, 9], |length| [length - 1, length, length + 1]);
    for entry in COMPLETE {
        check(text, entry, None, shortest);
        around.iter().for_each(|&max| check(text, entry, Some(max as u32), shortest));
    }
    for entry in ["iddfs:table=off", "iddfs:table=300", "idastar:table=off", "idastar:table=300"] {
        check(text, entry, Some(8), shortest);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn two_marbles_agree_with_the_simulator(text in boards(10, "RBO{1,2}")) {
        check_every_strategy(&text);
    }

    #[test]
    fn many_marbles_agree_with_the_simulator(text in boards(7, "R{1,4}B{0,4}O{1,2}")) {
        check_every_strategy(&text);
    }

    #[test]
    fn two_marbles_keep_the_laws(text in boards(10, "RBO{1,2}")) {
        let problem = TwoMarbles::new(&board(&text), &Limits::new()).unwrap();
        laws::check_reversible(&problem, 2000).unwrap();
    }

    #[test]
    fn many_marbles_keep_the_laws(text in boards(7, "R{1,4}B{0,4}O{1,2}")) {
        laws::check(&ManyMarbles::new(&board(&text), &Limits::new()).unwrap(), 500).unwrap();
    }
}
