//! What the terms on the pages mean, for someone who has just met BFS.

use maud::{Markup, html};

pub(super) const QUICK: &str = "A quick entry does not promise the best solution, and is ranked apart. \
                                It is meant to be fast, but need not be.";

/// `options` are as a record has them: `skip=on bound=off`.
pub(super) fn options(options: &str) -> Markup {
    html! {
        ul.options { @for chosen in options.split_whitespace() {
            li { code { (chosen) } " " (option(chosen)) }
        } }
    }
}

fn option(chosen: &str) -> &'static str {
    match chosen.split_once('=').unwrap_or_default() {
        ("skip", "on") => "skips moves that the last one makes pointless",
        ("skip", _) => "tries even the moves that the last one makes pointless",
        ("commute", "on") => "tries independent moves in one order only, if the puzzle lists them",
        ("commute", _) => "tries independent moves in every order",
        ("symmetry", "on") => "expands one of two mirror images, if the puzzle has them",
        ("symmetry", _) => "expands mirror images too",
        ("forget", "on") => "forgets old layers, if every move can be undone",
        ("forget", _) => "keeps every layer",
        ("bound", "on") => "uses the lower bound: an estimate of what is left, never too high",
        ("bound", _) => "uses no estimate of what is left",
        ("table", "off") => "does not remember the states that it has been to",
        ("table", _) => "remembers the states that it has been to, in a table of up to this size",
        ("sides", "alternate") => "grows each side in turn",
        ("sides", _) => "grows the side with the smaller frontier",
        ("ties", "newest") => "of equally promising states, takes the newest",
        ("ties", _) => "of equally promising states, takes the furthest from the start",
        ("weight", _) => "multiplies the estimate; a solution is at most so many times the best",
        ("heuristic", "manhattan") => "estimates by adding up how far each tile is from its place",
        ("heuristic", "misplaced") => "estimates by counting the tiles that are out of place",
        ("heuristic", "linear-conflict") => "adds to the tiles' distances for those that must pass",
        ("heuristic", "pattern") => "estimates from tables of the moves that groups of tiles need",
        ("heuristic", _) => "names the estimate",
        _ => "is an option of this algorithm's own",
    }
}

/// The meanings of the columns called `titles`.
pub(super) fn columns<'a>(titles: impl Iterator<Item = &'a str>) -> Markup {
    html! { dl.terms { @for title in titles { div { dt { (title) } " " dd { (column(title)) } } } } }
}

pub(super) fn column(title: &str) -> &'static str {
    match title {
        "strategy" => "An algorithm with its options, also called an entry.",
        "finished" => "Boards that it answered within the limits. Its means are over these.",
        "solved" => "Boards for which it found a solution, and proved that none is better.",
        "found" => "Boards for which it found a solution that may not be the best.",
        "unsolvable" => "Boards that it proved to have no solution.",
        "too deep" => "Boards with no solution within the move limit. They may have a longer one.",
        "gave up" => "Boards on which it ended with no answer.",
        "stopped" => "Boards on which it ran out of time, memory or expansions.",
        "length" => "The mean number of moves in its solutions.",
        "cost" => "The mean cost of its solutions.",
        "over best" => "Its solutions over the best known: 1.5 is half as much again.",
        "expanded" => "States (positions) whose moves it tried, as a mean over the boards.",
        "generated" => "States that those moves led to, new or not.",
        "stored" => "The most states that it held at once.",
        "backward" => "The share of its expansions that it made from the goal.",
        "mean peak" => "The most memory that it held at once, as a mean over the boards.",
        "wall" => "Time by the clock, waiting included.",
        "time" => {
            "A geometric mean: multiply the times of n boards, and take the nth root. So one slow \
             board does not outweigh the rest."
        }
        "95% interval" => {
            "The range in which “vs first” would probably lie on many more such boards. If it \
             includes 1×, the two cannot be told apart."
        }
        "vs first" => {
            "Its time over that of the first row, on the boards that both finished: 2× is twice as \
             long, and “on 11” tells how many those are."
        }
        _ => "A counter of the algorithm's own, as a mean over the boards.",
    }
}
