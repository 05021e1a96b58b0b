//! The page of `trace`. The scripts in `trace/` fill it in.

use std::iter::zip;

use maud::{Markup, html};
use puzzle_kit::{Family, Picture, Score, Traced};
use serde::Serialize;
use slide_record::SmolStr;
use state_search::Side;

use super::film::Film;
use super::{Assets, glossary};
use crate::reporting::traces::{Boards, Graph, MAX_DRAWN_MOVES, Search};
use crate::running::record::{self, Record, Verdict};
use crate::system::units;

const ASSETS: Assets = Assets {
    style: include_str!("trace/trace.css"),
    scripts: &[
        include_str!("trace/layout.js"),
        include_str!("trace/progress.js"),
        include_str!("trace/narration.js"),
        include_str!("trace/graph.js"),
        include_str!("trace/panel.js"),
        include_str!("trace/trace.js"),
    ],
};

/// Nodes are known by their places in the graph.
#[derive(Serialize)]
struct Data<'a> {
    nodes: Vec<Node>,
    film: Option<Film>,
    has_costs: bool,
    searches: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct Node {
    /// As in `--json`.
    number: usize,
    frame: Option<usize>,
}

#[derive(Serialize)]
struct Shown<'a> {
    name: &'a str,
    family: String,
    about: &'a str,
    uses_bound: bool,
    /// Why it does just what an earlier search does, if it does.
    twin: Option<String>,
    steps: Vec<Step>,
    expanded: u64,
    /// What it has proved of the number of moves.
    least_moves: u64,
    /// For each node, its expansions in the whole search, which may go on after `steps`.
    totals: Vec<u64>,
    result: String,
    /// Empty unless the picture has the whole search.
    path: Vec<usize>,
    moves: Option<&'a [SmolStr]>,
    /// For the start, and after each of `moves`.
    frames: Vec<Option<usize>>,
}

#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    state: Scored,
    parent: Option<usize>,
    back: bool,
    depth: u32,
    bound: u64,
    next: Vec<Scored>,
}

#[derive(Serialize)]
struct Scored {
    node: usize,
    g: u64,
    h: Option<u64>,
}

/// Unless the searches `are_named`, one that repeats another gets no panel.
pub(crate) fn page(
    puzzle: &str,
    rules: &str,
    searches: &[Search],
    are_named: bool,
    graph: &Graph,
    Boards { picture, after_move, .. }: &Boards,
) -> String {
    let mut film = picture(0).and_then(|start| Film::new(&start));
    let mut frame = |picture: Option<&Picture>| Some(film.as_mut()?.add(picture?));
    let node = |&number: &usize| Node { number, frame: frame(picture(number).as_ref()) };
    let nodes = Vec::from_iter(graph.nodes.iter().map(node));
    let (mut shown, mut left_out) = (Vec::new(), Vec::new());
    for (nth, search) in searches.iter().enumerate() {
        match twin(search, &searches[..nth]) {
            Some(why) if !are_named => left_out.push((&search.record.strategy, why)),
            twin => {
                let after_moves =
                    (0..).map_while(|it| after_move(nth, it)).map(|it| frame(Some(&it)));
                let frames = [nodes[0].frame].into_iter().chain(after_moves).collect();
                shown.push(Shown::new(search, graph, twin, frames));
            }
        }
    }
    let has_costs = searches.iter().any(|search| search.record.metric.is_some());
    let has_sets = searches.iter().any(|it| it.algorithm.family == Family::Regression);
    let has_open_gap = searches.iter().all(|it| it.record.length.is_none())
        && searches.iter().any(|it| it.record.is_stopped() && it.record.expanded_backward > 0);
    let body = html! {
        p.note #intro {
            "Each mark is a state: a position of the board" @if has_sets { ", or in a regression a set of positions" } ". At each step, every search "
            b { "expands" } " one state by trying its moves. Point at a mark, or tap it, to inspect it."
        }
        @if let Some(notice) = graph.notice() { p #cut { b { (notice) } " The results are those of the whole searches." } }
        @if has_open_gap { p.note #gap { "No solution was found, so the start and the goal may be further apart than they are drawn." } }
        div #transport {}
        p #marks {}
        div #panels {}
        @for (name, why) in left_out { p.note.twin { b { (name) } " has no panel. " (why) } }
        (results(searches))
        (terms(rules, searches, has_costs))
    };
    let data = Data { nodes, film, has_costs, searches: shown };
    super::document(&format!("one {puzzle} board, step by step"), &body, &data, &ASSETS)
}

impl<'a> Shown<'a> {
    fn new(
        search @ Search { record, .. }: &'a Search,
        graph: &Graph,
        twin: Option<String>,
        frames: Vec<Option<usize>>,
    ) -> Self {
        let scored = |node, Score { g, h }| Scored { node: graph.places[&node], g, h };
        let step = |it: &Traced| Step {
            state: scored(it.node, it.score),
            parent: it.parent.map(|parent| graph.places[&parent]),
            back: it.side == Side::Backward,
            depth: it.depth,
            bound: it.bound,
            next: zip(&it.neighbours, &it.scores)
                .map(|(&node, &score)| scored(node, score))
                .collect(),
        };
        let path = if graph.holds_all_of(search) { &search.path[..] } else { &[] };
        let mut totals = vec![0; graph.nodes.len()];
        for &place in search.expansions.iter().filter_map(|it| graph.places.get(&it.node)) {
            totals[place] += 1;
        }
        Self {
            name: &record.strategy,
            family: format!("{:?}", search.algorithm.family).to_lowercase(),
            about: search.algorithm.about,
            uses_bound: uses_bound(record),
            twin,
            steps: search.drawable().iter().take(graph.steps).map(step).collect(),
            expanded: record.expanded,
            least_moves: record
                .total()
                .or(record.lower_bound)
                .filter(|_| record.metric.is_none() && !record.quick)
                .unwrap_or(0),
            totals,
            result: result(record),
            path: path.iter().map(|node| graph.places[node]).collect(),
            moves: record.length.filter(|&it| it <= MAX_DRAWN_MOVES).map(|_| &record.moves[..]),
            frames,
        }
    }
}

fn uses_bound(record: &Record) -> bool {
    record.used.split(' ').any(|option| option == "bound=on")
}

/// Its outcome, and for an unsolvable board how that is known.
fn result(record: &Record) -> String {
    let outcome = record::summary(record);
    let why = match record {
        Record { outcome: Verdict::Unsolvable, note: None, expanded: 0, .. } => {
            "the lower bound shows that no moves lead from the start to a goal"
        }
        Record { outcome: Verdict::Unsolvable, note: None, .. } if record.expanded_backward > 0 => {
            "one side ran out of new states before the two met"
        }
        Record { outcome: Verdict::Unsolvable, note: None, .. } if uses_bound(record) => {
            "every state that can be reached is expanded or is a dead end, and none is a goal"
        }
        Record { outcome: Verdict::Unsolvable, note: None, .. } => {
            "every state that can be reached is expanded, and none is a goal"
        }
        _ => return outcome,
    };
    format!("{outcome}: {why}")
}

/// If `search` does just what an `earlier` one does, sentences that say so, and why.
fn twin(search @ Search { record, .. }: &Search, earlier: &[Search]) -> Option<String> {
    let twin @ Search { record: other, .. } = earlier.iter().find(|it| it.is_twin_of(search))?;
    let families = [search, twin].map(|it| it.algorithm.family);
    let is_pair = |one, another| families == [one, another] || families == [another, one];
    let why = if record.expanded == 0 {
        "the answer needs no search"
    } else if is_pair(Family::Bfs, Family::Bidirectional) {
        "the bidirectional search never took a step backwards"
    } else if is_pair(Family::Iddfs, Family::IdaStar) && uses_bound(record) && uses_bound(other) {
        "iterative deepening that uses the lower bound cuts the same paths short as IDA*"
    } else if is_pair(Family::AStar, Family::IdaStar) {
        "the lower bound is so good that IDA* never has to start again"
    } else if uses_bound(record) != uses_bound(other) {
        "the lower bound is too weak to change the order"
    } else {
        "what sets them apart does not come into play"
    };
    Some(format!("It expands just what {} does on this board: {why}.", other.strategy))
}

fn results(searches: &[Search]) -> Markup {
    html! {
        section #results hidden {
            h2 { "Results" }
            dl { @for Search { record, .. } in searches {
                dt { (record.strategy) }
                dd { b { (result(record)) } "; " (units::counted(record.expanded, "expansion")) ", and at most " (units::counted(record.stored, "state")) " stored" }
            } }
        }
    }
}

fn terms(rules: &str, searches: &[Search], has_costs: bool) -> Markup {
    let (so_far, left) = match has_costs {
        true => ("The cost of the path", "the cost"),
        false => ("The moves on the path", "the moves"),
    };
    html! {
        h2 { "How to read this" }
        dl.terms {
            @if !rules.is_empty() { div { dt { "moves" } " " dd { (rules) } } }
            @if searches.iter().any(|it| it.algorithm.family == Family::Regression) {
                div { dt { "sets" } " " dd { "In a regression, a mark is a set of positions. A piece with a dotted line may be anywhere along that, and is drawn solid only on the cells that it covers in any case. The search ends at a set that has the start in it." } }
            }
            div { dt { "g" } " " dd { (so_far) " by which the search reached a state." } }
            div { dt { "h" } " " dd { "The lower bound: an estimate of " (left) " still needed that is never too high. It is 0 in a search that uses none." } }
            div { dt { "f" } " " dd { "g + h. No solution that begins with this path does better." } }
            div { dt { "frontier" } " " dd { "The states that a search has seen, and not yet expanded." } }
            div { dt { "rows" } " " dd { "The start is at the top, and each row is one move further. A state that was only reached backwards lies above the goal, by its distance from that." } }
            div { dt { "keys" } " " dd { "Space plays. The arrow keys, Home and End step. Once you tab to a graph, the arrow keys inspect its states, and Escape ends that." } }
        }
        details {
            summary { "The options of each search" }
            dl { @for Search { record, .. } in searches { dt { (record.strategy) } dd { (glossary::options(&record.used)) } } }
        }
    }
}
