//! A priority queue for small whole costs that never go down: one stack for each cost.

use crate::StopReason;
use crate::meter::Meter;

/// Costs further ahead than this share the last bucket. Lowering a lower bound is always safe.
const MAX_AHEAD: usize = 1023;

pub(crate) struct BucketQueue<T> {
    /// The first holds the items of `cost`, the second those of `cost + 1`, and so on.
    buckets: Vec<Vec<T>>,
    cost: u32,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        let (buckets, cost) = Default::default();
        Self { buckets, cost }
    }
}

impl<T> BucketQueue<T> {
    pub(crate) fn reset(&mut self, cost: u32) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.cost = cost;
    }

    /// Whether an item of `cost` gets the bucket of that cost.
    #[inline(always)]
    pub(crate) fn is_exact_for(&self, cost: u32) -> bool {
        cost.wrapping_sub(self.cost) as usize <= MAX_AHEAD
    }

    /// An item cheaper than the current bucket joins that bucket.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u32, item: T, meter: &Meter) -> Result<(), StopReason> {
        let ahead = MAX_AHEAD.min(cost.saturating_sub(self.cost) as usize);
        while self.buckets.len() <= ahead {
            meter.memory.push(&mut self.buckets, Vec::new())?;
        }
        meter.memory.push(&mut self.buckets[ahead], item)
    }

    pub(crate) fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    pub(crate) fn len_after_current(&self) -> usize {
        self.buckets.iter().skip(1).map(Vec::len).sum()
    }

    /// The items of the current bucket, the next to leave last. There is one after `advance`.
    pub(crate) fn current(&mut self) -> &mut Vec<T> {
        &mut self.buckets[0]
    }

    /// The last item of the current bucket.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.buckets.first_mut()?.pop()
    }

    /// Moves on to the cheapest bucket that has items, and returns its cost.
    pub(crate) fn advance(&mut self, meter: &Meter) -> Option<u32> {
        const WORTH_FREEING: usize = 4096;
        let empty = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
        for bucket in &mut self.buckets[..empty] {
            if bucket.capacity() >= WORTH_FREEING {
                meter.memory.free(std::mem::take(bucket));
            }
        }
        self.buckets.rotate_left(empty);
        self.cost += empty as u32;
        Some(self.cost)
    }
}
