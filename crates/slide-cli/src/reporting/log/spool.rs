//! Logs and CSV files as lines of JSON in UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use super::csv_rows;

/// A pipe or device may never end, so it is refused if it begins with so much that is no run.
const MAX_OPENING_MIB: u64 = 16;

/// Writes a line for each line of the file at `path`, where `-` is standard input.
pub(super) fn copy(path: &Path, out: &mut impl Write) -> io::Result<()> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut text = BufReader::new(puzzle_kit::decoded(source));
    let (mut opening, mut limited) = (Vec::new(), text.by_ref().take(MAX_OPENING_MIB << 20));
    // Up to the first line that is not blank.
    while let length @ 1.. = limited.read_until(b'\n', &mut opening)?
        && opening[opening.len() - length..].trim_ascii().is_empty()
    {}
    if limited.limit() == 0 && !path.is_file() && !opening.trim_ascii().starts_with(b"{") {
        let cause = format!("a line is longer than {MAX_OPENING_MIB} MiB, and is no run");
        return Err(io::Error::other(cause));
    }
    let mut text = opening.chain(text);
    if csv_rows::begins_with_header(&String::from_utf8_lossy(&opening)) {
        csv_rows::to_json_lines(text, out)
    } else {
        io::copy(&mut text, out).and_then(|_| writeln!(out))
    }
}
