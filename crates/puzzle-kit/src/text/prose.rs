//! The one rule for text between boards: what looks like part of a board is read or refused, and
//! never passed over.

use super::{Input, Line, ReadError, record};

/// How a puzzle's boards are told from titles and notes.
pub trait Notation {
    /// Whether the reader takes `line` as the beginning of a board. [`Line::body`] has it without a
    /// label, bullet or comment.
    fn begins(&self, line: &Line) -> bool;

    /// Whether there is anything like a row anywhere in `text`. Such text is refused unless it
    /// [`begins`](Self::begins) a board, so when in doubt say yes.
    fn resembles(&self, text: &str) -> bool;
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
        match self.pass_prose(notation)? {
            (Stop::Board, None) => Ok(true),
            (Stop::Board, Some(label)) => {
                Err(label
                    .error("this labels a goal, but no board that can have one comes before it"))
            }
            (Stop::Doubt(error), _) => Err(error),
            (Stop::End, _) => Ok(false),
        }
    }

    /// After a board: passes over prose, and tells whether the next board is labelled as its goal
    /// or target. On a terminal it does not wait for one.
    ///
    /// # Errors
    ///
    /// If such a label is followed by something that cannot be read.
    pub fn find_goal(&mut self, notation: &impl Notation) -> Result<bool, ReadError> {
        if self.is_terminal {
            return Ok(false);
        }
        // Other failures wait for the next call, so that they do not cost this board its answer.
        match self.pass_prose(notation) {
            Ok((Stop::Board, Some(_))) => Ok(true),
            Ok((Stop::Doubt(error), Some(_))) => Err(error),
            Ok((Stop::End, Some(label))) => {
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
    ) -> Result<(Stop, Option<Line<'static>>), ReadError> {
        let mut goal_label = None;
        while let Some(line) = self.peek()? {
            let text = line.text();
            if record::has_board(text) {
                self.is_at_record = true;
                break;
            }
            let (label, body, remark) = line.parts();
            let begins = !body.is_empty() && !names_a_goal(body) && notation.begins(&line);
            if !label.is_empty() || !begins && text.contains(char::is_alphanumeric) {
                let is_goal = names_a_goal(if begins { label } else { text });
                // A bullet or a row number does not undo the label above it.
                if is_goal || !begins || label.contains(char::is_alphabetic) {
                    goal_label = is_goal.then(|| line.clone().into_owned());
                }
            }
            let unread = if begins { [label, remark] } else { [text, ""] };
            if let Some(part) = unread.iter().find(|it| !it.is_empty() && notation.resembles(it)) {
                let cause = "this looks like part of a board, but cannot be read as one; \
                             give each board lines of its own, with nothing else on them";
                return Ok((Stop::Doubt(line.error_at(part, cause)), goal_label));
            } else if begins {
                return Ok((Stop::Board, goal_label));
            }
            let is_unclear =
                goal_label.is_none() && text.ends_with(':') && words(text).any(is_goal_word);
            let number = line.number();
            if is_unclear {
                self.assume(
                    number,
                    "what follows is taken as a board; to make it a goal, head it `goal`",
                );
            }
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
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_goal_word(word: &str) -> bool {
    is_among(word, "goal target goalstate targetstate")
}

/// `Goal:`, `# target board`, `final_state =`, but not `Goal: 12 moves`.
fn names_a_goal(text: &str) -> bool {
    const NOUNS: &str = "state board position positions configuration config grid layout";
    const FILLERS: &str = "the a my our its is let const var int np array vec";
    let is_last = |word: &str| is_among(word, "final end solved desired");
    let has = |test: &dyn Fn(&str) -> bool| words(text).any(test);
    text.bytes().any(|byte| byte.is_ascii_alphabetic())
        && (has(&is_goal_word) || has(&is_last) && has(&|word| is_among(word, NOUNS)))
        && words(text).all(|it| {
            is_goal_word(it) || is_last(it) || is_among(it, NOUNS) || is_among(it, FILLERS)
        })
}
