//! Lines of JSON with a `board` field.

use serde_json::Value;

use super::prose::names_a_goal;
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
        let mut all = fields.as_object().into_iter().flatten();
        if let Some((_, goal)) = all.find(|(name, it)| names_a_goal(name) && is_board(it)) {
            text += &format!("\ngoal\n{}", lines(goal));
        }
        let name = ["name", "id"].iter().map(|it| &fields[it]).find(|it| !it.is_null()).map(lines);
        Ok(Self { text, name })
    }
}

/// A field such as `"solved": true` is none.
fn is_board(value: &Value) -> bool {
    !value.is_null() && !value.is_boolean()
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
