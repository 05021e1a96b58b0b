//! The columns that a table of standings may have.

use super::standings::Standings;
use super::sums::{Figure, Part};
use super::tally::Tally;
use super::verdict::times;
use crate::running::record::Verdict;
use crate::system::units;

/// It takes a row, and gives `None` where there is nothing to show.
type Cell = Box<dyn Fn(&Standings, usize) -> Option<String>>;

pub(super) struct Column {
    pub(super) title: String,
    pub(super) need: Need,
    pub(super) cell: Cell,
}

/// How much a table needs a column, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Always,
    /// Unless it is the same in every row. So are those below.
    Varying,
    OwnCounter,
    Useful,
    IfRoom,
    /// Only with `--details`.
    Detail,
}

fn column(
    title: &str,
    need: Need,
    cell: impl Fn(&Standings, usize) -> Option<String> + 'static,
) -> Column {
    Column { title: title.into(), need, cell: Box::new(cell) }
}

pub(super) fn columns(tally: &Tally) -> Vec<Column> {
    let outcome = |title, need, verdict| {
        column(title, need, move |all, row| {
            Some(all.boards.count_of(row, Part::Ran(verdict)))
                .filter(|&it| it > 0)
                .map(units::count)
        })
    };
    let figure = |title, need, figure, format: fn(f64) -> String| {
        column(title, need, move |all, row| all.mean(row, figure).map(format))
    };
    let of_solutions = |title, figure| {
        column(title, Need::Useful, move |all, row| {
            all.boards.mean_of_solutions(row, figure).map(|mean| format!("{mean:.1}"))
        })
    };
    // It says which boards a row's means are over.
    let has_unfinished = |row| tally.boards(|class| !class.was_finished_by(row)) > 0;
    let finished =
        if tally.entrants().into_iter().any(has_unfinished) { Need::Always } else { Need::Varying };
    let has_quick = tally.leagues().iter().any(|league| league.is_quick);

    let mut columns = vec![
        column("strategy", Need::Always, |all, row| Some(all.tally.name(row).into())),
        column("finished", finished, |all, row| Some(units::count(all.finished(row).count()))),
        outcome("solved", Need::Detail, Verdict::Solved),
        outcome("found", Need::Detail, Verdict::Found),
        outcome("unsolvable", Need::Detail, Verdict::Unsolvable),
        outcome("too deep", Need::Detail, Verdict::TooDeep),
        outcome("gave up", Need::IfRoom, Verdict::GaveUp),
        outcome("stopped", Need::Detail, Verdict::Stopped),
        of_solutions("length", Figure::Length),
    ];
    columns.extend(tally.metric.is_some().then(|| of_solutions("cost", Figure::Cost)));
    if has_quick {
        let excess = |all: &Standings, row| Some(format!("{:.3}", all.boards.excess(row)?));
        columns.push(column("over best", Need::Always, excess));
    }
    columns.extend([
        figure("expanded", Need::Useful, Figure::Expanded, count),
        figure("generated", Need::Detail, Figure::Generated, count),
        figure("stored", Need::IfRoom, Figure::Stored, count),
        column("backward", Need::IfRoom, backward),
    ]);
    for name in tally.counters() {
        columns.push(column(&name.clone(), Need::OwnCounter, move |all, row| {
            all.finished(row).mean_of_counter(row, &name).map(units::rounded)
        }));
    }
    columns.extend([
        figure("mean peak", Need::IfRoom, Figure::Peak, units::bytes),
        figure("wall", Need::Detail, Figure::LogWall, seconds),
        figure("time", Need::Always, Figure::LogTime, seconds),
        column("95% interval", Need::Detail, interval),
        column("vs first", Need::Varying, against_first),
    ]);
    columns
}

pub(super) fn count(mean: f64) -> String {
    units::count(mean.round() as u64)
}

fn seconds(logarithm: f64) -> String {
    units::seconds(logarithm.exp())
}

fn backward(standings: &Standings, row: usize) -> Option<String> {
    let backward = standings.mean(row, Figure::Backward).filter(|&it| it > 0.0)?;
    Some(units::share(backward / standings.mean(row, Figure::Expanded)?))
}

fn interval(standings: &Standings, row: usize) -> Option<String> {
    let ratio = standings.boards.ratio(row, standings.first).filter(|_| row != standings.first)?;
    let (low, high) = ratio.interval?;
    Some(format!("{}–{}", units::ratio(low), times(high)))
}

/// With the number of boards, unless those are all that either finished.
fn against_first(standings: &Standings, row: usize) -> Option<String> {
    let ratio = standings.boards.ratio(row, standings.first)?;
    let is_all = |it| standings.finished(it).count() == ratio.boards;
    Some(match is_all(row) && is_all(standings.first) {
        true => times(ratio.mean),
        false => format!("{} on {}", times(ratio.mean), units::count(ratio.boards)),
    })
}
