//! However a file was saved, and however it arrives, it gives the same lines.

use std::io::{self, Read};

use puzzle_kit::{Input, ReadErrorKind};

/// Hands over one byte a call, so that every line end and character is split somewhere.
struct Trickle(std::vec::IntoIter<u8>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(self.0.by_ref()).take(1).map(|(slot, it)| *slot = it).count())
    }
}

fn numbered_lines(mut input: Input) -> Vec<(u64, String)> {
    std::iter::from_fn(|| input.next_line().unwrap())
        .map(|line| (line.number(), line.text().to_owned()))
        .collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_lines() {
    let files = [
        b"a b\n\n#...\n".to_vec(),
        b"a b\r\n\r\n#...".to_vec(),
        b"a\tb\r\r#...\r\x1a".to_vec(),
        "\u{feff}a\u{a0}b \n\u{200b}\n  ＃…\n".into(),
        "> // a b\n>\n> #...\n".into(),
        utf16("\u{feff}a b\r\n\r\n#…\r\n", u16::to_le_bytes),
        utf16("\u{feff}a b\r\n\r\n#…\r\n", u16::to_be_bytes),
    ];
    let expected = [(1, "a b".to_owned()), (3, "#...".to_owned())];
    for file in files {
        assert_eq!(numbered_lines(Input::from_text(&file)), expected, "{file:?}");
        assert_eq!(numbered_lines(Input::new("", Trickle(file.into_iter()))), expected);
    }
    assert_eq!(numbered_lines(Input::from_text(b"a\xe9b")), [(1, "a\u{fffd}b".to_owned())]);
}

#[test]
fn an_endless_line_is_refused_in_its_turn() {
    let mut input = Input::new("endless", b"first\n".chain(io::repeat(b'#')));
    assert_eq!(input.next_line().unwrap().unwrap().text(), "first");
    assert!(input.look_past().is_none());
    let error = input.next_line().unwrap_err();
    assert_eq!((error.kind(), error.line()), (ReadErrorKind::LineTooLong, Some(2)));
}

#[test]
fn an_error_points_at_its_place() {
    let line = Input::from_text("\n  é.X.\n").next_line().unwrap().unwrap();
    let error = line.error_at(&line.text()[3..], "no X here");
    assert_eq!(error.to_string(), "2:5: no X here\n    é.X.\n      ^");
}

#[test]
fn nothing_is_read_past_a_board_on_a_terminal() {
    assert!(Input::from_text("row\n").on_terminal(true).look_past().is_none());
    assert!(Input::from_text("row\n").look_past().is_some());
}

#[test]
fn a_line_is_there_whole_and_without_its_trimmings() {
    for (raw, body) in [
        ("   #@ $.#", "#@ $.#"),
        ("> // 1 2 3 // start", "1 2 3"),
        (" * #..#", "#..#"),
        ("  - \"#..#\"", "\"#..#\""),
        ("- - A A - -", "- - A A - -"),
        ("2. Start state: 1 2 3", "1 2 3"),
        ("let start: [u8; 3] = vec![1, 2, 3];", "[1, 2, 3];"),
    ] {
        let line = Input::from_text(raw).next_line().unwrap().unwrap();
        assert_eq!((line.raw(), line.body()), (raw, body));
    }
}

#[test]
fn looking_ahead_takes_nothing() {
    let mut input = Input::new("", Trickle(b"a\n\nb\nc".to_vec().into_iter()));
    let mut further =
        |skipped| input.peek_further(skipped).map(|it| format!("{} {}", it.number(), it.text()));
    assert_eq!([3, 0, 4].map(&mut further), [Some("4 c".into()), Some("1 a".into()), None]);
    assert_eq!(numbered_lines(input).len(), 3);
}
