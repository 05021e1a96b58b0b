//! Lines of JSON with a `board` field.

use serde_json::Value;

use super::prose::{HEADING_WORDS, mentions, names_a_goal};
use super::{Line, ReadError};

/// What such a line holds.
pub(crate) struct Record {
    /// As it would stand in a file of its own.
    pub(crate) text: String,
    pub(crate) name: Option<String>,
}

#[inline]
pub(super) fn has_board(text: &str) -> bool {
    text.starts_with('{') && text.contains("\"board\"")
}

impl Record {
    pub(crate) fn parse(line: &Line) -> Result<Self, ReadError> {
        let fields: Value = serde_json::from_str(line.text().trim_end_matches(','))
            .map_err(|cause| line.error(format!("this is not a whole line of JSON: {cause}")))?;
        let mut text = lines(&fields["board"]);
        // Numbers, as in `"solved": 2`, are results or statistics.
        let may_state = |(name, value): &(&String, &Value)| match value {
            Value::Number(_) => ["goal", "target"].iter().any(|it| name.eq_ignore_ascii_case(it)),
            _ => !value.is_null(),
        };
        let all = || fields.as_object().into_iter().flatten().filter(may_state);
        if let Some((_, goal)) = all().find(|(name, it)| names_a_goal(name) && !it.is_boolean()) {
            text += &format!("\ngoal\n{}", lines(goal));
        }
        // As a line under the board, `"edge": "open"` is either used or refused.
        for (name, value) in all().filter(|(name, _)| mentions(name, &[HEADING_WORDS])) {
            let is_grid = mentions(name, &["floor anywhere"]) && !value.is_boolean();
            text += &format!("\n{name}{}{}", if is_grid { '\n' } else { ' ' }, lines(value));
        }
        let name = ["name", "id"].iter().map(|it| &fields[it]).find(|it| !it.is_null()).map(lines);
        Ok(Self { text, name })
    }
}

/// Text as it is, a list of cells as a row, and a list of rows as lines.
fn lines(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let is_cell =
                |it: &Value| it.is_number() || it.as_str().is_some_and(|it| it.len() == 1);
            let gap = if items.iter().all(is_cell) { " " } else { "\n" };
            Vec::from_iter(items.iter().map(lines)).join(gap)
        }
        _ => value.to_string(),
    }
}
