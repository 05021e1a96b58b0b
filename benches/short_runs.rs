//! Criterion's settings.

use std::time::Duration;

use criterion::Criterion;

/// With shorter runs, so that all the benchmarks take a few minutes.
pub(crate) fn criterion() -> Criterion {
    let (warm_up, measurement) = (Duration::from_millis(300), Duration::from_millis(1500));
    Criterion::default().warm_up_time(warm_up).measurement_time(measurement).sample_size(10)
}
