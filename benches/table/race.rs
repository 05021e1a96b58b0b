//! Timing two solvers against each other.

use std::time::{Duration, Instant};

/// The sides take turns, so that a noisy machine slows both, and each side's best time counts.
const MIN_ROUNDS: usize = 3;
const MIN_TIME: Duration = Duration::from_secs(8);

pub(crate) struct Table {
    pub(crate) is_test: bool,
    words: Vec<String>,
}

/// What a row's ratio is held to.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Their time over ours.
    SpeedUp { must: f64, aim: f64 },
    /// Ours over theirs.
    Share { must: f64, aim: f64 },
    /// A speed-up that is there to explain another.
    None,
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
    pub(crate) fn race(
        &self,
        work: &str,
        target: Target,
        mut ours: impl FnMut(),
        mut theirs: impl FnMut(),
    ) {
        if !self.wants(work) {
            return;
        }
        let (mut best, began) = ([Duration::MAX; 2], Instant::now());
        for round in 1.. {
            best = [best[0].min(time(&mut ours)), best[1].min(time(&mut theirs))];
            if self.is_test || round >= MIN_ROUNDS && began.elapsed() > MIN_TIME {
                break;
            }
        }
        let ratio = best[1].div_duration_f64(best[0]);
        print_row(work, best.map(|time| format!("{time:.2?}")), ratio, target);
    }
}

fn time(work: &mut impl FnMut()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// `ratio` is theirs over ours.
pub(crate) fn print_row(work: &str, [ours, theirs]: [String; 2], ratio: f64, target: Target) {
    let missed = |is_missed| if is_missed { " (missed)" } else { "" };
    let verdict = match target {
        Target::SpeedUp { must, aim } => {
            format!("{ratio:.2}× | {must}×{} | {aim}×", missed(ratio < must))
        }
        Target::Share { must, aim } => {
            format!("{:.2} | ≤ {must}{} | {aim}", 1.0 / ratio, missed(1.0 / ratio > must))
        }
        Target::None => format!("{ratio:.2}× | |"),
    };
    println!("| {work} | {ours} | {theirs} | {verdict} |");
}
