//! The columns that a table of standings may have.

use super::standings::{Place, Standings};
use super::statistics::Ratio;
use super::tally::{Figure, Tally};
use crate::running::record::Verdict;
use crate::system::units;

/// `None` where there is nothing to show.
type Cell = Box<dyn Fn(&Standings, &Place) -> Option<String>>;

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
    cell: impl Fn(&Standings, &Place) -> Option<String> + 'static,
) -> Column {
    Column { title: title.into(), need, cell: Box::new(cell) }
}

pub(super) fn columns(tally: &Tally) -> Vec<Column> {
    let outcome = |title, need, verdict| {
        column(title, need, move |_, it| {
            Some(it.count(verdict)).filter(|&it| it > 0).map(units::count)
        })
    };
    let figure = |title, need, figure, format: fn(f64) -> String| {
        column(title, need, move |all, it| mean(all, it, figure).map(format))
    };
    let of_solutions = |title, figure| {
        column(title, Need::Useful, move |all, it| {
            all.ratio(it)?;
            all.common.mean_of_solutions(it.entry, figure).map(|mean| format!("{mean:.1}"))
        })
    };
    let has_quick = tally.leagues().iter().any(|league| league.is_quick);

    let mut columns = vec![
        column("strategy", Need::Always, |all, it| Some(all.name(it).into())),
        column("finished", Need::Varying, |_, it| Some(units::count(it.finished))),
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
        let excess = |all: &Standings, it: &Place| Some(format!("{:.3}", all.excess(it)?));
        columns.push(column("over best", Need::Always, excess));
    }
    columns.extend([
        figure("expanded", Need::Useful, Figure::Expanded, count),
        figure("generated", Need::Detail, Figure::Generated, count),
        figure("stored", Need::IfRoom, Figure::Stored, count),
        column("backward", Need::IfRoom, backward),
    ]);
    for name in tally.sums(|_| true).counters.into_keys() {
        columns.push(column(&name.clone(), Need::OwnCounter, move |all, it| {
            all.ratio(it)?;
            let sum = all.common.counters.get(&name)?.get(&it.entry)?;
            Some(units::rounded(sum / all.common.boards as f64))
        }));
    }
    columns.extend([
        figure("memory", Need::IfRoom, Figure::Peak, units::bytes),
        figure("wall", Need::Detail, Figure::LogWall, seconds),
        figure("time", Need::Always, Figure::LogTime, seconds),
        column("95% interval", Need::Detail, interval),
        column("vs first", Need::Varying, |all, it| Some(units::ratio(all.ratio(it)?.mean) + "×")),
    ]);
    columns
}

pub(super) fn mean(standings: &Standings, place: &Place, figure: Figure) -> Option<f64> {
    standings.ratio(place).map(|_| standings.common.mean(place.entry, figure))
}

pub(super) fn count(mean: f64) -> String {
    units::count(mean.round() as u64)
}

fn seconds(logarithm: f64) -> String {
    units::seconds(logarithm.exp())
}

fn backward(standings: &Standings, place: &Place) -> Option<String> {
    let backward = mean(standings, place, Figure::Backward).filter(|&it| it > 0.0)?;
    Some(units::share(backward / mean(standings, place, Figure::Expanded)?))
}

fn interval(standings: &Standings, place: &Place) -> Option<String> {
    let Ratio { interval, .. } = standings.ratio(place)?;
    let (low, high) = interval.filter(|_| place.entry != standings.places[0].entry)?;
    Some(format!("{}–{}×", units::ratio(low), units::ratio(high)))
}
