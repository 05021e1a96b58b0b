//! Rush Hour and Klotski: reading them, and solving them with every strategy.

use std::collections::HashMap;

use pathfinding::prelude::bfs;
use puzzle_kit::{Entry, Puzzle, Replay, Rng, Runner, Settings, Size, Status, read_all};
use sliding_blocks::Rectangle;
use sliding_blocks::blocks::Blocks;
use sliding_blocks::klotski::{Klotski, Pieces};
use sliding_blocks::rush_hour::{RushHour, Traffic};
use state_search::{Limits, SearchProblem, laws};

const JAM: &str = "BBB...\n..C..#\nAAC...\n..D...\n..D.OO\n......";
const PASS: &str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q";

fn random_boards<P: Puzzle>(puzzle: &P, count: u64) -> impl Iterator<Item = P::Board> {
    (0..count).map(|seed| puzzle.random(&mut Rng::new(seed)))
}

/// The text with its letters named in order of appearance, so that like pieces look alike.
fn anonymous(text: &str) -> Vec<usize> {
    let mut names = HashMap::from([('.', 0), ('A', 1), ('#', 2)]);
    let name = |letter| {
        let next = names.len();
        *names.entry(letter).or_insert(next)
    };
    text.chars().map(name).collect()
}

/// By the plain rules on lettered boards, which share no code with the packed problems.
fn shortest<P: Puzzle>(puzzle: &P, start: &P::Board) -> Option<usize> {
    let key = |board: &P::Board| anonymous(&board.to_string());
    let boards = std::cell::RefCell::new(HashMap::from([(key(start), start.clone())]));
    let successors = |at: &Vec<usize>| {
        let moves = puzzle.moves(&boards.borrow()[at]);
        let keys: Vec<_> = moves.iter().map(|(_, board)| key(board)).collect();
        boards.borrow_mut().extend(moves.into_iter().map(|(_, board)| (key(&board), board)));
        keys
    };
    let is_won = |at: &Vec<usize>| puzzle.status(&boards.borrow()[at]) == Status::Won;
    Some(bfs(&key(start), successors, is_won)?.len() - 1)
}

fn check_every_strategy<P: Puzzle>(puzzle: &P, board: &P::Board) {
    let shortest = shortest(puzzle, board);
    let mut entries = vec!["bfs", "bidirectional", "astar", "pathfinding-bfs", "pathfinding-astar"];
    // Deepening proves a board unsolvable only after searching all of it at every depth.
    if shortest.is_some() {
        entries.extend(["iddfs", "idastar"]);
    }
    for text in entries {
        let entry = Entry::new(puzzle, text).unwrap();
        let Ok(run) = Runner::new(puzzle).run(board, &entry, &Limits::new()) else {
            assert_eq!(text, "bidirectional");
            continue;
        };
        assert_eq!(run.report.outcome.length(), shortest, "{text} on\n{board}");
        if let Some(moves) = run.report.outcome.moves() {
            let mut by_name = Replay::new(puzzle, board);
            for step in Replay::of_solution(puzzle, board, moves).unwrap().steps() {
                by_name.play(&step.name).unwrap();
            }
            assert_eq!(by_name.status(), Status::Won);
        }
    }
}

#[test]
fn rush_hour_agrees_with_the_plain_rules_and_keeps_the_laws() {
    for board in
        random_boards(&RushHour::default(), 20).chain(read_all(&RushHour::default(), JAM).unwrap())
    {
        check_every_strategy(&RushHour::default(), &board);
        laws::check(&Traffic::new(&board).unwrap(), 1000).unwrap();
    }
}

#[test]
fn rush_hour_moves_the_last_of_seventeen_vehicles() {
    let board =
        &read_all(&RushHour::default(), "BBCCDD/EEFFGG/HHAAII/JJKKLL/MMNNPP/QQRR..").unwrap()[0];
    assert_eq!(Runner::new(&RushHour::default()).explore(board, &Limits::new()).states(), 6);
    laws::check(&Traffic::new(board).unwrap(), 1000).unwrap();
}

#[test]
fn klotski_agrees_with_the_plain_rules_and_keeps_the_laws() {
    let unusual = "AABB\nAABB\nC...\nC...\nC..D\n\nAABC\nAABC\nDDDC\nEEF.\nEE..";
    for board in random_boards(&Klotski, 2).chain(read_all(&Klotski, unusual).unwrap()) {
        check_every_strategy(&Klotski, &board);
        laws::check(&Pieces::new(&board).unwrap(), 1000).unwrap();
    }
}

#[test]
fn the_classic_klotski_takes_81_moves_and_has_25955_states() {
    let (board, mut runner) = (&read_all(&Klotski, PASS).unwrap()[0], Runner::new(&Klotski));
    let run = runner.run(board, &Entry::new(&Klotski, "bfs").unwrap(), &Limits::new()).unwrap();
    assert_eq!(run.report.outcome.length(), Some(81));
    assert_eq!(runner.explore(board, &Limits::new()).states(), 25_955);
}

fn assert_reads_as<P: Puzzle>(puzzle: &P, text: &str, clean: &str) {
    let boards = read_all(puzzle, &format!("{text}\n\n{text}")).unwrap();
    assert_eq!(boards.iter().map(P::Board::to_string).collect::<Vec<_>>(), [clean; 2], "{text}");
}

#[test]
fn every_way_of_writing_gives_the_same_board() {
    let line = JAM.replace('\n', "").replace('.', "o").replace('#', "x");
    for text in [line.clone(), format!("03 {line} 49"), format!("3,{line},49")] {
        assert_reads_as(&RushHour::default(), &text, JAM);
    }
    let habits: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "/"),
        |text| text.replace('\n', "\n\n"),
        |text| text.chars().flat_map(|symbol| [symbol, ' ']).collect(),
        |text| format!("# Puzzle\nPuzzle 1\nhard\neasier\n```\n{text}\n```\nsolved in 81 moves"),
        |text| format!("[\"{}\"]", text.replace('\n', "\",\n\"")),
    ];
    for habit in habits {
        assert_reads_as(&RushHour::default(), &habit(JAM), JAM);
        assert_reads_as(&Klotski, &habit(PASS), PASS);
    }
    assert_reads_as(&Klotski, &PASS.to_lowercase(), &PASS.to_lowercase());
}

fn assert_refused(puzzle: &impl Puzzle, text: &str, line: u64, cause: &str) {
    let error = read_all(puzzle, text).err().unwrap_or_else(|| panic!("accepted:\n{text}"));
    assert!(error.line() == Some(line) && error.cause().contains(cause), "{error}");
}

#[test]
fn a_bad_board_is_told_its_line_and_cause() {
    for (from, to, line, cause) in [
        ("..C..#", "B.C..#", 1, "vehicle B is bent"),
        ("..C..#", "..C.B#", 2, "vehicle B is bent or in two parts"),
        ("AAC", "..C", 1, "no red car"),
        (".OO", "..O", 5, "vehicle O has one cell"),
        ("..D...", "..D.?.", 4, "unknown cell '?'"),
        ("BBB...", "BBB.?.", 1, "unknown cell '?'"),
        ("..D...", "..D..", 4, "this line has 5 cells"),
        ("\n......", "", 1, "a row is missing"),
        ("\n......", "\n......\n......", 7, "one row too many"),
    ] {
        assert_refused(&RushHour::default(), &JAM.replace(from, to), line, cause);
    }
    assert_refused(&RushHour::default(), &JAM.replace('\n', "")[1..], 1, "this line has 35 cells");
    assert_refused(&Klotski, &PASS.replace('Q', "P"), 5, "piece P is bent or in two parts");
    assert_refused(&Klotski, "BBCC\nBBCC\nD..E\nF..G\nH..I", 1, "no big piece");
    assert_refused(&Klotski, &PASS.replacen("AA", "..", 1), 1, "no big piece");
}

#[test]
fn states_can_be_read() {
    let place = |it: Rectangle| (it.row, it.column, it.size.to_string());
    let traffic = Traffic::new(&read_all(&RushHour::default(), JAM).unwrap()[0]).unwrap();
    let vehicles: HashMap<_, _> = traffic.vehicles(&traffic.start()).collect();
    assert_eq!(
        ['A', 'D'].map(|it| place(vehicles[&it])),
        [(2, 0, "1x2".into()), (3, 2, "2x1".into())]
    );
    let pieces = Pieces::new(&read_all(&Klotski, PASS).unwrap()[0]).unwrap();
    let places: Vec<_> = pieces.pieces(&pieces.start()).map(place).collect();
    assert_eq!((places.len(), &places[0]), (10, &(0, 1, "2x2".into())));
    assert!(places.contains(&(2, 1, "1x2".into())) && places.contains(&(2, 3, "2x1".into())));
}

#[test]
fn any_shapes_agree_with_the_plain_rules_whatever_the_width_of_their_states() {
    let hall = |grid: [&str; 2]| {
        let rows = (0..16).map(|row| {
            format!(
                "{:.<16}\n",
                if row == 0 {
                    grid[0]
                } else if row == 1 {
                    grid[1]
                } else {
                    "################"
                }
            )
        });
        rows.collect::<String>()
    };
    let corner = "................\n".repeat(15);
    let texts = [
        "AB.\nA..\ngoal\n..A\nB.A".to_owned(),
        "AAA.\nABA.\n....\ngoal\n.AAA\n.A.A\n....".into(),
        "A#.\n.#.\ngoal\n..A\n...".into(),
        "A.A.\n.B..\n....\ngoal\n....\n....\n.A.A".into(),
        "BC.\nAD.\nA..\ngoal\n..?\nA.*\nA..".into(),
        "BBCC\nA...\n....\ngoal\n...A\n??..\n..??".into(),
        "A,|\n/..\ngoal\n...\n..A".into(),
        format!("{}goal\n{}", hall(["AABBB", "A"]), hall(["..............AA", "..............A"])),
        format!("AAB.............\n{corner}goal\n{corner}..............AA"),
    ];
    let puzzle = Blocks::default();
    for board in
        random_boards(&puzzle, 10).chain(texts.iter().flat_map(|it| read_all(&puzzle, it).unwrap()))
    {
        check_every_strategy(&puzzle, &board);
    }
}

#[test]
fn larger_jams_agree_with_the_plain_rules() {
    let puzzle = RushHour::new(&Settings::new().with_size(Size::new(7, 7))).unwrap();
    let is_small = |board: &_| {
        Runner::new(&puzzle).explore(board, &Limits::new().with_max_nodes(3000)).complete
    };
    let boards: Vec<_> = random_boards(&puzzle, 150).filter(is_small).take(5).collect();
    assert_eq!(boards.len(), 5);
    boards.iter().for_each(|board| check_every_strategy(&puzzle, board));
}

#[test]
fn a_search_from_both_ends_starts_from_every_goal_position() {
    use state_search::{Bfs, Bidirectional, Limits, Strategy};
    for text in ["AB.\ngoal\n..B", "AB.\nAC.\n..D\ngoal\n..A\n..A\n..."] {
        let problem = sliding_blocks::blocks::Shapes::of_any_size(&text.parse().unwrap());
        let shortest = Bfs::new().search(&problem, &Limits::new()).outcome.length().unwrap();
        let both_ways = Bidirectional::new()
            .with_sides(state_search::Sides::Alternate)
            .search(&problem, &Limits::new());
        assert_eq!(both_ways.outcome.length(), Some(shortest));
    }
}
