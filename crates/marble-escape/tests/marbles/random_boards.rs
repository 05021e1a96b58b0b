//! Seeded random boards, against the naive simulator.

use marble_escape::{ManyMarbles, TwoMarbles};
use proptest::prelude::{Just, ProptestConfig, Strategy, prop, proptest};
use proptest::test_runner::RngSeed;
use puzzle_kit::{Method, Plan, Table};
use state_search::{Limits, laws};

use crate::{board, check, complete_methods, naive};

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

fn check_every_method(text: &str) {
    let shortest = naive::shortest(text);
    let around = shortest.map_or([1, 4, 9], |length| [length - 1, length, length + 1]);
    for method in complete_methods() {
        check(text, method.into(), None, shortest);
        around.iter().for_each(|&max| check(text, method.into(), Some(max as u32), shortest));
    }
    for method in [Method::Iddfs, Method::IdaStar] {
        for table in [Table::Off, Table::Bytes(300)] {
            let mut plan = Plan::from(method);
            plan.table = table;
            check(text, plan, Some(8), shortest);
        }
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
        check_every_method(&text);
    }

    #[test]
    fn many_marbles_agree_with_the_simulator(text in boards(7, "R{1,4}B{0,4}O{1,2}")) {
        check_every_method(&text);
    }

    #[test]
    fn two_marbles_keep_the_laws(text in boards(10, "RBO{1,2}")) {
        let problem = TwoMarbles::informed(&board(&text), &Limits::new()).unwrap();
        laws::check_reversible(&problem, 2000).unwrap();
    }

    #[test]
    fn many_marbles_keep_the_laws(text in boards(7, "R{1,4}B{0,4}O{1,2}")) {
        laws::check(&ManyMarbles::informed(&board(&text), &Limits::new()).unwrap(), 500).unwrap();
    }
}
