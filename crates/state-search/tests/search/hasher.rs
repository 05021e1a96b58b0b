//! The default hasher.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use state_search::{AStar, Bfs, DefaultHasher, IdaStar, Limits, Strategy, problem};

#[test]
fn keys_fill_a_table_whichever_of_their_bits_differ() {
    for shift in [0, 8, 24, 32, 40, 46] {
        let hashes = || (0..100_000_u64).map(|key| DefaultHasher::new().hash_one(key << shift));
        let slots: HashSet<_> = hashes().map(|hash| hash % (1 << 17)).collect();
        assert!(slots.len() > 50_000, "only {} slots used", slots.len());
        let tags = HashSet::<u64>::from_iter(hashes().map(|it| it >> (usize::BITS - 7) & 127));
        assert_eq!(tags.len(), 128);
    }
}

#[test]
fn pairs_of_signed_numbers_do_not_collide() {
    let pairs = (-100..100_i64).flat_map(|x| (-100..100_i64).map(move |y| (x, y)));
    let hashes = HashSet::<u64>::from_iter(pairs.map(|it| DefaultHasher::new().hash_one(it)));
    assert_eq!(hashes.len(), 40_000);
}

#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

static COMPARISONS: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Eq)]
struct Counted(u32);

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.fetch_add(1, Relaxed);
        self.0 == other.0
    }
}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0.to_le_bytes());
    }
}

#[test]
fn a_hasher_that_suits_a_hash_map_suits_every_table() {
    type Plain = BuildHasherDefault<Identity>;
    let children = |it: &Counted| [2 * it.0, 2 * it.0 + 1].map(|child| Counted(child % 20_000));
    let tree = problem(Counted(1), children, |_| false);
    let strategies: [&mut dyn Strategy<_>; _] = [
        &mut AStar::<_, Plain>::default(),
        &mut Bfs::<_, Plain>::default(),
        &mut IdaStar::<_, Plain>::default(),
    ];
    for strategy in strategies {
        let generated = strategy.search(&tree, &Limits::new()).stats.generated;
        assert!(COMPARISONS.swap(0, Relaxed) < 32 * generated);
    }
}
