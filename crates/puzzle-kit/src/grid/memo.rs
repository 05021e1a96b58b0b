//! What has been worked out about a grid.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

use super::Grid;

/// A list that grows behind a shared reference. A copy starts empty, since it may be changed.
#[derive(Debug, Default)]
pub(super) struct Memo(OnceLock<Box<Entry>>);

#[derive(Debug)]
struct Entry {
    work: TypeId,
    result: Box<dyn Any + Send + Sync>,
    next: Memo,
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Grid {
    /// The result of `work`, which runs only the first time that this grid is asked. Use it for
    /// distances or dead squares. `work` is a function, or a closure that captures nothing.
    #[inline]
    pub fn once<T: Any + Send + Sync, F: Fn(&Self) -> T + 'static>(&self, work: F) -> &T {
        const { assert!(size_of::<F>() == 0, "`work` is known by its type, so it must capture nothing") };
        let mut memo = &self.memo;
        loop {
            match memo.0.get() {
                Some(entry) if entry.work == TypeId::of::<F>() => {
                    return entry.result.downcast_ref().expect("a function has one type of result");
                }
                Some(entry) => memo = &entry.next,
                // If `work` or another thread takes this place meanwhile, the loop goes on from there.
                None => {
                    let (result, next) = (Box::new(work(self)), Memo::default());
                    _ = memo.0.set(Box::new(Entry { work: TypeId::of::<F>(), result, next }));
                }
            }
        }
    }
}
