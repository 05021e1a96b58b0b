//! The tables of one run, built once by whichever threads need them.
//!
//! A thread that runs out of time leaves its work for the next, so nothing is built twice.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::Duration;

use state_search::{Limits, Progress, StopReason};

use super::build::Builder;
use super::{GROUPS, Table};

#[derive(Default)]
pub(crate) struct Databases {
    tables: [OnceLock<Table>; 3],
    builders: [Mutex<Option<Builder>>; 3],
    filled: AtomicU64,
}

impl Databases {
    pub(crate) fn ready(&self) -> Option<[Table; 3]> {
        let [first, second, third] = self.tables.each_ref().map(|table| table.get().cloned());
        Some([first?, second?, third?])
    }

    pub(crate) fn build(&self, limits: &Limits) -> Result<[Table; 3], StopReason> {
        loop {
            for group in 0..GROUPS.len() {
                match self.builders[group].try_lock() {
                    Ok(mut builder) => self.finish(group, &mut builder, limits)?,
                    Err(TryLockError::Poisoned(_)) => panic!("another thread failed to build"),
                    Err(TryLockError::WouldBlock) => {}
                }
            }
            if let Some(tables) = self.ready() {
                return Ok(tables);
            }
            limits.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn finish(
        &self,
        group: usize,
        slot: &mut Option<Builder>,
        limits: &Limits,
    ) -> Result<(), StopReason> {
        let total = GROUPS.iter().map(|group| Builder::placements(group.len())).sum();
        while self.tables[group].get().is_none() {
            limits.check()?;
            let mut builder =
                slot.take().map_or_else(|| Builder::new(GROUPS[group], limits), Ok)?;
            let before = builder.filled;
            builder.advance();
            let more = builder.filled - before;
            let done = self.filled.fetch_add(more, Relaxed) + more;
            limits.report(Progress::Table { name: "pattern databases", done, total });
            if builder.is_done() {
                self.tables[group].get_or_init(|| Arc::new(builder.slides));
            } else {
                *slot = Some(builder);
            }
        }
        Ok(())
    }
}
