//! Bytes to clean text, a block of whole lines at a time, so that a clean file costs next to nothing.

use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadError, ReadErrorKind};

const BLOCK_BYTES: usize = 64 << 10;
/// Room for the largest marble board on one line.
const MAX_LINE_MIB: usize = 5;

pub(super) struct Blocks {
    reader: Box<dyn Read + Send>,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    after_carriage_return: bool,
    ended: bool,
}

impl Blocks {
    pub(super) fn new(reader: impl Read + Send + 'static) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let reader = Box::new(decoder);
        Self { reader, unfinished: Vec::new(), after_carriage_return: false, ended: false }
    }

    /// Replaces `text` with more lines, each ending in `\n`. It stays empty only at the end.
    pub(super) fn refill(&mut self, text: &mut String) -> Result<(), ReadError> {
        text.clear();
        while text.is_empty() && !self.ended {
            let known = self.unfinished.len();
            if known > MAX_LINE_MIB << 20 {
                let cause = format!("the line is longer than {MAX_LINE_MIB} MiB");
                return Err(ReadError::new(ReadErrorKind::LineTooLong, cause));
            }
            self.read_more()?;
            let fresh = &self.unfinished[known..];
            if let Some(last) = fresh.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')) {
                let lines = &self.unfinished[..=known + last];
                clean(lines, &mut self.after_carriage_return, text);
                self.unfinished.drain(..=known + last);
            }
        }
        Ok(())
    }

    fn read_more(&mut self) -> Result<(), ReadError> {
        let known = self.unfinished.len();
        self.unfinished.resize(known + BLOCK_BYTES, 0);
        let read = self.reader.read(&mut self.unfinished[known..]);
        self.unfinished.truncate(known + read.as_ref().unwrap_or(&0));
        match read {
            Ok(0) => {
                self.ended = true;
                self.unfinished.extend((known > 0).then_some(b'\n'));
            }
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                return Err(ReadError::new(ReadErrorKind::Io, error));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Undoes what editors, web pages and input methods do to plain text.
fn clean(bytes: &[u8], after_carriage_return: &mut bool, text: &mut String) {
    // No early exit, so that the test is vectorised.
    let is_plain = bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n'));
    if let (true, false, Ok(plain)) = (is_plain, *after_carriage_return, str::from_utf8(bytes)) {
        return text.push_str(plain);
    }
    let characters = bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = match chunk.invalid() {
            [] => None,
            [0xa0] => Some(' '), // A no-break space in Latin-1.
            _ => Some(char::REPLACEMENT_CHARACTER),
        };
        chunk.valid().chars().chain(invalid)
    });
    // Without its zero bytes, unmarked UTF-16 or UTF-32 reads as the ASCII that it holds.
    for character in characters.filter(|&character| character != '\0') {
        let ends_crlf = std::mem::replace(after_carriage_return, character == '\r');
        match character {
            ' '..='~' => text.push(character),
            '\n' if ends_crlf => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '…' => text.push_str("..."),
            '“' | '”' | '‘' | '’' => text.push('"'),
            '！'..='～' => text.push((character as u32 - '！' as u32 + '!' as u32) as u8 as char),
            _ if character.is_whitespace() || character.is_control() => text.push(' '),
            _ => text.push(character),
        }
    }
}
