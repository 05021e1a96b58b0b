//! Logs and CSV files as lines of JSON in UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crate::reporting::csv_file;

/// No run takes more.
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;

/// Writes a line for each line of the file at `path`, where `-` is standard input.
pub(super) fn copy(path: &Path, out: &mut impl Write) -> io::Result<()> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut text = BufReader::new(ShortLines { text: puzzle_kit::decoded(source), length: 0 });
    let mut opening = String::new();
    // Up to the first line that is not blank.
    while let length @ 1.. = text.read_line(&mut opening)?
        && opening[opening.len() - length..].trim().is_empty()
    {}
    let mut text = opening.as_bytes().chain(text);
    if csv_file::is_header(&opening) {
        csv_file::to_json_lines(&opening, text, out)
    } else {
        io::copy(&mut text, out).and_then(|_| writeln!(out))
    }
}

/// Fails as soon as a line is too long.
struct ShortLines<R> {
    text: R,
    length: usize,
}

impl<R: Read> Read for ShortLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.text.read(buffer)?;
        let line_end = buffer[..read].iter().rposition(|&byte| byte == b'\n');
        self.length = line_end.map_or(self.length + read, |end| read - end);
        if self.length > MAX_LINE_BYTES {
            let cause = format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20);
            return Err(io::Error::other(cause));
        }
        Ok(read)
    }
}
