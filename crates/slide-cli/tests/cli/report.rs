//! The page and the CSV file of `compare`. `tests/browser` uses the page as a reader would.

use std::fs;

use crate::{BOARD, slide_in};

fn page(arguments: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    slide_in(folder.path(), &format!("compare --html page.html {arguments}"), input).exits(0);
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}

#[test]
fn the_page_needs_no_other_file_and_says_where_it_came_from() {
    let page = page("--max-moves 77", BOARD);
    for part in ["slide 0.", "--timeout 5s", "--max-moves 77", "--threads 1", " core"] {
        assert!(page.contains(part), "no {part}");
    }
    assert!(!page.contains("src=") && !page.contains("href=\"http") && !page.contains("url("));
}

#[test]
fn the_page_of_many_boards_shows_a_sample_and_counts_them_all() {
    let page = page("--strategy bfs", &BOARD.repeat(2001));
    assert!(page.contains("All: 2,001 boards") && page.contains("sample of 1,001 boards"));
}

#[test]
fn a_table_that_has_been_through_a_spreadsheet_reports_the_same() {
    let folder = tempfile::tempdir().unwrap();
    slide_in(folder.path(), "compare --strategy bfs,astar --csv runs.csv", BOARD).exits(0);
    let rows = fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    let indexed = rows.lines().zip(["", "0", "1"]).map(|(row, index)| format!("{index},{row}\n"));
    let report = |text: &str| slide_in(folder.path(), "report - --json", text).exits(0).out;
    for saved in [
        rows.replace(",false", ",FALSE").replace(',', " ; ").replace('\n', "\r\n;;\r\n"),
        rows.replace(',', ";").replace('.', ","),
        rows.replace('\n', "\r"),
        indexed.collect::<String>().replace(",5,", ",5.0,").replace(",false", ",False"),
    ] {
        assert_eq!(report(&saved), report(&rows), "{saved}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_line_is_refused() {
    crate::slide("report /dev/zero", "").exits(2).complains("a line is longer than");
}
