//! The `console` blocks of the README and the docs give the output that they show.
//!
//! Times may differ, and a line of `...` stands for any lines.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::{Ran, SLIDE, read, repository};

const PAGES: [&str; 4] =
    ["docs/commands.md", "docs/experiments.md", "docs/input.md", "docs/strategies.md"];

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

/// Who wins depends on times, so the first sentence and the order of rows may differ.
fn unranked<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let after_verdict = lines.iter().skip(1).skip_while(|line| line.starts_with("  "));
    let mut lines: Vec<_> = after_verdict.map(|line| timeless(line)).collect();
    lines.sort();
    lines
}

/// Follows `page` in `folder`: writes the blocks that name a file, and runs the examples.
fn follow(page: &str, folder: &Path) {
    let programs = Path::new(SLIDE).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    for block in read(page).split("```").skip(1).step_by(2) {
        let (language, code) = block.split_once('\n').unwrap();
        if let ("rust" | "toml", Some(name)) = (language, named_file(code)) {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), code).unwrap();
            if name == "Cargo.toml" {
                fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
            }
        }
        for example in block.split("\n$ ").skip(1).filter(|_| language == "console") {
            let lines: Vec<_> = example.trim_end().lines().collect();
            let command = lines[0].replace("cargo run --release --", "slide");
            let mut shell = assert_cmd::Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder);
            shell.env("PATH", &path).env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
            let ran = Ran::of(&mut shell, "");
            let output: Vec<_> =
                ran.out.trim_end().lines().filter(|it| !is_from_cargo(it)).collect();
            let is_whole_comparison = command.contains("compare") && !lines.contains(&"...");
            let is_as_shown = if is_whole_comparison {
                unranked(&lines[1..]) == unranked(&output)
            } else {
                matches(&lines[1..], &output)
            };
            assert!(is_as_shown, "{page}\n$ {example}\ngives\n{}", ran.out);
            examples += 1;
        }
    }
    assert_ne!(examples, 0, "{page}");
}

fn named_file(code: &str) -> Option<&str> {
    let name = code.lines().next()?.strip_prefix(['/', '#'])?.trim_start_matches(['/', ' ']);
    (name.ends_with(".rs") || name.ends_with(".toml")).then_some(name)
}

fn is_from_cargo(line: &str) -> bool {
    let words =
        "Adding Blocking Compiling Downloaded Downloading Finished Locking Running Updating";
    words.split(' ').any(|word| line.trim_start().starts_with(word))
}

#[test]
#[ignore = "needs Python"]
fn the_examples_give_the_output_shown() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["benches", "crates", "docs"] {
        symlink(repository().join(name), folder.path().join(name)).unwrap();
    }
    PAGES.iter().for_each(|page| follow(page, folder.path()));
}

#[test]
#[ignore = "builds a crate of its own"]
fn the_new_puzzle_works_outside_the_workspace() {
    follow_outside("docs/new-puzzle.md");
}

#[test]
#[ignore = "builds a crate of its own"]
fn the_new_strategy_works_outside_the_workspace() {
    follow_outside("docs/new-strategy.md");
}

#[test]
#[ignore = "builds a crate of its own"]
fn the_readme_works_outside_the_workspace() {
    follow_outside("README.md");
}

fn follow_outside(page: &str) {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("mine");
    symlink(repository(), outside.path().join("slide")).unwrap();
    fs::create_dir(&folder).unwrap();
    symlink(repository().join("docs"), folder.join("docs")).unwrap();
    follow(page, &folder);
}
