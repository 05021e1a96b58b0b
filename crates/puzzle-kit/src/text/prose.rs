//! The one rule for text between boards: a line is part of a board, or it is plainly prose. What
//! could be either is refused.

use super::list::QuotedList;
use super::words::without_links;
use super::{Input, Line, ReadError, record};

const GOAL_WORDS: &str = "goal target goalstate targetstate";
/// These label a goal too, but alone they may just close a board or a file.
const CLOSING_WORDS: &str = "final end finish solved desired";
const NOUNS: &str = "state board position positions configuration config grid layout";
const FILLERS: &str = "the a my our its is let const var int np array vec";
/// The headings that any puzzle on a grid may have, beside the labels of a goal.
const HEADINGS: [&str; 3] = ["floor", "goal anywhere", "edge open"];
pub(super) const HEADING_WORDS: &str = "floor anywhere edge edges open";
pub(crate) const UNKNOWN_HEADING: &str = "does this state a rule? It is no heading that this board \
                                          can have here. Put a blank line between a note and a board";

pub(crate) const MAY_BE_A_GOAL: &str =
    "does this state a goal? Head a goal with the word `goal` alone, or leave this line out";

/// How a puzzle's boards are told from titles and notes.
pub trait Notation {
    /// Whether the reader takes `line` as the beginning of a board. [`Line::body`] has it without a
    /// label, bullet or comment.
    fn begins(&self, line: &Line) -> bool;

    /// Whether there is anything like a row anywhere in `text`. Such text is refused unless it
    /// [`begins`](Self::begins) a board, so when in doubt say yes.
    fn resembles(&self, text: &str) -> bool;

    /// Whether it is up to the file to state a board's goal. Then a line that seems to speak of a
    /// goal, and cannot be used as one, is refused.
    fn expects_goals(&self) -> bool {
        false
    }

    /// Whether every board is followed by its goal, whatever the label between them says.
    fn has_pairs(&self) -> bool {
        false
    }

    /// Whether lines such as `floor` and `edge open` change a board. Then a line that touches a
    /// board and has one of their words is refused.
    fn has_headings(&self) -> bool {
        false
    }
}

/// Where passing over prose ended.
enum Stop {
    Board,
    Doubt(ReadError),
    /// At the end of the input, or at a line of JSON that holds a board.
    End,
}

impl Input {
    /// Passes over prose up to the next board, whose first line is then the one to
    /// [`peek`](Self::peek) at. If there is none, the reader should return `None`.
    ///
    /// Readers that use this also get lines of JSON with a `board` field.
    ///
    /// # Errors
    ///
    /// At text that resembles a board and begins none, and at a board that is labelled as a goal.
    #[inline]
    pub fn find_board(&mut self, notation: &impl Notation) -> Result<bool, ReadError> {
        match self.pass_prose(notation, false)? {
            (Stop::Board, Some(label)) if notation.expects_goals() || !may_close(&label) => {
                let cause = "this labels a goal, but no board that can have one comes before it";
                Err(label.error(cause))
            }
            (Stop::Board, _) => Ok(true),
            (Stop::Doubt(error), _) => Err(error),
            (Stop::End, _) => Ok(false),
        }
    }

    /// Passes over blank lines, and tells whether a line of JSON with a board comes next. If so, the
    /// reader should return `None`.
    pub(crate) fn stop_at_record(&mut self) -> Result<bool, ReadError> {
        while self.peek()?.is_some_and(|line| line.raw().trim().is_empty()) {
            self.advance();
        }
        self.is_at_record = self.peek()?.is_some_and(|line| record::has_board(line.text()));
        Ok(self.is_at_record)
    }

    /// After a board: passes over prose, and tells whether the next board is labelled as its goal.
    /// On a terminal it does not wait for one.
    ///
    /// # Errors
    ///
    /// If such a label is followed by something that cannot be read, or at a line that may be one.
    pub fn find_goal(&mut self, notation: &impl Notation) -> Result<bool, ReadError> {
        if self.is_terminal() {
            return Ok(false);
        }
        // Other failures wait for the next call, so that they do not cost this board its answer.
        match self.pass_prose(notation, !notation.has_pairs()) {
            Ok((Stop::Board, Some(_))) => Ok(true),
            Ok((Stop::Doubt(error), Some(_))) => Err(error),
            Ok((Stop::End, Some(label))) if !may_close(&label) => {
                Err(label.error("no goal that can be read follows this"))
            }
            _ => Ok(false),
        }
    }

    /// Also returns the label of a goal, if that came last.
    #[inline]
    fn pass_prose(
        &mut self,
        notation: &impl Notation,
        goal_may_follow: bool,
    ) -> Result<(Stop, Option<Line<'static>>), ReadError> {
        let (mut goal_label, mut heading_above) = (None, None::<Line>);
        while let Some(line) = self.peek()? {
            let text = line.text();
            if record::has_board(text) {
                self.is_at_record = true;
                break;
            }
            let (label, body, remark) = line.parts();
            let begins = !body.is_empty() && !names_a_goal(body) && notation.begins(&line);
            let prose = if begins { label } else { text };
            if names_a_goal(prose) {
                goal_label = Some(line.clone().into_owned());
            } else if notation.expects_goals() && speaks_of_a_goal(prose)
                || goal_may_follow && announces_a_goal(prose)
            {
                return Ok((Stop::Doubt(line.error(MAY_BE_A_GOAL)), Some(line.into_owned())));
            } else if prose.contains(char::is_alphabetic) {
                goal_label = None;
            }
            let remark = if begins { remark } else { "" };
            let is_unread = |it: &&str| !it.is_empty() && notation.resembles(&without_links(it));
            let second_list = QuotedList::find(remark).map(|list| &remark[list.bytes]);
            if let Some(part) = second_list.or([prose, remark].into_iter().find(is_unread)) {
                let cause = "this looks like part of a board, but cannot be read as one; \
                             give each board lines of its own, with nothing else on them";
                return Ok((Stop::Doubt(line.error_at(part, cause)), goal_label));
            }
            let is_like_heading =
                !begins && notation.has_headings() && mentions(text, &[HEADING_WORDS]);
            let heading = is_like_heading.then(|| line.clone().into_owned());
            if prose.contains(char::is_alphabetic) {
                self.label = prose.chars().filter(|it| it.is_alphabetic()).collect();
            }
            if begins {
                let doubt = heading_above.map(|line| Stop::Doubt(line.error(UNKNOWN_HEADING)));
                return Ok((doubt.unwrap_or(Stop::Board), goal_label));
            }
            heading_above = heading;
            self.advance();
        }
        Ok((Stop::End, goal_label))
    }
}

impl Line<'_> {
    /// Whether it says no more than that a goal follows, as `Goal:` and `# target board` do.
    pub fn is_goal_label(&self) -> bool {
        names_a_goal(self.text())
    }

    /// The heading whose words it has, in any order, case or punctuation. A list of
    /// [quoted rows](Self::quoted_rows) may follow them.
    pub fn heading(&self) -> Option<&'static str> {
        let text = if self.quoted_rows().is_some() { self.parts().0 } else { self.text() };
        let is_it = |heading: &&str| {
            heading.split(' ').all(|word| mentions(text, &[word]))
                && spelt_words(text).all(|word| is_among(word, &[heading]))
                && !text.contains(|it: char| it.is_numeric() || it == '?')
        };
        HEADINGS.into_iter().find(is_it).or(names_a_goal(text).then_some("goal"))
    }

    pub(crate) fn announces_a_goal(&self) -> bool {
        announces_a_goal(self.text())
    }

    /// `Goal: 12 moves` has none.
    pub(crate) fn has_heading_word(&self) -> bool {
        mentions(self.text(), &[HEADING_WORDS, "goal"]) && !mentions(self.text(), &["moves steps"])
    }
}

/// `finalState` is two words.
fn spelt_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|it: char| !it.is_alphabetic());
        let mut pairs = rest.chars().zip(rest.char_indices().skip(1));
        let end = pairs.find(|(last, (_, it))| {
            !it.is_alphabetic() || last.is_lowercase() && it.is_uppercase()
        });
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |(_, (offset, _))| offset));
        Some(word).filter(|word| !word.is_empty())
    })
}

fn is_among(word: &str, lists: &[&str]) -> bool {
    let mut known = lists.iter().flat_map(|list| list.as_bytes().split(|&byte| byte == b' '));
    known.any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn mentions(text: &str, lists: &[&str]) -> bool {
    spelt_words(&without_links(text)).any(|word| is_among(word, lists))
}

/// `Goal:`, `# target board`, `final =`, but not `Goal: 12 moves`.
pub(super) fn names_a_goal(text: &str) -> bool {
    // Most rows of a board have too few letters even for `end`.
    text.bytes().filter(u8::is_ascii_alphabetic).count() >= "end".len()
        && spelt_words(text).all(|it| is_among(it, &[GOAL_WORDS, CLOSING_WORDS, NOUNS, FILLERS]))
        && mentions(text, &[GOAL_WORDS, CLOSING_WORDS])
}

/// `Goal in fewest moves:`
fn announces_a_goal(text: &str) -> bool {
    text.trim_end().ends_with(':') && mentions(text, &[GOAL_WORDS])
}

fn may_close(label: &Line) -> bool {
    !mentions(label.text(), &[GOAL_WORDS, NOUNS])
}

/// `goal is the spiral` and `The goal of the first:`, but not `Goal: 12 moves`.
fn speaks_of_a_goal(text: &str) -> bool {
    let text = &*without_links(text);
    let subject = text.split_once([':', '=']).map(|it| it.0).or_else(|| spelt_words(text).next());
    subject.is_some_and(|it| mentions(it, &[GOAL_WORDS])) && !mentions(text, &["moves steps"])
}
