//! Timing two solvers against each other.

use std::time::{Duration, Instant};

/// The sides take turns, so that a noisy machine slows both, and each round gives a ratio.
const MIN_ROUNDS: usize = 3;
const MIN_TIME: Duration = Duration::from_secs(3);

pub(crate) const HEADER: &str =
    "| Work | Ours | The other | Ratio | Middle half | Rounds |\n|---|--:|--:|--:|--:|--:|";

pub(crate) struct Table {
    pub(crate) is_test: bool,
    words: Vec<String>,
}

impl Table {
    pub(crate) fn from_arguments() -> Self {
        let (flags, words): (Vec<_>, _) =
            std::env::args().skip(1).partition(|it| it.starts_with('-'));
        Self { is_test: flags.iter().any(|flag| flag == "--test"), words }
    }

    pub(crate) fn wants(&self, work: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| work.contains(word))
    }

    /// Each side checks its own answers.
    pub(crate) fn race(&self, work: &str, ours: impl FnMut(), mut theirs: impl FnMut()) {
        self.race_the_best_of(work, ours, &mut [&mut theirs]);
    }

    /// Where the other side can be written in several ways, the fastest counts. It returns the ratio.
    pub(crate) fn race_the_best_of(
        &self,
        work: &str,
        mut ours: impl FnMut(),
        ways: &mut [&mut dyn FnMut()],
    ) -> Option<f64> {
        if !self.wants(work) {
            return None;
        }
        let (mut own, mut theirs, began) =
            (Vec::new(), vec![Vec::new(); ways.len()], Instant::now());
        while own.is_empty()
            || !self.is_test && (own.len() < MIN_ROUNDS || began.elapsed() < MIN_TIME)
        {
            own.push(seconds(&mut ours));
            theirs.iter_mut().zip(&mut *ways).for_each(|(times, way)| times.push(seconds(way)));
        }
        let median = |times: &[f64]| quartiles(times.to_vec())[1];
        theirs.sort_by(|one, other| median(one).total_cmp(&median(other)));
        let ratios = theirs[0].iter().zip(&own).map(|(theirs, own)| theirs / own).collect();
        let ratios = quartiles(ratios);
        let [low, ratio, high] = ratios.map(two_digits);
        let [ours, theirs] = [&own, &theirs[0]].map(|times| match median(times) {
            seconds @ ..1.0 => two_digits(seconds * 1e3) + " ms",
            seconds => two_digits(seconds) + " s",
        });
        println!("| {work} | {ours} | {theirs} | {ratio}× | {low}–{high} | {} |", own.len());
        Some(ratios[1])
    }
}

fn seconds(work: &mut impl FnMut()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// Of three values, these are all three.
fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let (quarter, last) = ((values.len() - 1) / 4, values.len() - 1);
    [values[quarter], values[values.len() / 2], values[last - quarter]]
}

pub(crate) fn two_digits(value: f64) -> String {
    let unit = 10_f64.powi(value.log10().floor() as i32 - 1);
    format!("{:.*}", (-unit.log10()).round().max(0.0) as usize, (value / unit).round() * unit)
}
