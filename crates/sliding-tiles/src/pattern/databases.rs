//! The tables of one run, each built once by whichever thread needs it first.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use state_search::{Limits, LookupTable, Progress, StopReason};

use super::build;
use super::partition::{MAX_GROUPS, Partition};

/// Entries between reports of progress.
const REPORT_EVERY: u64 = 1 << 18;

/// Always as many, so that the loop over them unrolls. One for no group has a single zero.
pub(crate) type Tables = [Arc<LookupTable<u8>>; MAX_GROUPS];

#[derive(Default)]
pub(crate) struct Databases(Mutex<Vec<(Partition, Arc<Database>)>>);

#[derive(Default)]
pub(crate) struct Database {
    tables: [OnceLock<Arc<LookupTable<u8>>>; MAX_GROUPS],
    builders: [Mutex<()>; MAX_GROUPS],
    filled: [AtomicU64; MAX_GROUPS],
}

impl Databases {
    pub(crate) fn of(&self, partition: Partition) -> Arc<Database> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = all.iter().find(|(known, _)| *known == partition) {
            return Arc::clone(known);
        }
        Arc::clone(&all.push_mut((partition, Arc::default())).1)
    }
}

impl Database {
    pub(crate) fn is_ready(&self) -> bool {
        self.tables.iter().all(|table| table.get().is_some())
    }

    /// Threads build different tables. One that is stopped keeps those that it has finished.
    pub(crate) fn build(
        &self,
        partition: Partition,
        limits: &Limits,
    ) -> Result<Tables, StopReason> {
        while !self.is_ready() {
            let groups = partition.groups();
            for nth in 0..MAX_GROUPS {
                let turn = self.builders[nth].try_lock();
                if !matches!(turn, Err(TryLockError::WouldBlock))
                    && self.tables[nth].get().is_none()
                {
                    let table = match groups.get(nth) {
                        Some(homes) => self.build_one(partition, nth, homes, limits)?,
                        None => LookupTable::filled(1, 0, limits)?,
                    };
                    _ = self.tables[nth].set(Arc::new(table));
                }
            }
            if !self.is_ready() {
                limits.check()?;
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok(self.tables.each_ref().map(|table| Arc::clone(table.wait())))
    }

    fn build_one(
        &self,
        partition: Partition,
        nth: usize,
        homes: &[u8],
        limits: &Limits,
    ) -> Result<LookupTable<u8>, StopReason> {
        let (total, mut filled) = (partition.placements(), 0);
        build::table(partition, homes, limits, |more| {
            filled += more;
            if filled % REPORT_EVERY < more {
                self.filled[nth].store(filled, Relaxed);
                let done = self.filled.iter().map(|it| it.load(Relaxed)).sum();
                limits.report(Progress::Table { name: "pattern databases", done, total });
            }
        })
    }
}
