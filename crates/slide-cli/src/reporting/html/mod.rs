//! Pages that need nothing else.

mod curves;
mod exhibit;
mod film;
mod report;
pub(crate) mod trace;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

pub(crate) use self::exhibit::{Filmer, film};
pub(crate) use self::report::{Origin, Page};
use crate::system::output::Kind;

/// The text of the largest board that is drawn, with room to spare.
pub(crate) const MAX_BOARD_BYTES: usize = 2 * film::MAX_SQUARES;

pub(crate) const KIND: Kind = Kind {
    name: "a page",
    begins: |head| {
        head.starts_with("<!DOCTYPE html>") && head.contains("<title>Search strategies on ")
    },
};

/// `subject` completes the title. `scripts` find `data` as a constant.
fn document(subject: &str, body: &Markup, data: &impl Serialize, scripts: &[&str]) -> String {
    // With no `<` in it, no text can close the script element.
    let data = serde_json::to_string(data).expect("its keys are text").replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Search strategies on " (subject) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Search strategies on " (subject) }
                (body)
                script #data type="application/json" { (PreEscaped(data)) }
                script { (PreEscaped(include_str!("page.js"))) }
                @for script in scripts { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string()
}

/// Buttons and a slider, which `player` in `page.js` brings to life.
fn controls() -> Markup {
    html! {
        p.controls {
            button #back aria-label="Step back" { "◀" }
            button #play { "Play" }
            button #next aria-label="Step on" { "▶" }
            input #step type="range" min="0" value="0" autocomplete="off" aria-label="Step";
        }
    }
}
