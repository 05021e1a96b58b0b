//! The `slide` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    slide_cli::App::new("slide")
        .puzzle::<marble_escape::MarbleEscape>()
        .puzzle::<sliding_tiles::Tiles>()
        .puzzle::<sliding_blocks::rush_hour::RushHour>()
        .puzzle::<sliding_blocks::klotski::Klotski>()
        .run()
}
