//! The tables of a comparison, ready for any format.

use std::collections::BTreeMap;

use super::sheet::{Section, Sheet};
use super::standings::{Place, Standings};
use super::statistics::{Ratio, branching_factor};
use super::tally::{Class, Figure, League, Tally};
use crate::running::record::Verdict;
use crate::system::units;

/// Lengths are grouped so that there are no more groups than this.
const MAX_LENGTH_GROUPS: usize = 6;

struct Column {
    title: &'static str,
    /// `None` where there is nothing to show.
    cell: fn(&Standings, &Place) -> Option<String>,
}

const COLUMNS: &[Column] = &[
    Column { title: "strategy", cell: |all, it| Some(all.name(it).into()) },
    Column { title: "solved", cell: |_, it| boards(it, Verdict::Solved) },
    Column { title: "found", cell: |_, it| boards(it, Verdict::Found) },
    Column { title: "over best", cell: excess },
    Column { title: "unsolvable", cell: |_, it| boards(it, Verdict::Unsolvable) },
    Column { title: "too deep", cell: |_, it| boards(it, Verdict::TooDeep) },
    Column { title: "gave up", cell: |_, it| boards(it, Verdict::GaveUp) },
    Column { title: "stopped", cell: |_, it| boards(it, Verdict::Stopped) },
    Column { title: "expanded", cell: |all, it| mean(all, it, Figure::Expanded).map(count) },
    Column { title: "generated", cell: |all, it| mean(all, it, Figure::Generated).map(count) },
    Column { title: "stored", cell: |all, it| mean(all, it, Figure::Stored).map(count) },
    Column { title: "backward", cell: backward },
    Column { title: "peak", cell: |all, it| mean(all, it, Figure::Peak).map(units::bytes) },
    Column { title: "wall", cell: |all, it| mean(all, it, Figure::LogWall).map(seconds) },
    Column { title: "time", cell: |all, it| mean(all, it, Figure::LogTime).map(seconds) },
    Column { title: "95% interval", cell: interval },
    Column {
        title: "time vs best", cell: |all, it| Some(units::ratio(all.ratio(it)?.mean) + "×")
    },
];

/// These are there only beside a quick entry.
const QUICK_COLUMNS: [&str; 3] = ["found", "over best", "gave up"];

fn boards(place: &Place, verdict: Verdict) -> Option<String> {
    Some(units::count(place.count(verdict)))
}

fn mean(standings: &Standings, place: &Place, figure: Figure) -> Option<f64> {
    standings.ratio(place).map(|_| standings.common.mean(place.entry, figure))
}

fn count(mean: f64) -> String {
    units::count(mean.round() as u64)
}

fn seconds(logarithm: f64) -> String {
    units::seconds(logarithm.exp())
}

fn backward(standings: &Standings, place: &Place) -> Option<String> {
    let backward = mean(standings, place, Figure::Backward).filter(|&it| it > 0.0)?;
    Some(format!("{:.1}%", 100.0 * backward / mean(standings, place, Figure::Expanded)?))
}

fn excess(standings: &Standings, place: &Place) -> Option<String> {
    let solutions = mean(standings, place, Figure::Solutions).filter(|&it| it > 0.0)?;
    Some(format!("{:.3}", (mean(standings, place, Figure::LogExcess)? / solutions).exp()))
}

fn interval(standings: &Standings, place: &Place) -> Option<String> {
    let Ratio { interval, .. } = standings.ratio(place)?;
    let (low, high) = interval.filter(|_| place.entry != standings.places[0].entry)?;
    Some(format!("{}–{}×", units::ratio(low), units::ratio(high)))
}

/// The standings of each league on all boards, and then those of the first on each kind.
pub(super) fn standings(tally: &Tally) -> Sheet {
    let leagues = tally.leagues();
    let has_quick = leagues.iter().any(|league| league.is_quick);
    let columns =
        Vec::from_iter(COLUMNS.iter().filter(|it| has_quick || !QUICK_COLUMNS.contains(&it.title)));
    let (mut sections, mut verdicts) = (Vec::new(), Vec::new());
    for League { is_quick, entries } in &leagues {
        let all = Standings::new(tally, entries, |_| true);
        let (name, opening) =
            if *is_quick { ("Quick answers", "Quick answers: ") } else { ("All", "") };
        sections.push(section(name, &all, &columns));
        verdicts.extend(all.verdict().map(|verdict| format!("{opening}{verdict}")));
    }

    let lengths = tally.lengths();
    let (shortest, longest) = (*lengths.first().unwrap_or(&0), *lengths.last().unwrap_or(&0));
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    let is_wide = |&it: &usize| longest.div_ceil(it) - shortest.div_ceil(it) < MAX_LENGTH_GROUPS;
    let width = widths.find(is_wide).unwrap_or(1);
    let kind_of =
        |class: &Class| (class.verdict, class.length.map(|length| length.div_ceil(width)));
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    tally.classes.keys().for_each(|class| kinds.entry(kind_of(class)).or_default().push(class));
    for (kind, classes) in kinds.iter().filter(|_| kinds.len() > 1) {
        let standings = Standings::new(tally, &leagues[0].entries, |class| kind_of(class) == *kind);
        sections.push(section(&name(classes), &standings, &columns));
    }

    let clock = if tally.has_wall_times { "wall" } else { "CPU" };
    let mut notes = vec![format!(
        "Entries are ranked by boards finished, then by {clock} time. Times are geometric means, and \
         counts and peak memory are means, over the boards that all entries finished."
    )];
    notes.extend(has_quick.then(|| {
        "Quick answers are ranked apart. \"over best\" is the length or cost of their solutions over the best known, as a geometric mean.".into()
    }));
    notes.extend(used(tally));
    let header = columns.iter().map(|column| column.title.into()).collect();
    Sheet { header, sections, verdict: (!verdicts.is_empty()).then(|| verdicts.join(" ")), notes }
}

fn section(name: &str, standings: &Standings, columns: &[&Column]) -> Section {
    let mut title = format!("{name}: {}", units::counted(standings.boards, "board"));
    if standings.common.boards < standings.boards {
        title += &format!(", with figures for {}", units::count(standings.common.boards));
    }
    let cell = |place, column: &Column| (column.cell)(standings, place).unwrap_or("-".into());
    let row = |place| columns.iter().map(|column| cell(place, column)).collect();
    let rows = standings.places.iter().map(row).collect();
    Section { title: Some(title), rows, has_winner: standings.has_winner() }
}

/// `classes` are in order.
fn name(classes: &[&Class]) -> String {
    match (classes[0].length.zip(classes[classes.len() - 1].length), classes[0].verdict) {
        (Some((least, most)), _) if least == most => units::counted(most, "move"),
        (Some((least, most)), _) => format!("{least} to {most} moves"),
        (_, Verdict::Unsolvable) => "Unsolvable".into(),
        (_, Verdict::Found) => "Answered only by quick entries".into(),
        (_, Verdict::TooDeep) => "Too deep".into(),
        _ => "Unanswered".into(),
    }
}

fn used(tally: &Tally) -> impl Iterator<Item = String> {
    let said =
        tally.entries.iter().zip(&tally.used).filter(|it| it.1.iter().any(|it| !it.is_empty()));
    said.map(|(entry, used)| {
        format!("{entry} used: {}", Vec::from_iter(used.iter().cloned()).join("; "))
    })
}

/// The textbook's table, with a row for each solution length.
pub(super) fn by_length(tally: &Tally) -> Sheet {
    let entrants = tally.entrants();
    let row = |length| {
        let standings = Standings::new(tally, &entrants, |class| class.length == Some(length));
        let cells = |&entry: &usize| {
            let place = standings.places.iter().find(|place| place.entry == entry);
            let generated = place.and_then(|place| mean(&standings, place, Figure::Generated));
            let factor = generated.filter(|_| length > 0).map(|it| branching_factor(it, length));
            [generated.map(count), factor.map(|it| format!("{it:.2}"))]
                .map(|it| it.unwrap_or("-".into()))
        };
        let first = [length.to_string(), units::count(standings.common.boards)];
        first.into_iter().chain(entrants.iter().flat_map(cells)).collect()
    };
    let names = entrants.iter().flat_map(|&entry| [&*tally.entries[entry], "b*"]);
    let rows = tally.lengths().into_iter().map(row).collect();
    let legend = "States generated, as means over the boards of each length that all entries \
        solved. b* is the effective branching factor: that of an even tree as deep and as large.";
    Sheet {
        header: ["length", "boards"].into_iter().chain(names).map(String::from).collect(),
        sections: vec![Section { title: None, rows, has_winner: false }],
        verdict: None,
        notes: [legend.into()].into_iter().chain(used(tally)).collect(),
    }
}
