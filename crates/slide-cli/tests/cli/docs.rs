//! The `console` blocks of the README and the docs give the output that they show.
//!
//! Times may differ, and a line of `...` stands for any lines.

use std::path::Path;

use crate::{Ran, SLIDE, read, repository};

const PAGES: [&str; 4] = ["README.md", "docs/commands.md", "docs/input.md", "docs/strategies.md"];

/// The words of `line`, less the times and ratios.
fn timeless(line: &str) -> Vec<&str> {
    let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_unit = |at: usize| words.get(at).is_some_and(|it| ["ns", "µs", "ms", "s"].contains(it));
    let is_time =
        |at: usize| is_unit(at) || is_unit(at + 1) || words[at].starts_with("\"seconds\"");
    (0..words.len())
        .filter(|&at| !is_time(at) && !words[at].ends_with('×'))
        .map(|at| words[at])
        .collect()
}

fn matches(shown: &[&str], output: &[&str]) -> bool {
    match (shown, output) {
        (["...", rest @ ..], _) => (0..=output.len()).any(|skip| matches(rest, &output[skip..])),
        ([one, shown @ ..], [other, output @ ..]) => {
            timeless(one) == timeless(other) && matches(shown, output)
        }
        _ => shown.is_empty() && output.is_empty(),
    }
}

#[test]
#[ignore = "needs Python"]
fn the_examples_give_the_output_shown() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["boards", "docs"] {
        std::os::unix::fs::symlink(repository().join(name), folder.path().join(name)).unwrap();
    }
    let path = format!("{}:{}", Path::new(SLIDE).parent().unwrap().display(), env!("PATH"));
    for page in PAGES.map(read) {
        let blocks = page.split("```console").skip(1).map(|it| it.split("\n```").next().unwrap());
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let lines: Vec<_> = example.trim_end().lines().collect();
            let script =
                format!("exec 2>&1; {}", lines[0].replace("cargo run --release --", "slide"));
            let mut shell = assert_cmd::Command::new("sh");
            let ran =
                Ran::of(shell.args(["-c", &script]).current_dir(&folder).env("PATH", &path), "");
            let output: Vec<_> = ran.out.trim_end().lines().collect();
            assert!(matches(&lines[1..], &output), "$ {example}\ngives\n{}", ran.out);
        }
    }
}
