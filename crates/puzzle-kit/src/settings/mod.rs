//! The options of a plugin or an algorithm, kept free of any command-line library.

mod size;
mod table;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use self::size::Size;
pub use self::table::Table;

/// An option that a puzzle declares, `--name value`, or that an algorithm does, `name=value`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Setting {
    /// Its name, without dashes.
    pub name: &'static str,
    /// The values that it takes, or none if it is [parsed](Self::parsed).
    pub values: &'static [&'static str],
    /// One line of help.
    pub help: &'static str,
    /// Its value when none is chosen.
    pub default: Option<&'static str>,
    /// See [`per_entry`](Self::per_entry).
    pub is_per_entry: bool,
    parser: Option<Parser>,
    /// Whether it is one of the constants below, and not some other option of the same name.
    is_built_in: bool,
}

#[derive(Debug, Clone, Copy)]
struct Parser {
    usage: &'static str,
    check: fn(&str) -> Result<(), String>,
}

impl Setting {
    /// An option that takes one of `values`.
    pub const fn new(
        name: &'static str,
        values: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self {
            name,
            values,
            help,
            default: None,
            is_per_entry: false,
            parser: None,
            is_built_in: false,
        }
    }

    /// An option that is `on` unless it is set to `off`.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, &["on", "off"], help).or("on")
    }

    /// An option that takes any `T`: a number, a `PathBuf`, a `String`. `usage` stands for its
    /// value in help and messages, as `N` or `FILE` does.
    pub const fn parsed<T: FromStr<Err: Display>>(
        name: &'static str,
        usage: &'static str,
        help: &'static str,
    ) -> Self {
        let check = |text: &str| text.parse::<T>().map(drop).map_err(|cause| cause.to_string());
        Self { parser: Some(Parser { usage, check }), ..Self::new(name, &[], help) }
    }

    /// Gives it a default.
    #[must_use]
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Declares that a puzzle's setting changes the work and never the answer, as a heuristic
    /// does. Each entry of a comparison may then choose its own.
    #[must_use]
    pub const fn per_entry(self) -> Self {
        Self { is_per_entry: true, ..self }
    }

    /// What it takes: `on|off`, or `N`.
    pub fn usage(&self) -> String {
        self.parser.map_or_else(|| self.values.join("|"), |parser| parser.usage.into())
    }

    /// Whether it takes `value`.
    ///
    /// # Errors
    ///
    /// If it does not. The message says what it would take.
    pub fn check(&self, value: &str) -> Result<(), SettingError> {
        let Self { name, values, .. } = self;
        match self.parser {
            Some(Parser { usage, check }) => check(value).map_err(|cause| {
                SettingError(format!("{name} takes {usage}, not {value:?}: {cause}"))
            }),
            None if values.contains(&value) => Ok(()),
            None => Err(SettingError(format!("{name} must be {}", values.join(" or ")))),
        }
    }
}

/// The options of the built-in strategies. An algorithm gets one by listing it among its
/// [`OPTIONS`](crate::Algorithm::OPTIONS), and finds its value in the [`Options`](crate::Options).
impl Setting {
    /// `skip`, for [`Options::pruning`](crate::Options::pruning).
    pub const SKIP: Self =
        Self::switch("skip", "Skip the moves that the last one makes redundant").built_in();

    /// `bound`, for [`Options::pruning`](crate::Options::pruning).
    pub const BOUND: Self = Self::switch("bound", "Use the puzzle's lower bound").built_in();

    /// `table`, for [`Options::pruning`](crate::Options::pruning). Its default is that of `--table`.
    pub const TABLE: Self =
        Self::parsed::<Table>("table", "off|SIZE", "The transposition table").built_in();

    /// `sides`, for [`Options::sides`](crate::Options::sides).
    pub const SIDES: Self = Self::new("sides", &["cheaper", "alternate"], "Which side grows next")
        .or("cheaper")
        .built_in();

    /// `ties`, for [`Options::ties`](crate::Options::ties).
    pub const TIES: Self =
        Self::new("ties", &["deepest", "newest"], "Which of equally good states is expanded first")
            .or("deepest")
            .built_in();

    const fn built_in(self) -> Self {
        Self { is_built_in: true, ..self }
    }

    /// Whether it is the constant `built_in`, perhaps with another default.
    pub(crate) fn is(&self, built_in: &Self) -> bool {
        self.is_built_in && self.name == built_in.name
    }
}

/// The options that a user chose.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    size: Option<Size>,
    /// Whether anyone has asked for the size.
    is_size_used: Arc<AtomicBool>,
    chosen: BTreeMap<String, String>,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.chosen) == (other.size, &other.chosen)
    }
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
        self.insert(name, value);
        self
    }

    /// The size of boards to generate, and of those whose text does not show it.
    pub fn size(&self) -> Option<Size> {
        self.is_size_used.store(true, Relaxed);
        self.size
    }

    /// Chooses one of the puzzle's [`COSTS`](crate::Puzzle::COSTS), or `moves`.
    #[must_use]
    pub fn with_cost(self, metric: &str) -> Self {
        if metric == "moves" { self } else { self.with("cost", metric) }
    }

    /// What moves cost, unless each costs 1.
    pub fn cost(&self) -> Option<&str> {
        self.get("cost")
    }

    /// Calls `make` with these settings, and tells whether a size was chosen that it neither looked
    /// at nor kept.
    pub(crate) fn watching_size<T>(&self, make: impl FnOnce(&Self) -> T) -> (T, bool) {
        let watched = Self { is_size_used: Arc::default(), ..self.clone() };
        let made = make(&watched);
        let is_kept = Arc::strong_count(&watched.is_size_used) > 1;
        (made, self.size.is_some() && !watched.is_size_used.load(Relaxed) && !is_kept)
    }

    /// The place among its values of the one chosen for `setting`.
    ///
    /// # Errors
    ///
    /// If the choice is not among them.
    pub fn choice(&self, setting: &Setting) -> Result<Option<usize>, SettingError> {
        let Some(chosen) = self.text(setting).or(setting.default) else { return Ok(None) };
        setting.check(chosen)?;
        Ok(setting.values.iter().position(|value| *value == chosen))
    }

    /// The value chosen for `setting`, or its default.
    ///
    /// # Errors
    ///
    /// If it is no `T`.
    pub fn value<T: FromStr<Err: Display>>(
        &self,
        setting: &Setting,
    ) -> Result<Option<T>, SettingError> {
        let parse = |text: &str| {
            text.parse().map_err(|cause| SettingError(format!("{}: {cause}", setting.name)))
        };
        self.text(setting).or(setting.default).map(parse).transpose()
    }

    /// Each name that has a choice, with that.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.chosen.iter().map(|(name, value)| (&**name, &**value))
    }

    pub(crate) fn text(&self, setting: &Setting) -> Option<&str> {
        self.get(setting.name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.chosen.get(name).map(String::as_str)
    }

    /// Returns the earlier choice.
    pub(crate) fn insert(&mut self, name: &str, value: &str) -> Option<String> {
        self.chosen.insert(name.into(), value.into())
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<String> {
        self.chosen.remove(name)
    }

    pub(crate) fn overridden_by(&self, choices: &Self) -> Self {
        choices.iter().fold(self.clone(), |all, (name, value)| all.with(name, value))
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
