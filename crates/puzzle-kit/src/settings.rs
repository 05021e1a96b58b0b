//! A plugin's own options, kept free of any command-line library.

use std::collections::BTreeMap;

use crate::Size;

/// An option that a puzzle declares: `--name value`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, without dashes.
    pub name: &'static str,
    /// The values that it takes.
    pub values: &'static [&'static str],
    /// One line of help.
    pub help: &'static str,
}

impl Setting {
    /// An option that takes one of `values`.
    pub const fn new(
        name: &'static str,
        values: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self { name, values, help }
    }
}

/// The options that a user chose.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    size: Option<Size>,
    chosen: BTreeMap<String, String>,
}

impl Settings {
    /// No choices.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the size of boards.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Chooses `value` for the option called `name`.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.chosen.insert(name.into(), value.into());
        self
    }

    /// The size of boards to generate, and of those whose text does not show it.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// The place among its values of the one chosen for `setting`.
    ///
    /// # Errors
    ///
    /// If the choice is not among them.
    pub fn choice(&self, setting: &Setting) -> Result<Option<usize>, SettingError> {
        let Setting { name, values, .. } = *setting;
        let place = |chosen: &String| {
            let unknown = || SettingError(format!("{name} must be {}", values.join(" or ")));
            values.iter().position(|value| value == chosen).ok_or_else(unknown)
        };
        self.chosen.get(name).map(place).transpose()
    }
}

/// A choice that cannot be honoured.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl SettingError {
    /// `cause` says what would be allowed.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }
}
