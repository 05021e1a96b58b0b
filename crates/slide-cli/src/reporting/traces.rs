//! Traces as a table, as lines of JSON, and as a graph.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write as _;
use std::io::{self, Write};

use puzzle_kit::{Listing, Picture, Traced};
use serde::Serialize;
use state_search::Side;

use super::sheet::{Section, Sheet};
use crate::running::record::{self, Record};
use crate::system::output::{Kind, write_json};
use crate::system::units;

/// A picture shows the expansions up to any of these limits.
const MAX_EXPANSIONS: usize = 5000;
const MAX_NODES: usize = 1000;
const MAX_NEIGHBOURS: usize = 100_000;
/// A longer solution cannot be played on the page.
pub(crate) const MAX_DRAWN_MOVES: usize = 5000;

const DOT_BEGINNING: &str = "digraph states {";
pub(crate) const DOT: Kind =
    Kind { name: "a graph", begins: |head| head.starts_with(DOT_BEGINNING) };

/// One entry's search.
pub(crate) struct Search {
    pub(crate) algorithm: Listing,
    pub(crate) record: Record,
    pub(crate) expansions: Vec<Traced>,
    /// The nodes of its solution.
    pub(crate) path: Vec<usize>,
}

/// Boards are made as they are needed, since each may be large.
pub(crate) struct Boards<'a> {
    /// The text of a node's board.
    pub(crate) text: &'a dyn Fn(usize) -> Option<String>,
    pub(crate) picture: &'a dyn Fn(usize) -> Option<Picture>,
    /// By search and move of its solution. A node will not do, since it may stand for several boards.
    pub(crate) after_move: &'a dyn Fn(usize, usize) -> Option<Picture>,
}

impl Search {
    /// The expansions before the first that alone would fill a picture.
    pub(crate) fn drawable(&self) -> &[Traced] {
        self.expansions.split(|it| it.neighbours.len() > MAX_NODES).next().unwrap_or_default()
    }

    /// Whether it expanded the same states as `other`, in the same order.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        let step = |it: &Traced| (it.node, it.side);
        self.expansions.iter().map(step).eq(other.expansions.iter().map(step))
    }
}

pub(crate) fn sheet(searches: &[Search]) -> Sheet {
    let row = |Search { record, expansions, .. }: &Search| {
        let states = HashSet::<_>::from_iter(expansions.iter().map(|it| it.node)).len() as u64;
        let counts = [
            record.expanded,
            states,
            record.expanded - states,
            record.expanded_backward,
            record.generated,
        ];
        [record.strategy.clone()]
            .into_iter()
            .chain(counts.map(units::count))
            .chain([record::summary(record)])
            .collect()
    };
    let header = ["strategy", "expanded", "states", "repeats", "backward", "generated", "outcome"];
    let rows = searches.iter().map(row).collect();
    Sheet {
        header: header.map(String::from).into(),
        sections: vec![Section { title: None, rows, has_winner: false }],
        notes: vec![
            "Repeats are expansions of a state that the search had expanded before.".into(),
        ],
        ..Sheet::default()
    }
}

/// Its fields are those of `--json`, and so are fixed.
#[derive(Serialize)]
struct Line<'a> {
    strategy: &'a str,
    side: &'static str,
    depth: u32,
    bound: u64,
    node: usize,
    parent: Option<usize>,
}

pub(crate) fn write_lines(searches: &[Search], out: &mut dyn Write) -> io::Result<()> {
    for Search { record, expansions, .. } in searches {
        for &Traced { node, parent, side, depth, bound, .. } in expansions {
            let side = if side == Side::Forward { "forward" } else { "backward" };
            write_json(
                &Line { strategy: &record.strategy, side, depth, bound, node, parent },
                &mut *out,
            )?;
        }
    }
    Ok(())
}

/// The states and moves that the searches met, as far as a picture can hold them.
pub(crate) struct Graph {
    /// The expansions of each search that are in it.
    pub(crate) steps: usize,
    is_cut: bool,
    /// In the order that they were met, the start first.
    pub(crate) nodes: Vec<usize>,
    /// Each node's place in `nodes`.
    pub(crate) places: HashMap<usize, usize>,
    /// Forward moves, as places.
    pub(crate) edges: BTreeSet<(usize, usize)>,
}

impl Graph {
    pub(crate) fn of(searches: &[Search]) -> Self {
        let drawable = Vec::from_iter(searches.iter().map(Search::drawable));
        let longest = drawable.iter().map(|it| it.len()).max().unwrap_or(0);
        let (places, edges) = (HashMap::from([(0, 0)]), BTreeSet::new());
        let mut graph = Self { steps: 0, is_cut: false, nodes: vec![0], places, edges };
        let mut neighbours = 0;
        while graph.steps < longest.min(MAX_EXPANSIONS)
            && graph.nodes.len() < MAX_NODES
            && neighbours < MAX_NEIGHBOURS
        {
            let step = graph.steps;
            for it in drawable.iter().filter_map(|expansions| expansions.get(step)) {
                neighbours += it.neighbours.len();
                graph.place(it.node);
                for &next in &it.neighbours {
                    if it.side == Side::Forward {
                        graph.join(it.node, next);
                    } else {
                        graph.join(next, it.node);
                    }
                }
            }
            graph.steps += 1;
        }
        graph.is_cut = !searches.iter().all(|search| graph.holds_all_of(search));
        for search in searches {
            if graph.holds_all_of(search) {
                search.path.windows(2).for_each(|pair| graph.join(pair[0], pair[1]));
            }
        }
        graph
    }

    /// What is missing from it, if anything is.
    pub(crate) fn notice(&self) -> Option<String> {
        let steps = units::counted(self.steps, "expansion");
        let states = units::counted(self.nodes.len(), "state");
        self.is_cut.then(|| {
            format!(
                "The picture shows only the beginning: up to {steps} of each search, which \
                 meet {states}."
            )
        })
    }

    pub(crate) fn holds_all_of(&self, search: &Search) -> bool {
        search.expansions.len() <= self.steps.min(search.drawable().len())
    }

    fn place(&mut self, node: usize) -> usize {
        *self.places.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn join(&mut self, from: usize, to: usize) {
        let edge = (self.place(from), self.place(to));
        self.edges.insert(edge);
    }

    /// With the first solution in bold. `text` gives a node's board.
    pub(crate) fn dot(
        &self,
        searches: &[Search],
        text: &dyn Fn(usize) -> Option<String>,
    ) -> String {
        let path = searches
            .iter()
            .map(|it| &it.path[..])
            .find(|path| !path.is_empty())
            .unwrap_or_default();
        let mut dot = format!("{DOT_BEGINNING}\n  node [shape=box, fontname=monospace];\n");
        if let Some(notice) = self.notice() {
            _ = writeln!(dot, "  label=\"{notice}\";");
        }
        for &node in &self.nodes {
            let lines = format!("{node}\n{}", text(node).unwrap_or_default());
            let label = lines
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
                .replace('\n', "\\l");
            let style = if path.contains(&node) { ", penwidth=3" } else { "" };
            _ = writeln!(dot, "  {node} [label=\"{label}\\l\"{style}];");
        }
        for &(from, to) in &self.edges {
            let ends = [self.nodes[from], self.nodes[to]];
            let style = if path.windows(2).any(|pair| pair == ends) { " [penwidth=3]" } else { "" };
            _ = writeln!(dot, "  {} -> {}{style};", ends[0], ends[1]);
        }
        dot + "}\n"
    }
}
