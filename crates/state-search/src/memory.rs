//! Memory is asked for before it is allocated, so that running out ends a search, not the program.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::{Limits, StopReason};

/// A number of bytes, shared by every search and table that is given a clone of it.
///
/// States count by their own size, and by what [`heap_bytes`](crate::SearchProblem::heap_bytes)
/// says that they own.
#[derive(Debug, Clone)]
pub struct MemoryBudget {
    free: Arc<AtomicUsize>,
    has_run_out: Arc<AtomicBool>,
}

impl MemoryBudget {
    /// A budget of `bytes`.
    pub fn new(bytes: usize) -> Self {
        let free = Arc::new(AtomicUsize::new(bytes));
        Self { free, has_run_out: Arc::default() }
    }

    /// The bytes that nobody holds now.
    pub fn free(&self) -> usize {
        self.free.load(Relaxed)
    }

    /// Whether it has ever refused memory. A search may then have done without a table.
    pub fn has_run_out(&self) -> bool {
        self.has_run_out.load(Relaxed)
    }

    fn take(&self, bytes: usize) -> Result<(), StopReason> {
        let update = |free: usize| free.checked_sub(bytes);
        let taken = self.free.fetch_update(Relaxed, Relaxed, update);
        if taken.is_err() {
            self.has_run_out.store(true, Relaxed);
            return Err(StopReason::Memory);
        }
        Ok(())
    }

    fn give_back(&self, bytes: usize) {
        self.free.fetch_add(bytes, Relaxed);
    }
}

/// Bytes that count against a [`MemoryBudget`] until this is dropped.
#[derive(Debug)]
pub struct Reservation {
    bytes: usize,
    budget: Option<MemoryBudget>,
}

impl Reservation {
    /// Smaller tables go uncounted, so that threads solving tiny problems share nothing.
    const COUNTED_FROM: usize = 16 << 10;

    /// Takes `bytes` from the budget of `limits`, for a table that a problem is about to build.
    ///
    /// # Errors
    ///
    /// If the budget has no room.
    #[inline]
    pub fn new(bytes: usize, limits: &Limits) -> Result<Self, StopReason> {
        let budget = limits.memory.as_ref().filter(|_| bytes >= Self::COUNTED_FROM);
        if let Some(budget) = budget {
            budget.take(bytes)?;
        }
        Ok(Self { bytes, budget: budget.cloned() })
    }
}

impl Drop for Reservation {
    #[inline]
    fn drop(&mut self) {
        if let Some(budget) = &self.budget {
            budget.give_back(self.bytes);
        }
    }
}

/// A problem's lookup table: a slice that counts against a [`MemoryBudget`] until it is dropped.
#[derive(Debug)]
pub struct LookupTable<T> {
    items: Vec<T>,
    _reservation: Reservation,
}

impl<T: Clone> LookupTable<T> {
    /// `len` copies of `value`.
    ///
    /// # Errors
    ///
    /// If the budget or the system has no room, or [`Limits::check`] fails meanwhile.
    #[inline]
    pub fn filled(len: usize, value: T, limits: &Limits) -> Result<Self, StopReason> {
        let _reservation = Reservation::new(len.saturating_mul(size_of::<T>()), limits)?;
        if _reservation.bytes < Reservation::COUNTED_FROM {
            return Ok(Self { items: vec![value; len], _reservation });
        }
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| StopReason::Memory)?;
        fill(&mut items, len, || value.clone(), &|| limits.check())?;
        Ok(Self { items, _reservation })
    }
}

impl<T> LookupTable<T> {
    /// Has the processor fetch the entry at `index` in the background, for a read that is soon to
    /// come. That pays where the table outgrows the cache.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.items.as_ptr().wrapping_add(index).addr());
    }
}

impl<T> Deref for LookupTable<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for LookupTable<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// Lengthens `items`, which has room for `len`. It goes in steps and checks the time between
/// them, since filling gigabytes at once would overrun a timeout.
pub(crate) fn fill<T>(
    items: &mut Vec<T>,
    len: usize,
    value: impl Fn() -> T,
    check: &dyn Fn() -> Result<(), StopReason>,
) -> Result<(), StopReason> {
    const STEP: usize = 1 << 20;
    prefer_huge_pages(items);
    loop {
        items.resize_with(len.min(items.len() + STEP), &value);
        if items.len() == len {
            return Ok(());
        }
        check()?;
    }
}

/// Asks Linux for huge pages, if `items` has room for several. With small ones, a growing list takes
/// a page fault every 4 KiB, and a table that is read at random misses the processor's cache of page
/// addresses (the TLB) at nearly every read.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "there is no safe way to advise the kernel")]
fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const PAGE: usize = 4 << 10;
    if bytes_of(items) >= 4 << 20 {
        // Advice for only a part of the block's pages would keep it from growing in place.
        let start = items.as_mut_ptr().cast::<u8>();
        let before = start.addr() % PAGE;
        let (first_page, length) = (start.wrapping_sub(before), before + bytes_of(items));
        // SAFETY: these are the pages that the vector's block lies on, and this advice changes no
        // contents.
        unsafe { libc::madvise(first_page.cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// Has the processor bring the byte at `address` into its cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "there is no safe way to prefetch")]
    // SAFETY: every x86-64 processor has the instruction, and it faults on no address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(_address));
    }
}

pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// The memory of one search, over all its threads. Dropping it repays the budget.
pub(crate) struct Account<'a> {
    budget: Option<&'a MemoryBudget>,
    /// What is owed to the budget: `held`, less the buffers kept from earlier searches.
    owed: AtomicUsize,
    held: AtomicUsize,
    peak: AtomicUsize,
}

impl<'a> Account<'a> {
    #[inline]
    pub(crate) fn new(limits: &'a Limits, kept_bytes: usize) -> Self {
        Self {
            budget: limits.memory.as_ref(),
            owed: AtomicUsize::new(0),
            held: AtomicUsize::new(kept_bytes),
            peak: AtomicUsize::new(kept_bytes),
        }
    }

    /// Runs `allocate`, which takes `bytes`, if the budget has room for them.
    pub(crate) fn allocate<E>(
        &self,
        bytes: usize,
        mut allocate: impl FnMut() -> Result<(), E>,
    ) -> Result<(), StopReason> {
        self.pay(bytes, &mut || allocate().is_ok())
    }

    fn pay(&self, bytes: usize, allocate: &mut dyn FnMut() -> bool) -> Result<(), StopReason> {
        if let Some(budget) = self.budget {
            budget.take(bytes)?;
        }
        if !allocate() {
            self.give_back(bytes);
            return Err(StopReason::Memory);
        }
        self.owed.fetch_add(bytes, Relaxed);
        let held = self.held.fetch_add(bytes, Relaxed) + bytes;
        self.peak.fetch_max(held, Relaxed);
        Ok(())
    }

    /// Pays for `bytes` that are allocated elsewhere.
    pub(crate) fn charge(&self, bytes: usize) -> Result<(), StopReason> {
        self.pay(bytes, &mut || true)
    }

    /// Whether the budget has `bytes` left.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.budget.is_none_or(|budget| budget.free() >= bytes)
    }

    pub(crate) fn release(&self, bytes: usize) {
        self.held.fetch_sub(bytes, Relaxed);
        let repay = |owed: usize| Some(owed.saturating_sub(bytes));
        let (Ok(owed) | Err(owed)) = self.owed.fetch_update(Relaxed, Relaxed, repay);
        self.give_back(owed.min(bytes));
    }

    fn give_back(&self, bytes: usize) {
        if let Some(budget) = self.budget {
            budget.give_back(bytes);
        }
    }

    /// Gives `items` room for `capacity`. The old and the new block both count while it moves.
    #[inline(never)]
    pub(crate) fn reserve<T>(&self, items: &mut Vec<T>, capacity: usize) -> Result<(), StopReason> {
        if capacity > items.capacity() {
            let old_bytes = bytes_of(items);
            let new_bytes = capacity.saturating_mul(size_of::<T>());
            let more = capacity - items.len();
            self.allocate(new_bytes, || items.try_reserve_exact(more))?;
            self.release(old_bytes);
            prefer_huge_pages(items);
        }
        Ok(())
    }

    /// `Vec::push`, within the budget.
    #[inline(always)]
    pub(crate) fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        if items.len() == items.capacity() {
            self.grow(items)?;
        }
        items.push(item);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn grow<T>(&self, items: &mut Vec<T>) -> Result<(), StopReason> {
        let len = items.len().max(8);
        match self.reserve(items, len * 2) {
            Err(_) => self.reserve(items, len + len / 8),
            doubled => doubled,
        }
    }

    pub(crate) fn free<T>(&self, items: Vec<T>) {
        let bytes = bytes_of(&items);
        drop(items);
        self.release(bytes);
    }

    #[inline]
    pub(crate) fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    #[inline]
    pub(crate) fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        if let (Some(budget), owed @ 1..) = (self.budget, *self.owed.get_mut()) {
            budget.give_back(owed);
        }
    }
}
