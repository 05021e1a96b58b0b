//! The hasher of every table of states.

use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::num::NonZeroU32;

pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Picked among random odd numbers for spreading runs and grids of keys evenly, whichever bits they
/// lie in. With the golden ratio, some runs fill only a tenth of a table's slots.
const SPREADER: u64 = 0x4792_670f_5061_2c8b;

/// A quick hash, which different states may share.
#[inline(always)]
pub(crate) fn fingerprint(state: &impl Hash) -> NonZeroU32 {
    NonZeroU32::MIN | DefaultHasher::default().hash_one(state) as u32
}

/// The hasher that strategies use unless they are given another. It suits a standard `HashMap` too.
pub type DefaultHasher = BuildHasherDefault<SpreadFxHasher>;

/// `fxhash`, fed with whole words, and with its result spread over all the bits.
///
/// That crate is unmaintained (RUSTSEC-2025-0057), so this is the only place that names it.
#[derive(Debug, Clone, Default)]
pub struct SpreadFxHasher {
    earlier: fxhash::FxHasher64,
    /// Small fields share a word, so a state of up to 64 bits takes one multiplication in all.
    word: u64,
    word_bits: u32,
}

impl SpreadFxHasher {
    #[inline(always)]
    fn add(&mut self, value: u64, bits: u32) {
        if self.word_bits + bits > u64::BITS {
            self.earlier.write_u64(self.word);
            (self.word, self.word_bits) = (0, 0);
        }
        self.word |= value << self.word_bits;
        self.word_bits += bits;
    }
}

macro_rules! add_integers {
    ($($method:ident($integer:ty)),*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $integer) {
            self.add(value as u64, <$integer>::BITS);
        }
    )*};
}

impl Hasher for SpreadFxHasher {
    add_integers!(write_u8(u8), write_u16(u16), write_u32(u32), write_u64(u64), write_usize(usize));

    /// The last word may overlap the one before it, which is quicker than a loop over its bytes.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        if let Some(&last) = bytes.last_chunk() {
            let (words, _) = bytes[..bytes.len() - 1].as_chunks();
            words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
            self.write_u64(u64::from_le_bytes(last));
        } else if let Some((&first, &last)) = bytes.first_chunk().zip(bytes.last_chunk()) {
            self.write_u32(u32::from_le_bytes(first));
            self.write_u32(u32::from_le_bytes(last));
        } else {
            bytes.iter().for_each(|&byte| self.write_u8(byte));
        }
    }

    /// A table picks a slot by some bits of a hash, and tells entries apart by others. A bit of a
    /// product depends only on the key's bits below it. So the key's high end is folded down first,
    /// and the product's high end, which spreads a grid most evenly, is turned down to pick the slot.
    #[inline(always)]
    fn finish(&self) -> u64 {
        let key = self.earlier.finish().rotate_left(26) ^ self.word;
        let product = (key ^ key >> 38).wrapping_mul(SPREADER);
        product.rotate_left(if usize::BITS == 64 { 26 } else { 32 })
    }
}
