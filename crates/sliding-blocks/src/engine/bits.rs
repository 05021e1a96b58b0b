//! Sets of placements, in as few words as a board allows.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// What holds the bits of a state: an array, whose loops the compiler unrolls, or a slice of any length.
pub trait Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Debug + Eq + Send + Sync + 'static {
    /// Whether it is the type for boards with few placements, which have faster ways to move.
    const IS_NARROW: bool;

    /// With room for `bits`, unless its size is fixed.
    fn zeros(bits: usize) -> Self;

    /// What it owns beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<const N: usize> Words for [u64; N] {
    const IS_NARROW: bool = N <= 2;

    #[inline(always)]
    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Box<[u64]> {
    const IS_NARROW: bool = false;

    fn zeros(bits: usize) -> Self {
        vec![0; bits.div_ceil(64)].into()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&**self)
    }
}

/// Where the pieces are: a bit for each place that each kind of piece could be in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bits<W>(pub(super) W);

impl<W: Words> Bits<W> {
    /// With room for `capacity`.
    pub(super) fn of(capacity: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self(W::zeros(capacity));
        members.into_iter().for_each(|member| bits.0.as_mut()[member / 64] |= 1 << (member % 64));
        bits
    }

    /// Sets each word to `combine` of it and the word's place.
    #[inline(always)]
    pub(super) fn update(&mut self, mut combine: impl FnMut(u64, usize) -> u64) {
        for (at, word) in self.0.as_mut().iter_mut().enumerate() {
            *word = combine(*word, at);
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, at: usize) -> u64 {
        self.0.as_ref()[at]
    }

    /// Whether `word_at` gives anything but 0 for the place of some word.
    #[inline(always)]
    pub(super) fn any(&self, word_at: impl Fn(usize) -> u64) -> bool {
        (0..self.0.as_ref().len()).fold(0, |all, at| all | word_at(at)) != 0
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.update(|word, at| word | other.word(at));
    }

    /// Flips `member` if `wanted`, with no branch and no word chosen at run time.
    #[inline(always)]
    pub(super) fn flip_if(&mut self, wanted: bool, member: usize) {
        let bit = u64::from(wanted) << (member % 64);
        match self.0.as_mut() {
            [only] => *only ^= bit,
            words if words.len() > 4 => words[member / 64] ^= bit,
            _ => self.update(|word, at| word ^ if at == member / 64 { bit } else { 0 }),
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, member: usize) -> bool {
        self.word(member / 64) >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (at, &word) in self.0.as_ref().iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(64 * at + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn shared_with(&self, other: &Self) -> u32 {
        self.0
            .as_ref()
            .iter()
            .zip(other.0.as_ref())
            .map(|(own, other)| (own & other).count_ones())
            .sum()
    }
}

impl<W: Words> Hash for Bits<W> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ref().iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// Maps a set of up to 64 to the union of its members' images, with a lookup for each byte.
pub(super) struct ByteMap(Box<[[u64; 256]; 8]>);

impl ByteMap {
    pub(super) fn new(images: &[u64; 64]) -> Self {
        let mut tables = Box::new([[0; 256]; 8]);
        for (byte, table) in tables.iter_mut().enumerate() {
            for bit in 0..8 {
                let image = images[8 * byte + bit];
                let (known, fresh) = table.split_at_mut(1 << bit);
                fresh.iter_mut().zip(known).for_each(|(fresh, known)| *fresh = *known | image);
            }
        }
        Self(tables)
    }

    #[inline(always)]
    pub(super) fn of(&self, set: u64) -> u64 {
        let images =
            self.0.iter().zip(set.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]);
        images.fold(0, |all, image| all | image)
    }
}
