//! Edits copies of the algorithms' files as a student would, for `main.rs` beside this to test.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

/// The name of the copy, its original, and each text that is replaced by another.
type Edit = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const CHILDREN: &str = "while let Some(child) = queue.next_child(search, depth)? {";
const PUSH: &str = "queue.push_if_new(search, visited, child)?;";

const PROOF: &str = "least_priority\n    }";

const EDITS: &[Edit] = &[
    (
        "marks_on_expansion",
        "bfs",
        &[
            (
                "queue.push_if_new(search, visited, search.start())",
                "queue.push(search, search.start())",
            ),
            (
                CHILDREN,
                "while let Some(node) = queue.pop_at(depth) {
                 if !visited.insert(search, &node.state)? { continue }
                 for child in search.expand(&node, _buffer)? {",
            ),
            (PUSH, "queue.push(search, child)?; }"),
        ],
    ),
    (
        "tests_on_expansion",
        "bfs",
        &[
            ("prove(depth + 1)", "prove(depth)"),
            ("if search.is_goal(&child)", "if false"),
            (
                CHILDREN,
                "while let Some(node) = queue.pop_at(depth) {
                 if search.is_goal(&node) { return Ok(Outcome::Solved(search.moves_to(&node))) }
                 for child in search.expand(&node, _buffer)? {",
            ),
            (PUSH, "queue.push_if_new(search, visited, child)?; }"),
        ],
    ),
    (
        "inserts_and_pushes",
        "bfs",
        &[(PUSH, "if visited.insert(search, &child.state)? { queue.push(search, child)? }")],
    ),
    (
        "reverses_the_first_64",
        "bfs",
        &[
            (
                CHILDREN,
                "while let Some(node) = queue.pop_at(depth) {
                 for child in search.expand(&node, _buffer)?.rev().take(64) {",
            ),
            (PUSH, "queue.push_if_new(search, visited, child)?; }"),
        ],
    ),
    ("dijkstra", "astar", &[("g.saturating_add(h)", "g")]),
    ("weighted", "astar", &[("g.saturating_add(h)", "g + 3 * h"), (PROOF, "least_priority / 3 }")]),
    (
        "expands_partially",
        "astar",
        &[(
            "for child in search.expand(&node, buffer)? {",
            "let (mut now, mut later) = (Vec::new(), None::<u64>);
             for child in search.expand(&node, buffer)? {
                 match order.h(search, &child.state).map(|h| g + 1 + h) {
                     Some(f) if f > priority => later = Some(later.map_or(f, |it| it.min(f))),
                     _ => now.push(child),
                 }
             }
             if let Some(f) = later { reached.reopen(place); open.push(search, f, place)?; }
             for child in now {",
        )],
    ),
    ("tests_the_bound", "iddfs", &[("bound(search, &child)", "search.moves_left(&child)")]),
    (
        "takes_turns_by_node",
        "bidirectional",
        &[
            (
                "let side = next_side(search.problem, sides, &forward.0, &backward.0);",
                "is_forward = !is_forward;
                 let side = if is_forward { Side::Forward } else { Side::Backward };",
            ),
            (
                "while let Some((forward_depth",
                "let mut is_forward = false; while let Some((forward_depth",
            ),
            (
                "while let Some(child) = queue.next_child_on(side, search, depth)? {",
                "let node = queue.pop().unwrap();
                 for child in search.expand_on(side, &node, &mut Buffer::default())? {",
            ),
        ],
    ),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (folder, mut modules) = (PathBuf::from(env::var("OUT_DIR")?), String::new());
    for (name, original, replacements) in EDITS {
        let original = format!("../crates/state-search/src/{original}.rs");
        println!("cargo::rerun-if-changed={original}");
        let mut text = fs::read_to_string(&original)?;
        for (old, new) in *replacements {
            if !text.contains(old) {
                return Err(format!("{original} has no `{old}`").into());
            }
            text = text.replace(old, new);
        }
        let copy = folder.join(format!("{name}.rs"));
        fs::write(&copy, text)?;
        writeln!(modules, "#[path = {copy:?}] pub mod {name};")?;
    }
    Ok(fs::write(folder.join("copies.rs"), modules)?)
}
