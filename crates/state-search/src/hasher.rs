//! The hasher of every table of states.

use std::hash::{BuildHasherDefault, Hasher};

/// The hasher that strategies use unless they are given another. It suits a standard `HashMap` too.
pub type DefaultHasher = BuildHasherDefault<SpreadFxHasher>;

/// `fxhash`, with its result spread over all the bits.
///
/// That crate is unmaintained (RUSTSEC-2025-0057), so this is the only place that names it.
#[derive(Debug, Clone, Default)]
pub struct SpreadFxHasher(fxhash::FxHasher64);

macro_rules! forward {
    ($($method:ident($value:ty)),*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $value) {
            self.0.$method(value);
        }
    )*};
}

impl Hasher for SpreadFxHasher {
    forward!(
        write(&[u8]),
        write_u8(u8),
        write_u16(u16),
        write_u32(u32),
        write_u64(u64),
        write_usize(usize)
    );

    /// A table picks a slot by some bits of a hash, and tells entries apart by others. `fxhash` is a
    /// bare multiplication, whose low bits depend only on the key's low bits. So its good end is
    /// turned down and multiplied up again.
    #[inline(always)]
    fn finish(&self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = self.0.finish().swap_bytes().wrapping_mul(GOLDEN_RATIO);
        mixed ^ mixed >> 32
    }
}
