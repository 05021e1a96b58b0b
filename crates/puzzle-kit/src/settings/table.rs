//! The size of a transposition table, as people write it.

use std::fmt;
use std::str::FromStr;

use bytesize::ByteSize;

use crate::{Setting, SettingError};

const DEFAULT_BYTES: usize = 256 << 20;

/// The size of a transposition table. It is written `off`, or as a size such as `64M`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Table {
    /// 256 MiB, but none for IDA* unless [`Puzzle::TABLE_PAYS`](crate::Puzzle::TABLE_PAYS).
    #[default]
    Auto,
    /// No table.
    Off,
    /// At most this many bytes.
    Bytes(usize),
}

impl Table {
    pub(crate) fn bytes(self) -> Option<usize> {
        match self {
            Self::Auto => Some(DEFAULT_BYTES),
            Self::Off => None,
            Self::Bytes(bytes) => Some(bytes),
        }
    }
}

impl FromStr for Table {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        match text.parse::<ByteSize>() {
            _ if text == "off" => Ok(Self::Off),
            Ok(size) => Ok(Self::Bytes(size.as_u64().try_into().unwrap_or(usize::MAX))),
            Err(_) => Err(SettingError::new("write a size such as 500M, 1G or 2GiB, or off")),
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bytes() {
            None => f.write_str("off"),
            Some(bytes @ 1..) if bytes % (1 << 20) == 0 => write!(f, "{}MiB", bytes >> 20),
            Some(bytes @ 1..) if bytes % 1_000_000 == 0 => write!(f, "{}M", bytes / 1_000_000),
            Some(bytes) => write!(f, "{bytes}"),
        }
    }
}

impl Table {
    /// The same as [`Setting::TABLE`].
    pub const OPTION: Setting = Setting::TABLE;
}
