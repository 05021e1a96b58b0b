//! The page of `trace`. It is filled in by `trace.js`.

use maud::html;
use puzzle_kit::{Picture, Traced};
use serde::Serialize;
use state_search::Side;

use super::film::Film;
use crate::reporting::traces::{Graph, Search};

/// Nodes are known by their places in the graph.
#[derive(Serialize)]
struct Data<'a> {
    entries: Vec<&'a str>,
    /// For each node, its number in `--json`, and its frame in the film.
    nodes: Vec<(usize, Option<usize>)>,
    edges: Vec<(usize, usize)>,
    film: Option<Film>,
    searches: Vec<Shown>,
}

#[derive(Serialize)]
struct Shown {
    steps: Vec<Step>,
    /// `None` if its end is beyond the picture.
    outcome: Option<String>,
    path: Vec<usize>,
    expanded: u64,
}

#[derive(Serialize)]
struct Step {
    node: usize,
    parent: Option<usize>,
    back: bool,
    depth: u32,
    bound: u64,
    next: Vec<usize>,
}

/// `picture` draws a node.
pub(crate) fn page(
    puzzle: &str,
    searches: &[Search],
    graph: &Graph,
    picture: &dyn Fn(usize) -> Option<Picture>,
) -> String {
    let places = |nodes: &[usize]| nodes.iter().map(|node| graph.places[node]).collect();
    let step = |it: &Traced| Step {
        node: graph.places[&it.node],
        parent: it.parent.map(|parent| graph.places[&parent]),
        back: it.side == Side::Backward,
        depth: it.depth,
        bound: it.bound,
        next: places(&it.neighbours),
    };
    let shown = |search: &Search| Shown {
        steps: search.expansions.iter().take(graph.steps).map(step).collect(),
        outcome: graph.holds_all_of(search).then(|| search.record.summary()),
        path: if graph.holds_all_of(search) { places(&search.path) } else { Vec::new() },
        expanded: search.record.expanded,
    };
    let mut film = picture(0).and_then(|start| Film::new(&start));
    let mut frame = |node| Some(film.as_mut()?.add(&picture(node)?));
    let data = Data {
        entries: searches.iter().map(|search| &*search.record.strategy).collect(),
        nodes: graph.nodes.iter().map(|&node| (node, frame(node))).collect(),
        edges: graph.edges.iter().copied().collect(),
        searches: searches.iter().map(shown).collect(),
        film,
    };
    let marks = [
        ("current", "being expanded"),
        ("frontier", "generated, not yet expanded"),
        ("expanded", "expanded"),
        ("repeated", "expanded again: the larger, the more often"),
        ("backward", "expanded from the goal"),
        ("solution", "on the solution"),
    ];
    let body = html! {
        p.note {
            "Each panel has the same graph, with the start at the top and one row for each move. "
            "A step is one expansion in every panel. Space plays, and the arrow keys step."
        }
        @if graph.is_cut { p #cut { b { (Graph::CUT) } } }
        div #transport { (super::controls()) p #position aria-live="polite" {} }
        p #marks { @for (class, words) in marks { span { svg viewBox="-6 -6 12 12" { circle class={ "node " (class) } r="4.5" {} } (words) } } }
        div #panels {}
    };
    super::document(
        &format!("one {puzzle} board, step by step"),
        &body,
        &data,
        &[include_str!("trace.js")],
    )
}
