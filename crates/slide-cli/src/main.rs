//! The `slide` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    slide_cli::App::new("slide").built_in_puzzles().run()
}
