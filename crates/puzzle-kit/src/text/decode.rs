//! Bytes to plain text, a chunk at a time.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

const CHUNK_BYTES: usize = 64 << 10;

/// The text of `reader` as UTF-8. It is taken to be UTF-8, unless a byte-order mark says UTF-16.
pub fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(reader, vec![0; CHUNK_BYTES])
        .expect("the buffer is not tiny")
}

pub(super) struct Decoder {
    reader: Box<dyn Read + Send>,
    chunk: Vec<u8>,
    after_carriage_return: bool,
}

impl Decoder {
    pub(super) fn new(reader: Box<dyn Read + Send>) -> Self {
        Self {
            reader: Box::new(decoded(reader)),
            chunk: vec![0; CHUNK_BYTES],
            after_carriage_return: false,
        }
    }

    /// Appends to `text`, with `\n` for every line end. Returns `false` at the end of the input.
    pub(super) fn read(&mut self, text: &mut String) -> io::Result<bool> {
        let length = match self.reader.read(&mut self.chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            read => read?,
        };
        let chunk = str::from_utf8(&self.chunk[..length]).map_err(io::Error::other)?;
        // Normalising would take longer than solving small boards. No early exit, so it vectorises.
        let is_plain =
            chunk.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n'));
        if is_plain && !self.after_carriage_return {
            text.push_str(chunk);
            return Ok(length > 0);
        }
        for character in chunk.nfkc().filter_map(plain) {
            let ends_crlf = std::mem::replace(&mut self.after_carriage_return, character == '\r');
            match character {
                '\n' if ends_crlf => {}
                '\r' => text.push('\n'),
                _ => text.push(character),
            }
        }
        Ok(length > 0)
    }
}

/// What a character looks like to whoever typed the board.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\n' | '\r' | '\0' => character,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '‘'..='‟' => '"',
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    })
}
