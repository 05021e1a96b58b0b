//! Quantities as people write and read them.

use std::time::Duration;

use bytesize::ByteSize;
use indicatif::HumanCount;

/// `5s`, `250ms` or `1m30s`. A bare number is seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or("write a time such as 5s, 250ms or 2m")
}

/// `1G` is 10⁹ bytes, and `1GiB` is 2³⁰.
pub(crate) fn parse_bytes(text: &str) -> Result<usize, String> {
    let size: ByteSize = text.parse().map_err(|_| "write a size such as 500M, 1G or 2GiB")?;
    Ok(size.as_u64().try_into().unwrap_or(usize::MAX))
}

/// `10%` or `10`
pub(crate) fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).trim().parse().ok();
    percent.filter(|it| (0.0..f64::INFINITY).contains(it)).ok_or("write a percentage such as 10%")
}

/// `1,234`
pub(crate) fn count(count: u64) -> String {
    HumanCount(count).to_string()
}

/// `1 move`, `2 moves`
pub(crate) fn counted(number: impl TryInto<u64>, thing: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {thing}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `1.23 MB`
pub(crate) fn bytes(bytes: f64) -> String {
    scaled(bytes, &["B", "kB", "MB", "GB", "TB"])
}

/// `12.3 µs`
pub(crate) fn seconds(seconds: f64) -> String {
    scaled(seconds * 1e9, &["ns", "µs", "ms", "s"])
}

/// Three digits or so, in the first of `units` that makes it less than 1000.
pub(crate) fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => scaled(value / 1e3, larger),
        _ => format!("{} {}", rounded(value), units[0]),
    }
}

/// A ratio of times, with no more digits than a measurement can bear: `1`, `1.07`, `6.3`, `150`.
pub(crate) fn ratio(value: f64) -> String {
    match value {
        1.0 => "1".into(),
        9.95.. => count(value.round() as u64),
        1.995.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}

/// `4.2%` or `150%`
pub(crate) fn share(ratio: f64) -> String {
    let percent = 100.0 * ratio;
    let decimals = (1.0 - percent.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{percent:.decimals$}%")
}

/// `1.23`, `12.3` or `1,234`
pub(crate) fn rounded(value: f64) -> String {
    match value {
        99.95.. => count(value.round() as u64),
        9.995.. => format!("{value:.1}"),
        _ if (value - value.round()).abs() < 1e-9 => format!("{value:.0}"),
        _ => format!("{value:.2}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_keep_three_digits_and_never_round_up_to_a_thousand() {
        let times = [0.0, 1.234e-6, 9.999e-6, 0.000_999_6, 4321.0].map(seconds);
        assert_eq!(times, ["0 ns", "1.23 µs", "10.0 µs", "1.00 ms", "4,321 s"]);
        assert_eq!([512.0, 1e9].map(bytes), ["512 B", "1 GB"]);
    }

    #[test]
    fn times_and_sizes_are_read_as_people_write_them() {
        for text in ["1.5", "1.5s", "1500ms", "1s 500ms"] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        assert!(["-1", "nan", "1e99", "soon"].iter().all(|text| parse_duration(text).is_err()));
        assert_eq!(["1G", "1gb", "1000M"].map(parse_bytes), [const { Ok(1_000_000_000) }; 3]);
        assert_eq!(parse_bytes("1GiB"), Ok(1 << 30));
    }
}
