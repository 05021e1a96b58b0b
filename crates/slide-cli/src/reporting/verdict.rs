//! What a comparison found, and what makes it other than it seems, in sentences.

use std::collections::BTreeMap;

use super::change;
use super::log::listed;
use super::standings::{Duel, Standings};
use super::statistics::Ratio;
use super::sums::{Figure, Part};
use super::tally::Tally;
use crate::running::record::Verdict;
use crate::system::units;

/// An entry whose wall time is over so many times its CPU time is mentioned.
const WALL_RATIO: f64 = 2.0;

/// What changed, and then who wins in the newest set.
pub(super) fn sentences(tally: &Tally) -> Vec<String> {
    let mut sentences = change::sentences(tally);
    for standings in
        Standings::of_leagues(tally).iter().filter(|it| tally.is_newest(it.first) && !it.is_wrong)
    {
        if standings.is_quick {
            sentences.extend(quick(standings));
        } else {
            sentences.extend(optimal(standings));
        }
    }
    let newest = (0..tally.rows.len()).filter(|&row| tally.is_newest(row));
    sentences.extend(newest.flat_map(|row| about_row(tally, row)));
    sentences
}

/// On the boards that some rows have not run on.
pub(super) fn missing(tally: &Tally) -> Vec<String> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for (row, notes) in tally.rows.iter().zip(&tally.notes) {
        rows.entry(&notes.missing).or_default().push(&*row.name);
    }
    let sentence = |(numbers, names): (&Vec<u64>, Vec<&str>)| {
        let (list, count) = (listed(numbers.iter().copied())?, boards(numbers.len() as u64));
        Some(format!("{} did not run on {count}: {list}.", names.join(", ")))
    };
    rows.into_iter().filter_map(sentence).collect()
}

pub(super) fn boards(count: u64) -> String {
    units::counted(count, "board")
}

pub(super) fn times(ratio: f64) -> String {
    units::ratio(ratio) + "×"
}

/// `1.45× as long over 90 boards (95% interval 1.42× to 1.48×)`
pub(super) fn interval(ratio: Ratio) -> String {
    let range = |(low, high)| format!(" (95% interval {} to {})", times(low), times(high));
    let range = ratio.interval.map_or(String::new(), range);
    format!("{} as long over {}{range}", times(ratio.mean), boards(ratio.boards))
}

fn optimal(standings: &Standings) -> Option<String> {
    let &[best, next, ..] = &standings.places[..] else { return None };
    let [name, next_name] = [best, next].map(|row| standings.tally.name(row));
    let Duel { finished, ratio } = Duel::new(&standings.boards, best, next);
    let (rivals, shared) = (standings.rivals().join(", "), ratio.map_or(0, |it| it.boards));
    Some(match ratio {
        _ if standings.places.iter().all(|&row| standings.finished(row).count() == 0) => {
            let has_quick = standings.tally.leagues().iter().any(|it| it.is_quick);
            let kind = if has_quick { " that promises the best" } else { "" };
            format!("No entry{kind} finished a board.")
        }
        _ if !rivals.is_empty() && shared == 1 => {
            format!("{name} is the fastest on 1 board, which is too few to name a winner.")
        }
        _ if !rivals.is_empty() => {
            format!("Too close to call over {}: {name}, {rivals}.", boards(shared))
        }
        Some(ratio) if finished[0] == finished[1] => {
            format!("{name} wins: the next, {next_name}, takes {}.", interval(ratio))
        }
        _ => format!(
            "{name} wins: it finished {}, and the next, {next_name}, {}.",
            boards(finished[0]),
            units::count(finished[1]),
        ),
    })
}

/// How quick entries trade time for quality.
fn quick(standings: &Standings) -> Vec<String> {
    let Standings { tally, boards: all, first, .. } = standings;
    let excess = |row: usize| all.excess(row).unwrap_or(f64::MAX);
    let with_answers = || standings.places.iter().copied().filter(|&row| all.excess(row).is_some());
    let is_faster = |row, other| all.ratio(row, other).is_some_and(|it| it.mean < 1.0);
    let fastest = with_answers().reduce(|best, row| if is_faster(row, best) { row } else { best });
    let Some(fastest) = fastest else { return vec!["No quick entry found a solution.".into()] };

    let unproved = all.that(|class| class.verdict == Verdict::Found).count();
    let best = match (unproved, &tally.metric) {
        (0, None) => "the shortest",
        (0, Some(_)) => "the cheapest",
        _ => "the best known",
    };
    let over = |count: u64| match count == all.count() {
        true => String::new(),
        false => format!(" over {}", boards(count)),
    };
    let quality = |row| {
        let solved = all.finished_by(row).that(|class| class.length.is_some()).count();
        format!("its answers are {:.2}× {best}{}", excess(row), over(solved))
    };
    let name = tally.name(fastest);
    let mut speeds = Vec::new();
    if standings.places.len() > 1 {
        speeds.push("is the fastest quick entry".to_owned());
    }
    if let Some(ratio) = all.ratio(fastest, *first).filter(|_| !standings.places.contains(first)) {
        let (share, other) = (units::share(ratio.mean), tally.name(*first));
        speeds.push(format!("takes {share} of the time of {other}{}", over(ratio.boards)));
    }
    let mut sentences = vec![match speeds.join(" and ") {
        speed if speed.is_empty() => {
            format!("{name} does not promise the best: {}.", quality(fastest))
        }
        speed => format!("{name} {speed}, and {}.", quality(fastest)),
    }];
    let closest = with_answers().min_by(|&a, &b| excess(a).total_cmp(&excess(b)));
    let furthest = with_answers().max_by(|&a, &b| excess(a).total_cmp(&excess(b)));
    for row in closest.into_iter().chain(furthest).filter(|&it| excess(it) != excess(fastest)) {
        sentences.extend(all.ratio(row, fastest).map(|ratio| {
            let (other, slower, over) = (tally.name(row), times(ratio.mean), over(ratio.boards));
            format!("{other} takes {slower} as long as {name}{over}, and {}.", quality(row))
        }));
    }
    if unproved > 0 {
        sentences.push(format!(
            "On {} no entry proved a solution optimal. There the best known is only the best that \
             these entries found, and the true gaps may be wider.",
            boards(unproved)
        ));
    }
    sentences
}

fn about_row(tally: &Tally, row: usize) -> Vec<String> {
    let (name, notes) = (tally.name(row), &tally.notes[row]);
    let used = |option| notes.used.iter().any(|it| it.contains(option));
    let runs = tally.all().that(|class| class.was_run_by(row));
    let mean = |figure| runs.mean(row, figure).unwrap_or(0.0);
    let mut sentences = Vec::new();
    if notes.wrong > 0 {
        sentences
            .push(format!("{name} is not ranked: its answer is WRONG on {}.", boards(notes.wrong)));
    }
    if let refused @ 1.. = tally.all().count_of(row, Part::Refused) {
        let which = if runs.count() == 0 { "these boards".into() } else { boards(refused) };
        sentences.push(format!("{name} is not offered for {which}."));
    }
    if !notes.stops.is_empty() {
        let stops =
            notes.stops.iter().map(|(cause, &runs)| format!("{} {cause}", units::count(runs)));
        sentences.push(format!(
            "{name} finished {} of {}: {}.",
            units::count(runs.finished_by(row).count()),
            boards(runs.count()),
            Vec::from_iter(stops).join(", ")
        ));
    }
    let is_two_sided = notes.algorithm.is_some_and(|it| it.searches_backward);
    if is_two_sided && mean(Figure::Expanded) > 0.0 && mean(Figure::Backward) == 0.0 {
        let why = match used("sides=cheaper") {
            true => {
                ": the forward side was always the smaller. With sides=alternate they take turns"
            }
            false => "",
        };
        sentences.push(format!("{name} made no backward expansion at all{why}."));
    }
    let waiting = (mean(Figure::LogWall) - mean(Figure::LogTime)).exp();
    if waiting > WALL_RATIO {
        sentences.push(format!(
            "{name} took {} its CPU time by the wall clock: the machine was busy, or it has \
             threads of its own.",
            times(waiting)
        ));
    }
    sentences
}
