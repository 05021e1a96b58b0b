//! Standard input that gives up when the run is cancelled. A plain read would wait on.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use state_search::CancelToken;

const CHUNK_BYTES: usize = 64 << 10;
const CANCEL_DELAY: Duration = Duration::from_millis(50);

pub(crate) fn open(cancel: CancelToken) -> Box<dyn Read + Send> {
    let (sender, chunks) = sync_channel(2);
    let pump = move || {
        loop {
            let mut chunk = vec![0; CHUNK_BYTES];
            let read = io::stdin().read(&mut chunk);
            chunk.truncate(*read.as_ref().unwrap_or(&0));
            if matches!(read, Ok(0)) || sender.send(read.map(|_| chunk)).is_err() {
                break;
            }
        }
    };
    match thread::Builder::new().stack_size(CHUNK_BYTES).spawn(pump) {
        Ok(_) => Box::new(Pumped { chunks, chunk: Cursor::default(), cancel }),
        Err(_) => Box::new(io::stdin()),
    }
}

struct Pumped {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    cancel: CancelToken,
}

impl Read for Pumped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(CANCEL_DELAY) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {}
                Err(_) => return Ok(0),
            }
        }
        self.chunk.read(buffer)
    }
}
