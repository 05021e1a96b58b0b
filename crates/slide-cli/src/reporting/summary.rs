//! The tables of a comparison, ready for any format.

use std::collections::BTreeMap;

use super::columns::{Column, Need, columns, count};
use super::sheet::{EMPTY, Format, Section, Sheet};
use super::standings::Standings;
use super::statistics::branching_factor;
use super::sums::{Boards, Class, Figure};
use super::tally::Tally;
use super::verdict;
use crate::running::record::Verdict;
use crate::system::units;

/// Lengths are grouped so that there are no more groups than this.
const MAX_LENGTH_GROUPS: usize = 6;

/// One table that fits `format`, with the columns that tell entries apart.
pub(super) fn brief(tally: &Tally, format: Format) -> Sheet {
    let mut columns = columns(tally);
    columns.retain(|column| column.need < Need::Detail);
    let mut sheet = sheet(tally, &columns, leagues(tally, &columns));
    sheet.notes.push("--details shows more.".into());
    let mut needs = Vec::from_iter(columns.iter().map(|column| column.need));
    let has_rivals = tally.entrants().len() > 1;
    for place in (0..needs.len()).rev() {
        let is_idle = if needs[place] < Need::OwnCounter || has_rivals {
            sheet.is_constant(place)
        } else {
            sheet.is_empty(place)
        };
        if sheet.is_empty(place) || needs[place] > Need::Always && is_idle {
            sheet.remove_column(place);
            needs.remove(place);
        }
    }
    while !sheet.fits(format)
        && let Some((place, Need::OwnCounter | Need::Useful | Need::IfRoom)) =
            needs.iter().copied().enumerate().max_by_key(|&(_, need)| need)
    {
        sheet.remove_column(place);
        needs.remove(place);
    }
    sheet
}

/// Every column that is not empty: for each league on all boards, and for the first on each kind.
pub(super) fn detailed(tally: &Tally) -> Sheet {
    let columns = columns(tally);
    let sections = leagues(tally, &columns).into_iter().chain(kinds(tally, &columns)).collect();
    let mut sheet = sheet(tally, &columns, sections);
    sheet.notes.extend(used(tally));
    for place in (0..columns.len()).rev() {
        if sheet.is_empty(place) {
            sheet.remove_column(place);
        }
    }
    sheet
}

fn sheet(tally: &Tally, columns: &[Column], sections: Vec<Section>) -> Sheet {
    let clock = if tally.has_wall_times { "wall" } else { "CPU" };
    let mut note = format!("Counts are means, and times are geometric means of {clock} time.");
    if columns.iter().any(|it| it.title == "finished" && it.need == Need::Always) {
        note += " They are over the boards that the row finished, so compare rows by \"vs first\", \
                 which is over the boards that both finished.";
    }
    Sheet {
        header: columns.iter().map(|column| column.title.clone()).collect(),
        sections,
        verdict: verdict::sentences(tally),
        notes: vec![note],
        ..Sheet::default()
    }
}

fn leagues(tally: &Tally, columns: &[Column]) -> Vec<Section> {
    let of_league = |(nth, standings): (usize, &Standings)| {
        let kind = match standings {
            Standings { is_wrong: true, .. } => "Wrong answers, not ranked",
            Standings { is_quick: true, .. } => "Quick answers",
            _ => "All",
        };
        let name = format!("{kind} {}", tally.rows[standings.first].suffix());
        let remark = if nth == 0 { outcomes(&standings.boards) } else { String::new() };
        section(name.trim_end(), &remark, standings, columns)
    };
    Standings::of_leagues(tally).iter().enumerate().map(of_league).collect()
}

/// What became of the boards, unless all were solved.
fn outcomes(boards: &Boards) -> String {
    let kinds = [
        (Verdict::Unsolvable, "unsolvable"),
        (Verdict::TooDeep, "too deep"),
        (Verdict::GaveUp, "given up"),
        (Verdict::Stopped, "unanswered"),
    ];
    let counts =
        kinds.map(|(verdict, words)| (boards.that(|it| it.verdict == verdict).count(), words));
    let counts = counts.into_iter().filter(|&(boards, _)| boards > 0);
    counts.map(|(boards, words)| format!("; {} {words}", units::count(boards))).collect()
}

/// A section for each outcome and each range of lengths, if there are several.
fn kinds(tally: &Tally, columns: &[Column]) -> Vec<Section> {
    let lengths = tally.lengths();
    let (shortest, longest) = (*lengths.first().unwrap_or(&0), *lengths.last().unwrap_or(&0));
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
    let is_wide = |&it: &usize| longest.div_ceil(it) - shortest.div_ceil(it) < MAX_LENGTH_GROUPS;
    let width = widths.find(is_wide).unwrap_or(1);
    let kind_of = |class: &Class| {
        let length = class.length.filter(|_| class.verdict == Verdict::Solved);
        (class.verdict, length.map(|length| length.div_ceil(width)))
    };
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (class, _) in tally.all().0 {
        kinds.entry(kind_of(class)).or_default().push(class);
    }
    let league = tally.leagues().into_iter().find(|it| tally.is_newest(it.rows[0]));
    let of_kind = |(kind, classes): (&_, &Vec<_>)| {
        let boards = tally.all().that(|class| kind_of(class) == *kind);
        let standings = Standings::new(tally, league.as_ref()?, &boards)?;
        Some(section(&name(classes), "", &standings, columns))
    };
    kinds.iter().filter(|_| kinds.len() > 1).filter_map(of_kind).collect()
}

fn section(name: &str, remark: &str, standings: &Standings, columns: &[Column]) -> Section {
    let title = format!("{name}: {}{remark}", verdict::boards(standings.boards.count()));
    let cell = |row, column: &Column| (column.cell)(standings, row).unwrap_or(EMPTY.into());
    let cells = |&row: &usize| columns.iter().map(|column| cell(row, column)).collect();
    let rows = standings.places.iter().map(cells).collect();
    Section { title: Some(title), rows, has_winner: standings.has_winner() }
}

/// `classes` are in order.
fn name(classes: &[&Class]) -> String {
    match (classes[0].length.zip(classes[classes.len() - 1].length), classes[0].verdict) {
        (_, Verdict::Found) => "Answered only by quick entries".into(),
        (Some((least, most)), _) if least == most => units::counted(most, "move"),
        (Some((least, most)), _) => format!("{least} to {most} moves"),
        (_, Verdict::Unsolvable) => "Unsolvable".into(),
        (_, Verdict::TooDeep) => "Too deep".into(),
        _ => "Unanswered".into(),
    }
}

fn used(tally: &Tally) -> impl Iterator<Item = String> {
    let said = tally.rows.iter().zip(&tally.notes).map(|(row, notes)| (&row.name, &notes.used));
    said.filter(|(_, used)| used.iter().any(|it| !it.is_empty())).map(|(name, used)| {
        format!("{name} used: {}", Vec::from_iter(used.iter().cloned()).join("; "))
    })
}

/// The textbook's table, with a row for each solution length.
pub(super) fn by_length(tally: &Tally) -> Sheet {
    let entrants = tally.entrants();
    let row = |length| {
        let boards = tally.all().that(|class| class.length == Some(length));
        let mut solvers = entrants.clone();
        solvers.retain(|&row| boards.finished_by(row).count() > 0);
        let common = boards.that(|class| solvers.iter().all(|&row| class.was_finished_by(row)));
        let cells = |&row: &usize| {
            let generated = common.mean(row, Figure::Generated).filter(|_| solvers.contains(&row));
            let factor = generated.filter(|_| length > 0).map(|it| branching_factor(it, length));
            [generated.map(count), factor.map(|it| format!("{it:.2}"))]
                .map(|it| it.unwrap_or(EMPTY.into()))
        };
        let first = [length.to_string(), units::count(common.count())];
        first.into_iter().chain(entrants.iter().flat_map(cells)).collect()
    };
    let names = entrants.iter().flat_map(|&row| [tally.name(row), "b*"]);
    let rows = tally.lengths().into_iter().map(row).collect();
    let legend = "States generated, as means over the boards of each length that all entries \
        solved. b* is the effective branching factor: that of an even tree as deep and as large.";
    let unproved = (tally.boards(|class| class.verdict == Verdict::Found) > 0)
        .then_some("Where no entry proved a solution optimal, the length is the best known.");
    Sheet {
        header: ["length", "boards"].into_iter().chain(names).map(String::from).collect(),
        sections: vec![Section { title: None, rows, has_winner: false }],
        notes: [legend].into_iter().chain(unproved).map(String::from).chain(used(tally)).collect(),
        key_columns: 2,
        ..Sheet::default()
    }
}
