//! The page that `compare --html` writes.

use std::fs;
use std::path::Path;

use crate::{BOARD, Ran, UNSOLVABLE, slide, slide_in};

/// Uses the page as a reader would, and leaves what it saw in the title.
const VISITOR: &str = r#"<script>
  const seen = [];
  const look = () => seen.push(byId("position").textContent);
  const picture = () => byId("picture").innerHTML;
  const choose = (nth) => { byId("boards").selectedIndex = nth; byId("boards").onchange(); };
  exhibits.forEach((_, nth) => choose(nth));
  choose(0);
  const start = picture();
  look(); byId("next").click(); look(); seen.push(picture() !== start);
  byId("back").click(); seen.push(picture() === start);
  byId("moves").lastChild.click(); look(); seen.push(byId("next").disabled);
  seen.push(byId("layers").children.length, document.querySelectorAll(".plots svg").length);
  document.title = seen.join("|");
</script>"#;

fn page(folder: &Path, arguments: &str, input: &str) -> String {
    slide_in(folder, &format!("compare --html page.html {arguments}"), input).exits(0);
    fs::read_to_string(folder.join("page.html")).unwrap()
}

/// The document after `VISITOR` has run.
fn visited(folder: &Path, page: &str) -> String {
    fs::write(folder.join("visit.html"), page.replace("</body>", VISITOR)).unwrap();
    let mut chromium = assert_cmd::Command::new("chromium");
    chromium
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--enable-logging=stderr", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.join("profile").display()))
        .arg(folder.join("visit.html"));
    #[cfg(unix)]
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let ran = Ran::of(&mut chromium, "").exits(0);
    assert!(!ran.err.contains("CONSOLE"), "{}", ran.err);
    ran.out
}

#[test]
fn the_page_needs_no_other_file_and_says_where_it_came_from() {
    let page = page(tempfile::tempdir().unwrap().path(), "--max-moves 77", BOARD);
    for part in ["slide 0.", "timeout 5s", "77 moves", "1 thread", " core"] {
        assert!(page.contains(part), "no {part}");
    }
    assert!(!page.contains("src=") && !page.contains("href=\"http") && !page.contains("url("));
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium"]
fn in_a_browser_stepping_works_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let thousand = slide("generate --length 1..20 --count 1000", "").out;
    fs::write(folder.path().join("<b>&.txt"), [BOARD, UNSOLVABLE].concat()).unwrap();
    fs::write(folder.path().join("<!--<script>"), thousand).unwrap();
    let document = visited(folder.path(), &page(folder.path(), "<b>&.txt <!--<script>", ""));
    let seen = "<title>Start|Move 1 of 5: D|true|true|Move 5 of 5: U|true|5|3</title>";
    assert!(document.contains(seen), "{}", &document[..400]);
    assert!(document.contains("<option>Board 1 (&lt;b&gt;&amp;.txt): solved in 5 moves</option>"));
    assert!(document.contains("\"files\">&lt;b&gt;&amp;.txt, &lt;!--&lt;script&gt;</dd>"));
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_every_puzzle_is_drawn() {
    for puzzle in ["tiles", "rush-hour", "klotski"] {
        let folder = tempfile::tempdir().unwrap();
        let boards = slide(&format!("generate --puzzle {puzzle} --length 4"), "").out;
        let page = page(folder.path(), &format!("--puzzle {puzzle}"), &boards);
        assert!(visited(folder.path(), &page).contains("|true|true|Move 4 of 4: "), "{puzzle}");
    }
}
