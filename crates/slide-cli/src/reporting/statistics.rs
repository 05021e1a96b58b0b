//! The little statistics that a comparison needs.

/// Two runs of the same code differ by so much, for where their buffers happen to lie.
const NOISE: f64 = 1.03;
/// In two processes they differ by up to so much, on all boards alike and after allowing for pace.
pub(super) const PROCESS_NOISE: f64 = 1.1;

/// A geometric mean of ratios, with its 95% interval if there were two or more.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) boards: u64,
    pub(crate) mean: f64,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Ratio {
    /// From the sum of the ratios' logarithms, and the sum of the squares of those.
    pub(crate) fn from_logarithms(count: u64, sum: f64, sum_of_squares: f64) -> Option<Self> {
        let (n, mean) = (count as f64, sum / count as f64);
        let interval = (count > 1).then(|| {
            let variance = (sum_of_squares - n * mean * mean).max(0.0) / (n - 1.0);
            let margin = student_t(count - 1) * (variance / n).sqrt();
            ((mean - margin).exp(), (mean + margin).exp())
        });
        (count > 0).then(|| Self { boards: count, mean: mean.exp(), interval })
    }

    /// The factor by which two processes must differ to be called different. It adds the noise that no
    /// number of boards averages out.
    pub(crate) fn margin_between_processes(self) -> Option<f64> {
        let (_, high) = self.interval?;
        Some((high / self.mean).ln().hypot(PROCESS_NOISE.ln()).exp())
    }

    /// Whether it could as well be 1.
    pub(crate) fn is_too_close_to_call(self) -> bool {
        (1.0 / NOISE..=NOISE).contains(&self.mean)
            || self.interval.is_none_or(|(low, high)| (low..=high).contains(&1.0))
    }
}

/// The 97.5th percentile of Student's t: from a table, and then by the Cornish-Fisher series.
fn student_t(degrees: u64) -> f64 {
    let n = degrees as f64;
    match [12.706, 4.303, 3.182, 2.776].get(degrees as usize - 1) {
        Some(&t) => t,
        None => 1.96 + 2.372 / n + 2.823 / n.powi(2) + 2.556 / n.powi(3),
    }
}

/// The b for which b + b² + … up to the power `depth` is `states`, by bisection.
pub(crate) fn branching_factor(states: f64, depth: usize) -> f64 {
    let (mut low, mut high) = (0.0, states.max(1.0));
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        let (depth, excess) = (depth as f64, middle - 1.0);
        let tree =
            if excess == 0.0 { depth } else { middle * (depth * excess.ln_1p()).exp_m1() / excess };
        (low, high) = if tree < states { (middle, high) } else { (low, middle) };
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_tree_has_its_own_branching_factor() {
        for (states, depth, factor) in [(14.0, 3, 2.0), (5.0, 5, 1.0), (52.0, 5, 1.92)] {
            assert!((branching_factor(states, depth) - factor).abs() < 0.005);
        }
    }

    #[test]
    fn students_t_is_that_of_the_printed_tables() {
        for (degrees, t) in [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_t(degrees) - t).abs() < 0.005, "{degrees}");
        }
    }

    #[test]
    fn the_interval_of_two_four_and_eight_is_about_their_geometric_mean() {
        let logarithms = [2.0, 4.0, 8.0].map(f64::ln);
        let squares = logarithms.iter().map(|it| it * it).sum();
        let ratio = Ratio::from_logarithms(3, logarithms.iter().sum(), squares).unwrap();
        let (low, high) = ratio.interval.unwrap();
        assert_eq!(format!("{:.2} {low:.2} {high:.1}", ratio.mean), "4.00 0.71 22.4");
        assert!(ratio.is_too_close_to_call());
    }
}
