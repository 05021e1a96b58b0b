//! What a comparison found, and what makes it other than it seems, in sentences.

use super::standings::{Place, Standings};
use super::statistics::Ratio;
use super::tally::{Figure, League, Tally};
use crate::running::record::Verdict;
use crate::system::units;

/// An entry whose wall time is over so many times its CPU time is mentioned.
const WALL_RATIO: f64 = 2.0;

pub(super) fn sentences(tally: &Tally) -> Vec<String> {
    let (mut results, mut caveats, mut winner) = (Vec::new(), Vec::new(), None);
    for League { is_quick, entries } in tally.leagues() {
        let standings = Standings::new(tally, &entries, |_| true);
        if is_quick {
            results.extend(quick(&standings, winner));
        } else {
            results.extend(optimal(&standings));
            winner = standings.places.first().map(|place| place.entry);
        }
        caveats.extend(common_ground(&standings));
    }
    caveats.extend((0..tally.entries.len()).flat_map(|entry| about_entry(tally, entry)));
    [results, caveats].concat()
}

fn boards(count: u64) -> String {
    units::counted(count, "board")
}

fn times(ratio: f64) -> String {
    units::ratio(ratio) + "×"
}

fn optimal(standings: &Standings) -> Option<String> {
    let [best, next, ..] = &standings.places[..] else { return None };
    let (name, rivals) = (standings.name(best), standings.rivals().join(", "));
    let (over, next_name) = (boards(standings.common.boards), standings.name(next));
    Some(match standings.ratio(next) {
        _ if best.finished == 0 => format!("No entry{} finished a board.", of_its_kind(standings)),
        _ if !rivals.is_empty() && standings.common.boards == 1 => {
            format!("{name} is the fastest on {over}, which is too few to name a winner.")
        }
        _ if !rivals.is_empty() => format!("Too close to call over {over}: {name}, {rivals}."),
        Some(Ratio { mean, interval: Some((low, high)) }) if best.finished == next.finished => {
            let [mean, low, high] = [mean, low, high].map(times);
            format!(
                "{name} wins: the next, {next_name}, takes {mean} as long over {over} \
                 (95% interval {low} to {high})."
            )
        }
        _ => format!(
            "{name} wins: it finished {}, and the next, {next_name}, {}.",
            boards(best.finished),
            units::count(next.finished),
        ),
    })
}

fn of_its_kind(standings: &Standings) -> &'static str {
    if standings.tally.leagues().len() > 1 { " that promises the best" } else { "" }
}

/// Speed alone names no winner among quick entries. `optimal` is the best of the others.
fn quick(standings: &Standings, optimal: Option<usize>) -> Vec<String> {
    let tally = standings.tally;
    let excess = |place: &Place| standings.excess(place).unwrap_or(f64::MAX);
    let with_answers = || standings.places.iter().filter(|it| standings.excess(it).is_some());
    let time = |place: &Place| standings.common.mean(place.entry, Figure::LogTime);
    let fastest = with_answers().min_by(|a, b| time(a).total_cmp(&time(b)));
    let closest = with_answers().min_by(|a, b| excess(a).total_cmp(&excess(b)));
    let Some((fastest, closest)) = fastest.zip(closest) else {
        return vec!["No board has a solution from every quick entry.".into()];
    };

    let unproved = tally.boards(|class| class.verdict == Verdict::Found);
    let best = match (unproved, &tally.metric) {
        (0, None) => "the shortest",
        (0, Some(_)) => "the cheapest",
        _ => "the best known",
    };
    let quality = |place| format!("its answers are {:.2}× {best}", excess(place));
    let name = standings.name(fastest);
    let mut speeds = Vec::new();
    if standings.places.len() > 1 {
        speeds.push("is the fastest quick entry".to_owned());
    }
    if let Some(other) = optimal {
        let both = tally.sums(|it| it.was_finished_by(other) && it.was_finished_by(fastest.entry));
        let share = (both.boards > 0).then(|| units::share(both.ratio(fastest.entry, other).mean));
        speeds
            .extend(share.map(|it| format!("takes {it} of the time of {}", tally.entries[other])));
    }
    let mut sentences = vec![match speeds.join(" and ") {
        speed if speed.is_empty() => {
            format!("{name} does not promise the best: {}.", quality(fastest))
        }
        speed => format!("{name} {speed}, and {}.", quality(fastest)),
    }];
    if excess(closest) < excess(fastest) {
        let slower = times((time(closest) - time(fastest)).exp());
        let other = standings.name(closest);
        sentences
            .push(format!("{other} takes {slower} as long as that, and {}.", quality(closest)));
    }
    let furthest = with_answers().max_by(|a, b| excess(a).total_cmp(&excess(b)));
    if let Some(furthest) = furthest.filter(|it| excess(it) > excess(fastest)) {
        let other = standings.name(furthest);
        let slower = times((time(furthest) - time(fastest)).exp());
        sentences
            .push(format!("{other} takes {slower} as long as {name}, and {}.", quality(furthest)));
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

fn common_ground(standings: &Standings) -> Option<String> {
    let (common, all) = (standings.common.boards, standings.boards);
    let names = Vec::from_iter(
        standings.places.iter().filter(|it| it.finished > 0).map(|it| standings.name(it)),
    );
    (0 < common && common < all).then(|| {
        let who = if standings.tally.leagues().len() > 1 { names.join(", ") } else { "all".into() };
        format!("The figures are for only {common} of {}: those that {who} finished.", boards(all))
    })
}

fn about_entry(tally: &Tally, entry: usize) -> Vec<String> {
    let name = &tally.entries[entry];
    let algorithm = name.split(':').next().unwrap_or_default();
    let runs = tally.sums(|class| class.outcomes[entry].is_some());
    let mean = |figure| runs.mean(entry, figure);
    let mut sentences = Vec::new();
    if let refused @ 1.. = tally.boards(|class| class.outcomes[entry].is_none()) {
        let which = if runs.boards == 0 { "these boards".into() } else { boards(refused) };
        sentences.push(format!("{name} is not offered for {which}."));
    }
    let is_two_sided = ["bidirectional", "mm"].contains(&algorithm);
    if is_two_sided && mean(Figure::Expanded) > 0.0 && mean(Figure::Backward) == 0.0 {
        let why = match algorithm {
            "mm" => "",
            _ => ": the forward side was always the smaller. With sides=alternate they take turns",
        };
        sentences.push(format!("{name} made no backward expansion at all{why}."));
    }
    if algorithm.starts_with("iddfs") && tally.used[entry].iter().any(|it| it.contains("bound=on"))
    {
        sentences.push(format!("{name} prunes by the lower bound, so it is in effect IDA*."));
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
