//! Pages that need nothing else.

mod curves;
mod exhibit;
mod film;
mod glossary;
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

const COMMON_SCRIPTS: [&str; 4] = [
    include_str!("common/page.js"),
    include_str!("common/board.js"),
    include_str!("common/player.js"),
    include_str!("common/save.js"),
];

/// What one kind of page has beside the common style and scripts.
struct Assets {
    style: &'static str,
    scripts: &'static [&'static str],
}

/// `subject` completes the title. The scripts get `data` from `readData`.
fn document(subject: &str, body: &Markup, data: &impl Serialize, assets: &Assets) -> String {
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
                style { (PreEscaped(include_str!("common/page.css"))) (PreEscaped(assets.style)) }
            }
            body {
                h1 { "Search strategies on " (subject) }
                (body)
                script #data type="application/json" { (PreEscaped(data)) }
                @for script in COMMON_SCRIPTS.iter().chain(assets.scripts) { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string()
}
