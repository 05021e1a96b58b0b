//! What we write reads back as it was, and a slip in it never loses a board in silence.

use marble_escape::MarbleEscape;
use puzzle_kit::{Puzzle, Rng, Settings, read_all};
use sliding_blocks::blocks::Blocks;
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_tiles::Tiles;

const SEEDS: u64 = 25;

fn sized(size: &str) -> Settings {
    Settings::new().with_size(size.parse().unwrap())
}

/// Three boards with the last changed a little, since that is how `generate` finds them.
fn boards<P: Puzzle>(puzzle: &P, seed: u64) -> Vec<P::Board> {
    let mut rng = Rng::new(seed);
    let [first, second, third] = [(); 3].map(|()| puzzle.random(&mut rng));
    vec![first, second, puzzle.mutate(&third, &mut rng)]
}

fn check<P: Puzzle>(settings: &Settings) {
    let (maker, reader) = (P::new(settings).unwrap(), P::new(&Settings::new()).unwrap());
    let written = |boards: &[P::Board]| Vec::from_iter(boards.iter().map(|it| maker.write(it)));
    for boards in (0..SEEDS).map(|seed| boards(&maker, seed)) {
        let printed = Vec::from_iter(boards.iter().map(P::Board::to_string));
        for texts in [&printed[..1], &written(&boards[..2]), &printed] {
            let text = texts.join("\n\n");
            let again = read_all(&reader, &text).unwrap_or_else(|it| panic!("{it} in\n{text}"));
            assert_eq!(written(&again), written(&boards[..texts.len()]), "\n{text}");
        }
        for text in slips(&printed.join("\n\n")) {
            let count = read_all(&reader, &text).map(|boards| boards.len());
            assert!(count.is_err() || count.is_ok_and(|it| it >= boards.len()), "\n{text}");
        }
    }
}

/// `text` with one line dropped, doubled, or in another case, in every way.
fn slips(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let mut slips = Vec::new();
    for (nth, line) in lines.iter().enumerate() {
        let cased = |text: String| vec![text];
        for new in [
            vec![],
            vec![line.to_string(); 2],
            cased(line.to_lowercase()),
            cased(line.to_uppercase()),
        ] {
            let new = Vec::from_iter(new.iter().map(String::as_str));
            slips.push([&lines[..nth], &new, &lines[nth + 1..]].concat().join("\n"));
        }
    }
    slips
}

#[test]
fn marbles() {
    for size in ["3x5", "5x5", "10x10"] {
        check::<MarbleEscape>(&sized(size));
    }
}

#[test]
fn tiles() {
    for size in ["1x2", "1x4", "5x1", "2x2", "3x2", "2x4", "3x3", "4x4", "5x5"] {
        for goal in ["blank-last", "blank-first", "snail", "next"] {
            check::<Tiles>(&sized(size).with("goal", goal));
        }
    }
    check::<Tiles>(&Settings::new().with("goal", "3 1 0 2 5 4"));
}

#[test]
fn rush_hour() {
    for size in ["4x4", "6x6", "9x9", "12x12"] {
        check::<RushHour>(&sized(size));
    }
    let other = RushHour::new(&Settings::new().with("red", "B")).unwrap();
    let boards = read_all(&other, "BB..\nAA..\n....\n....").unwrap();
    assert_eq!(read_all(&RushHour::default(), &boards[0].to_string()).unwrap(), boards);
}

#[test]
fn blocks() {
    check::<Klotski>(&Settings::new());
    for size in ["3x3", "4x4", "5x7"] {
        check::<Blocks>(&sized(size));
    }
}

#[test]
fn ice() {
    for size in ["2x2", "3x7", "8x8"] {
        check::<sliding_ice::Ice>(&sized(size));
    }
    for rule in ["stop", "pass"] {
        check::<sliding_ice::Ice>(&sized("5x7").with("goal", rule));
    }
}
