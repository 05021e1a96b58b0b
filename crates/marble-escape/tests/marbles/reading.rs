//! Boards as people type them, and what they are told when one is wrong.

use marble_escape::MarbleEscape;
use puzzle_kit::{Boards, Input, ReadError, read_all};

const TYPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/typed");
const CLEAN: &str = "7 7\n#######\n##....#\n#..B..#\n#.....#\n##..O.#\n#..R..#\n#######";

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, ReadError> {
    let puzzle = MarbleEscape::default();
    Boards::new(&puzzle, Input::from_text(bytes)).map(|board| Ok(board?.to_string())).collect()
}

fn typed(name: &str) -> Result<Vec<String>, ReadError> {
    read(std::fs::read(format!("{TYPED}/{name}")).unwrap())
}

#[test]
fn every_typed_form_gives_the_clean_board() {
    let files = std::fs::read_dir(TYPED).unwrap();
    let names: Vec<_> = files.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(names.len(), 37);
    for name in names {
        match &name[..3] {
            "one" => assert_eq!(typed(&name).unwrap(), [CLEAN], "{name}"),
            "two" => assert_eq!(typed(&name).unwrap(), [CLEAN, CLEAN], "{name}"),
            _ => assert!(typed(&name).is_err(), "{name}"),
        }
    }
}

#[test]
fn other_habits_give_the_clean_board_too() {
    let rows = &CLEAN[4..];
    for text in [
        CLEAN.replace('\n', "\n\n"),
        rows.replace('\n', "\n\n"),
        rows.replace('\n', "/"),
        CLEAN.replace("7 7", "7x7"),
        CLEAN.replace("...", "…"),
        format!("[\"{}\"]", rows.replace('\n', "\",\n \"")),
        format!("# Boards\n\n### Board 1 ###\n{rows}\n\n---\n"),
        format!("####################\n\n{CLEAN}\n\n####################\n"),
        format!("Input: 7 7\n{rows}\nOutput: 5"),
    ] {
        assert_eq!(read(&text).unwrap(), [CLEAN], "{text}");
    }
}

#[test]
fn each_bad_file_is_told_its_line_and_cause() {
    for (name, line, cause) in [
        ("count-too-high", Some(1), "promises 3 boards, but the input ends after 2"),
        ("empty", None, "the input is empty"),
        ("extra-row", Some(9), "one row too many"),
        ("huge-header", Some(1), "must be 3 to 2048 cells"),
        ("missing-row", Some(1), "a row is missing"),
        ("no-hole", Some(1), "no hole"),
        ("no-red", Some(1), "no red marble"),
        ("open-border", Some(5), "the border must be all wall"),
        ("short-row", Some(5), "this row has 6 cells, but the board has 7 columns"),
        ("swapped-header", Some(2), "swapped"),
        ("unknown-cell", Some(5), "unknown cell 'X'"),
    ] {
        let error = typed(&format!("bad-{name}.txt")).unwrap_err();
        assert!(error.line() == line && error.cause().contains(cause), "{name}: {error}");
    }
}

#[test]
fn what_is_ambiguous_is_refused() {
    let rows = &CLEAN[4..];
    for (text, cause) in [
        (format!("{rows}\n{rows}"), "is this a second board?"),
        (format!("1\n{CLEAN}\n{CLEAN}"), "there are more than 1"),
        (format!("{}\n{CLEAN}", &CLEAN[..35]), "a row is missing"),
        (rows[..47].to_owned(), "bottom border"),
        (rows[8..].to_owned(), "the border must be all wall"),
        (format!("{0}\n#{1}O#\n{0}", "#".repeat(68), "R".repeat(65)), "too many marbles"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn an_error_numbers_the_board_and_points_at_the_cell() {
    let error = read(format!("{CLEAN}\n{}", CLEAN.replace('O', "Q"))).unwrap_err();
    assert_eq!(
        error.to_string(),
        "<text>:14:5: board 2: unknown cell 'Q'; a cell is one of # . O R B\n  ##..Q.#\n      ^"
    );
}

#[test]
fn a_classic_board_has_one_of_each() {
    for (from, to, cause) in [
        ("B", ".", "no blue marble"),
        ("B.", "BB", "a second blue marble"),
        ("R.", "RR", "a second red marble"),
        ("O.", "OO", "a second hole"),
    ] {
        let text = CLEAN.replace(from, to);
        assert!(read(&text).is_ok());
        assert!(read_all(&MarbleEscape::classic(), &text).unwrap_err().cause().contains(cause));
    }
}
